"""What a throw can need, which lets the generator settle most rolls without the modifiers."""

import pytest

from starmuster.tyconian.content.throws import Modifier, Throw
from starmuster.tyconian.rules import throws


@pytest.mark.parametrize(
    ("modifiers", "honours_bonus", "needed"),
    [
        ([], 0, {8}),
        ([], 2, {6, 8}),
        (["+1 if Dex 6+", "+2 if End 9+"], 0, {5, 6, 7, 8}),
        (["+1 if Soc 8-", "+2 if Soc 10+"], 0, {6, 7, 8}),
        (["-1 if Soc 8-", "+3 if Soc 8+"], 0, {9, 6, 5}),
    ],
)
def test_every_roll_that_a_throw_can_need(modifiers, honours_bonus, needed):
    parsed = tuple(map(Modifier.parse, modifiers))
    throw = Throw(target=8, modifiers=parsed, honours_bonus=honours_bonus)
    assert throws.every_needed(throw) == needed
