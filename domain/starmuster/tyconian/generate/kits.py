"""The gear that a generated character buys with their mustering-out cash."""

from collections.abc import Callable
from typing import Any

from starmuster.core.belongings import Belongings, GearItem, SheetGear
from starmuster.core.findings import Findings
from starmuster.tyconian.build import TyconianBuild
from starmuster.tyconian.content import TyconianContent
from starmuster.tyconian.entries import Role
from starmuster.tyconian.sheet import TyconianSheet

# A price, and the gear as a build and a sheet list it.
_Kit = tuple[int, list[GearItem], list[SheetGear]]
_copy: Callable[[Any], Any] = dict.copy


class Kits(dict[str, list[_Kit]]):
    """By the best weapon skill, "" for none: a role's kits, from all its gear to the first item."""

    def __init__(self, role: Role, content: TyconianContent) -> None:
        self._content = content
        self._gear = [content.gear[name].name for name in role.gear]
        self._weapons: dict[str, str] = {}
        for item in content.gear:
            if item.skill:
                self._weapons.setdefault(content.skills[item.skill].name, item.name)

    def __missing__(self, skill: str) -> list[_Kit]:
        weapon = [self._weapons[skill]] if skill else []
        names = list(dict.fromkeys([*self._gear[:1], *weapon, *self._gear[1:]]))
        kits = []
        for size in range(len(names), 0, -1):
            items: list[GearItem] = [{"name": name} for name in names[:size]]
            belongings = Belongings(self._content.gear, Findings(self._content.rules), None)
            kits.append((belongings.stock(items), items, belongings.gear()))
        self[skill] = kits
        return kits

    def equip(self, build: TyconianBuild, sheet: TyconianSheet, skills: dict[str, int]) -> None:
        """Buys the fullest kit that the cash allows."""
        best, best_level = "", 0
        for skill in filter(skills.__contains__, self._weapons):
            if skills[skill] > best_level:
                best, best_level = skill, skills[skill]
        cash = sheet["cash"]
        for price, items, held in self[best]:
            if price <= cash:
                build["gear"], sheet["gear"] = list(map(_copy, items)), list(map(_copy, held))
                sheet["cash"] = cash - price
                return
