"""What each role prefers, worked out once from content."""

from collections.abc import Mapping
from functools import cache

from starmuster.core.content import per_content
from starmuster.core.stream import BYTE_VALUES
from starmuster.tyconian.content.attributes import ATTRIBUTES
from starmuster.tyconian.content.entries import Occupation, Role
from starmuster.tyconian.content.indexes import Menu
from starmuster.tyconian.content.model import TyconianContent
from starmuster.tyconian.generate.gear import Kits

# No role takes a skill past this level by choice.
USUAL_LEVEL = 5

_FIRST_CHOICE_WEIGHT = 20
_LEAST_FAVOURED_WEIGHT = 8
_ATTRIBUTE_WEIGHT = 3


@cache
def key_skill_level(terms_begun: int, pace: int) -> int:
    """The level that a role aims at in its key skill. `pace` is 1 for a quick learner, else 0."""
    return min(2 + (terms_begun + pace + 1) // 3, USUAL_LEVEL) if terms_begun else 1


@cache
def other_skill_level(key_level: int) -> int:
    """How far a role raises its other skills: to 2, and then to one less than the key skill."""
    return min(max(key_level, 3), USUAL_LEVEL) - 1


class _Picks(dict[Menu, list[str]]):
    """By menu, an option for each value of a byte, with the favoured ones more often."""

    def __init__(self, weights: Mapping[str, int]) -> None:
        self._weights = weights

    def __missing__(self, menu: Menu) -> list[str]:
        options = menu.options[:BYTE_VALUES]
        spread = [name for name in options for _ in range(self._weights.get(name, 1))]
        self[menu] = [spread[byte * len(spread) // BYTE_VALUES] for byte in range(BYTE_VALUES)]
        return self[menu]


class RolePreferences:
    """A role with its names looked up, and the weights that it gives to awards."""

    def __init__(self, role: Role, content: TyconianContent) -> None:
        self.entry = role
        self.key_skill = content.skills[role.key_skill].name
        self.least_scores = tuple(role.attributes.items())
        favoured = content.expand(role.skills)
        weights = dict.fromkeys(ATTRIBUTES, _ATTRIBUTE_WEIGHT) | {
            name: max(_FIRST_CHOICE_WEIGHT - 2 * place, _LEAST_FAVOURED_WEIGHT)
            for place, name in enumerate(favoured)
        }
        self.picks = _Picks(weights)
        self.schools = tuple(content.schools[name] for name in role.schools)
        self.kits = Kits(role, content)
        liked = list(dict.fromkeys(content.occupations[name] for name in role.occupations))
        others = [each for each in content.occupations if each not in liked]
        offers = {each: content.term_menus[each][0].allowed for each in others}
        others.sort(key=lambda o: (self.key_skill not in offers[o], -len(offers[o] & {*favoured})))
        # How many at the head of an order suit the role.
        self.suited = len(liked) or len(others)
        # The orders in which to try occupations: mostly as listed, at times another first.
        firsts = [*liked[:1] * 4, *liked[1:2] * 2, *liked[2:4]] or others
        self.occupation_orders: tuple[tuple[Occupation, ...], ...] = tuple(
            tuple(dict.fromkeys([first, *liked, *others])) for first in firsts
        )


@per_content
def preferences_by_role(content: TyconianContent) -> dict[str, RolePreferences]:
    return {role.name: RolePreferences(role, content) for role in content.roles}
