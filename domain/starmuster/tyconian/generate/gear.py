"""The gear that a generated character buys with their mustering-out cash."""

from dataclasses import dataclass

from starmuster.core.belongings import Belongings, GearItem, SheetGear
from starmuster.core.findings import Findings
from starmuster.tyconian.content.entries import Role
from starmuster.tyconian.content.model import TyconianContent
from starmuster.tyconian.schemas.build import TyconianBuild
from starmuster.tyconian.schemas.sheet import TyconianSheet


@dataclass(frozen=True, slots=True)
class _Kit:
    """Gear to buy, with its price, as both a build and a sheet list it."""

    price: int
    items: list[tuple[GearItem, SheetGear]]


class Kits:
    """The kits that a role buys, with a weapon for the character's best weapon skill."""

    def __init__(self, role: Role, content: TyconianContent) -> None:
        self._content = content
        self._by_skill: dict[str, list[_Kit]] = {}
        self._gear = [content.gear[name].name for name in role.gear]
        self._weapons: dict[str, str] = {}
        for item in content.gear:
            if item.skill:
                self._weapons.setdefault(content.skills[item.skill].name, item.name)

    def _kits_for(self, skill: str) -> list[_Kit]:
        """The kits for a weapon skill, or for none, from all the gear down to the first item."""
        weapon = [self._weapons[skill]] if skill else []
        names = list(dict.fromkeys([*self._gear[:1], *weapon, *self._gear[1:]]))
        kits = []
        for size in range(len(names), 0, -1):
            items: list[GearItem] = [{"name": name} for name in names[:size]]
            belongings = Belongings(self._content.gear, Findings(self._content.rules), None)
            price = belongings.stock(items)
            kits.append(_Kit(price, list(zip(items, belongings.gear(), strict=True))))
        self._by_skill[skill] = kits
        return kits

    def equip(self, build: TyconianBuild, sheet: TyconianSheet, skills: dict[str, int]) -> None:
        """Buys the fullest kit that the cash allows."""
        best, best_level, weapons = "", 0, self._weapons
        for skill in skills:
            if skill in weapons and skills[skill] > best_level:
                best, best_level = skill, skills[skill]
        for kit in self._by_skill.get(best) or self._kits_for(best):
            if kit.price <= sheet["cash"]:
                build["gear"] = bought = []
                sheet["gear"] = held = []
                for item, holding in kit.items:
                    bought.append(item.copy())
                    held.append(holding.copy())
                sheet["cash"] -= kit.price
                return
