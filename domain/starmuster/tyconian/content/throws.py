"""Throws: two dice and modifiers against a target."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from fractions import Fraction
from typing import TYPE_CHECKING, Annotated, Any

from pydantic import with_config
from pydantic_core import core_schema

from starmuster.core.dice import Dice
from starmuster.core.shapes import CLOSED, MAX_NUMBER, about
from starmuster.core.stream import BYTE_VALUES, by_byte

# In the order of the UPP.
ATTRIBUTES = ("Str", "Dex", "End", "Int", "Edu", "Soc", "Psi")
TWO_DICE = Dice(2, 6)
ONE_DIE = Dice(1, 6)
LOWEST_ROLL, HIGHEST_ROLL = TWO_DICE.lowest, TWO_DICE.highest

Scores = Mapping[str, int]

_MODIFIER = re.compile(r"\s*([+-]\d)\s*if\s*([a-z]{3})\s*(\d\d?)\s*([+-])\s*", re.IGNORECASE)


def outcomes_of(dice: Dice) -> list[int]:
    """The total of each of the equally likely rolls."""
    return [total for total, ways in dice.ways.items() for _ in range(ways)]


def totals_by_byte(dice: Dice) -> tuple[int | None, ...]:
    """The total that each value of a byte stands for; None where the dice must be rolled."""
    return by_byte(outcomes_of(dice)) if dice.outcomes <= BYTE_VALUES else (None,) * BYTE_VALUES


@dataclass(frozen=True)
class Modifier:
    """In content, a string: "+1 if Dex 6+", or "+1 if Soc 8-" for 8 or less."""

    bonus: int
    attribute: str
    lowest: int
    highest: int

    @classmethod
    def parse(cls, text: str) -> "Modifier":
        match = _MODIFIER.fullmatch(text)
        if not match or match[2].title() not in ATTRIBUTES:
            raise ValueError(f"{text!r} is not a modifier such as '+1 if Dex 6+' or '+1 if Soc 8-'")
        score = int(match[3])
        lowest, highest = (score, MAX_NUMBER) if match[4] == "+" else (0, score)
        return cls(int(match[1]), match[2].title(), lowest, highest)

    def __str__(self) -> str:
        score = f"{self.lowest}+" if self.highest == MAX_NUMBER else f"{self.highest}-"
        return f"{self.bonus:+} if {self.attribute} {score}"

    def of(self, attributes: Scores) -> int:
        return self.bonus if self.lowest <= attributes[self.attribute] <= self.highest else 0

    @classmethod
    def __get_pydantic_core_schema__(cls, source: Any, handler: Any) -> core_schema.CoreSchema:
        text = core_schema.str_schema(max_length=40)
        as_text = core_schema.plain_serializer_function_ser_schema(str, return_schema=text)
        return core_schema.no_info_after_validator_function(cls.parse, text, serialization=as_text)


Modifiers = Annotated[tuple[Modifier, ...], about("Each that holds is added.", max_length=4)]


@with_config(CLOSED)
@dataclass(frozen=True, kw_only=True, eq=False)
class Throw:
    """Succeeds when 2d6 and its modifiers reach the target. A 12 always does."""

    target: Annotated[int, about("The least total that succeeds.", ge=0, le=HIGHEST_ROLL)]
    modifiers: Modifiers = ()
    honours_bonus: Annotated[int, about("Added for an honours graduate.", ge=0, le=9)] = 0

    if TYPE_CHECKING:
        # By roll: whether it succeeds, or None where that turns on the character. A field would
        # be in the schema, and a cached property is slow to read.
        settled: tuple[bool | None, ...] = ()

    def __post_init__(self) -> None:
        best = self.target - self.honours_bonus - sum(max(m.bonus, 0) for m in self.modifiers)
        worst = self.target - sum(min(m.bonus, 0) for m in self.modifiers)
        if worst > HIGHEST_ROLL:
            raise ValueError("With all its penalties, a throw must still succeed on a 12")
        rolls = range(HIGHEST_ROLL + 1)
        settled = tuple(None if best <= roll < worst else roll >= worst for roll in rolls)
        object.__setattr__(self, "settled", settled)

    def needed(self, attributes: Scores, honours: bool = False) -> int:
        """The least that the dice themselves must show."""
        needed = self.target - self.honours_bonus if honours else self.target
        for each in self.modifiers:
            if each.lowest <= attributes[each.attribute] <= each.highest:
                needed -= each.bonus
        return needed

    def chance(self, attributes: Scores, honours: bool = False) -> Fraction:
        return TWO_DICE.chance_of_at_least(self.needed(attributes, honours))
