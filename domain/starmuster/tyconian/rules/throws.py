"""Throws: two dice and modifiers against a target."""

from collections.abc import Iterable

from starmuster.tyconian.content.attributes import Scores
from starmuster.tyconian.content.throws import Modifier, Throw


def needed(throw: Throw, attributes: Scores, honours: bool = False) -> int:
    """The least that the dice must show: the target, less each bonus that the character has."""
    least = throw.target - throw.honours_bonus if honours else throw.target
    for each in throw.modifiers:
        if each.lowest <= attributes[each.attribute] <= each.highest:
            least -= each.bonus
    return least


def modifier_total(modifiers: Iterable[Modifier], attributes: Scores) -> int:
    """The sum of the modifiers that hold, for a roll that has no target."""
    return sum(
        each.bonus
        for each in modifiers
        if each.lowest <= attributes[each.attribute] <= each.highest
    )
