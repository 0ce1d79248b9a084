"""What each role prefers, worked out once from content."""

from starmuster.core.stream import BYTE_VALUES
from starmuster.tyconian.content.entries import Occupation, Role
from starmuster.tyconian.content.model import Menu, TyconianContent
from starmuster.tyconian.content.throws import ATTRIBUTES
from starmuster.tyconian.generate.gear import Kits

# No role takes a skill past this level by choice.
USUAL_LEVEL = 5

_FIRST_CHOICE_WEIGHT = 20
_LEAST_FAVOURED_WEIGHT = 8
_ATTRIBUTE_WEIGHT = 3


class Habits:
    """A role with its names looked up."""

    def __init__(self, role: Role, content: TyconianContent) -> None:
        self.role = role
        self.key_skill = content.skills[role.key_skill].name
        self.is_modest = content.procedure.skill_maximum >= USUAL_LEVEL
        self.least = tuple(role.attributes.items())
        favoured = content.leaves(role.skills)
        self._weights = dict.fromkeys(ATTRIBUTES, _ATTRIBUTE_WEIGHT) | {
            name: max(_FIRST_CHOICE_WEIGHT - 2 * place, _LEAST_FAVOURED_WEIGHT)
            for place, name in enumerate(favoured)
        }
        self.picks: dict[Menu, bytes] = {}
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
        self.orders: tuple[tuple[Occupation, ...], ...] = tuple(
            tuple(dict.fromkeys([first, *liked, *others])) for first in firsts
        )

    def weigh(self, menu: Menu) -> bytes:
        """Adds a menu to `picks`: an option's index for each byte, favoured ones more often."""
        options = enumerate(menu.options[:BYTE_VALUES])
        spread = [index for index, name in options for _ in range(self._weights.get(name, 1))]
        picks = bytes(spread[byte * len(spread) // BYTE_VALUES] for byte in range(BYTE_VALUES))
        self.picks[menu] = picks
        return picks


def habits_of(content: TyconianContent) -> dict[str, Habits]:
    """By role name."""
    if Habits not in content.derived:
        content.derived[Habits] = {role.name: Habits(role, content) for role in content.roles}
    habits: dict[str, Habits] = content.derived[Habits]
    return habits
