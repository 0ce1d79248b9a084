"""The gear that a generated character buys with their mustering-out cash."""

from starmuster.core.belongings import Belongings, GearItem, SheetGear
from starmuster.core.findings import Findings
from starmuster.tyconian.content.entries import Role
from starmuster.tyconian.content.model import TyconianContent
from starmuster.tyconian.schemas.build import TyconianBuild
from starmuster.tyconian.schemas.sheet import TyconianSheet

# A price, and each item as a build lists it beside each as a sheet does.
_Kit = tuple[int, list[tuple[GearItem, SheetGear]]]


class Kits:
    """By the best weapon skill, "" for none: a role's kits, from all its gear to the first item."""

    def __init__(self, role: Role, content: TyconianContent) -> None:
        self._content = content
        self._by_skill: dict[str, list[_Kit]] = {}
        self._gear = [content.gear[name].name for name in role.gear]
        self._weapons: dict[str, str] = {}
        for item in content.gear:
            if item.skill:
                self._weapons.setdefault(content.skills[item.skill].name, item.name)

    def _work_out(self, skill: str) -> list[_Kit]:
        weapon = [self._weapons[skill]] if skill else []
        names = list(dict.fromkeys([*self._gear[:1], *weapon, *self._gear[1:]]))
        kits = []
        for size in range(len(names), 0, -1):
            items: list[GearItem] = [{"name": name} for name in names[:size]]
            belongings = Belongings(self._content.gear, Findings(self._content.rules), None)
            price = belongings.stock(items)
            kits.append((price, list(zip(items, belongings.gear(), strict=True))))
        self._by_skill[skill] = kits
        return kits

    def equip(self, build: TyconianBuild, sheet: TyconianSheet, skills: dict[str, int]) -> None:
        """Buys the fullest kit that the cash allows."""
        best, best_level, weapons = "", 0, self._weapons
        for skill in skills:
            if skill in weapons and skills[skill] > best_level:
                best, best_level = skill, skills[skill]
        cash = sheet["cash"]
        for price, kit in self._by_skill.get(best) or self._work_out(best):
            if price <= cash:
                build["gear"] = bought = []
                sheet["gear"] = held = []
                for item, holding in kit:
                    bought.append(item.copy())
                    held.append(holding.copy())
                sheet["cash"] = cash - price
                return
