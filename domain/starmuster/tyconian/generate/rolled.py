"""A life from seeded dice at their true odds, with a role making the choices."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import chain, cycle

from starmuster.core.content import per_content
from starmuster.core.dice import Dice
from starmuster.core.stream import BYTE_VALUES, Faces, Stream, by_byte
from starmuster.tyconian.content.entries import Enhancements, Occupation, Race, School
from starmuster.tyconian.content.indexes import Menu
from starmuster.tyconian.content.model import TyconianContent
from starmuster.tyconian.content.tables import AgingBand
from starmuster.tyconian.content.throws import HIGHEST_ROLL, ONE_DIE, TWO_DICE, Throw
from starmuster.tyconian.generate.roles import (
    RolePreferences,
    key_skill_level,
    other_skill_level,
)
from starmuster.tyconian.rules import education, enlistment, mustering_out, throws
from starmuster.tyconian.rules.enlistment import MAX_CAREERS
from starmuster.tyconian.rules.life import Career, Life
from starmuster.tyconian.rules.source import Source, Step, record
from starmuster.tyconian.schemas.build import MusterTable, TyconianMusterRoll


@dataclass(slots=True)
class FinishedLife:
    """A life, its steps, and the role that made its choices."""

    life: Life
    steps: list[Step]
    role: RolePreferences


def _outcomes(dice: Dice) -> list[int]:
    """The total of each of the equally likely rolls."""
    return [total for total, ways in dice.ways.items() for _ in range(ways)]


@lru_cache(maxsize=256)
def _totals_by_byte(dice: Dice) -> tuple[int | None, ...]:
    """The total that each value of a byte stands for; None where the dice must be rolled."""
    return by_byte(_outcomes(dice)) if dice.outcomes <= BYTE_VALUES else (None,) * BYTE_VALUES


@per_content
def _unusual_dice(content: TyconianContent) -> dict[Race, dict[str, tuple[int | None, ...]]]:
    """For each race, the attributes that are not rolled on plain 2d6, with their totals by byte."""
    return {
        race: {name: _totals_by_byte(dice) for name, dice in race.dice.items() if dice != TWO_DICE}
        for race in content.races
    }


_TWO_DICE = Faces(_outcomes(TWO_DICE))
_ONE_DIE = _totals_by_byte(ONE_DIE)
# How many terms a character means to serve in all, unless the dice end a career sooner.
INTENDED_TERMS = (1, 2, 3, 4, 4, 5, 5, 5, 6, 6, 6, 7, 7, 8, 8, 9)
_ROLES_TRIED = 4
_MOST_MISSED_PICKS = 20
_MOST_REFUSALS = 100


class Rolled(Source):
    """Seeded dice, with a role making the choices.

    Only two rolls are ever steered: a save that would kill, and acceptance after 100 refusals. With
    several `roles`, one that suits the rolled scores is drawn. With one, the scores are drawn from
    the rolls that suit it.
    """

    def __init__(self, life: Life, stream: Stream, roles: Sequence[RolePreferences]) -> None:
        super().__init__(life)
        self.stream = stream
        self.rolls = stream.roller(_TWO_DICE)
        self._roles = roles
        self.role = stream.pick(roles)
        draws = stream.bytes
        self._intended_terms = INTENDED_TERMS[next(draws) % len(INTENDED_TERMS)]
        self._school_percentile = next(draws) * 100 // BYTE_VALUES
        # Which of the role's orders of occupations is tried, and 1 for a quick learner.
        self._order, self._pace = divmod(next(draws), 2)
        self.terms_begun = 0
        # The occupations left to try, and how many careers there were when they were listed.
        self._to_try: Iterator[Occupation] = iter(())
        self._careers = -1

    def scores(self, step: Step, dice: Mapping[str, Dice]) -> dict[str, int]:
        stream = self.stream
        step["scores"] = scores = {}
        for name in dice:
            scores[name] = next(self.rolls)
        for name, totals in _unusual_dice(self.life.content)[self.life.race].items():
            total = totals[next(self.stream.bytes)]
            scores[name] = dice[name].roll(stream) if total is None else total
        if len(self._roles) > 1:
            self._take_a_role_that_suits(scores)
        else:
            for name, least in self.role.least_scores:
                if scores[name] < least <= dice[name].highest:
                    scores[name] = dice[name].roll_between(stream, least, dice[name].highest)
        return scores

    def _take_a_role_that_suits(self, scores: dict[str, int]) -> None:
        for _ in range(_ROLES_TRIED):
            for name, least in self.role.least_scores:
                if scores[name] < least:
                    break
            else:
                return
            self.role = self.stream.pick(self._roles)

    def enhancement(self, step: Step, table: Enhancements) -> int:
        return record(step, "enhancements", table.die.roll(self.stream))

    def school(self) -> tuple[School, Step] | None:
        if self._school_percentile < self.role.entry.school_percent:
            for school in self.role.schools:
                if not education.why_barred(self.life, school):
                    return self.try_school(school)
        return None

    def occupation(self) -> tuple[Occupation, Step] | None:
        life, careers = self.life, len(self.life.careers)
        if careers != self._careers:
            if careers >= MAX_CAREERS:
                return None
            # A character who completed no term always tries a second occupation.
            if self.terms_begun >= self._intended_terms and life.careers[0].terms:
                return None
            self._careers, self._to_try = careers, self._occupations_to_try()
        for occupation in self._to_try:
            if not enlistment.why_barred(life, occupation):
                if len(self.steps) >= _MOST_REFUSALS and occupation.acceptance:
                    self.rolls = chain([HIGHEST_ROLL], self.rolls)
                return self.try_occupation(occupation)
        return None

    def _occupations_to_try(self) -> Iterator[Occupation]:
        life, role = self.life, self.role
        order = role.occupation_orders[self._order % len(role.occupation_orders)]
        if life.careers:
            return iter(order[: role.suited] if life.careers[0].terms else order)
        rounds = cycle(order)  # Some occupation is always open to try.
        if not life.education:
            return rounds
        return chain((each for each in order if education.schools_opening(life, each)), rounds)

    def term(self, career: Career) -> Step | None:
        status = career.status
        if status.must_stay or (status.may_stay and self.terms_begun < self._intended_terms):
            self.terms_begun += 1
            return self.begin("term")
        return None

    def makes(self, step: Step, field: str, throw: Throw) -> bool:
        step[field] = roll = next(self.rolls)
        return roll >= throws.needed(throw, self.life.attributes, self.life.honours)

    def throw(self, step: Step, field: str, needed: int) -> int:
        step[field] = roll = next(self.rolls)
        return roll

    def education(self, step: Step, dice: Dice) -> int:
        step["education"] = roll = dice.roll(self.stream)
        return roll

    def saves(self, step: Step, band: AgingBand) -> dict[str, int]:
        rolls = {}
        for name, save in band.saves.items():
            rolls[name] = roll = next(self.rolls)
            if roll < save.target and not self.can_lose(name, save.loss):
                rolls[name] = TWO_DICE.roll_between(self.stream, save.target, HIGHEST_ROLL)
        return record(step, "aging", rolls)

    def can_lose(self, attribute: str, loss: int) -> bool:
        """Whether a missed save may stand, which it may unless it would kill."""
        return self.life.attributes[attribute] > loss

    def spend(self, step: Step, menu: Menu, awards: int) -> None:
        """Raises the key skill to its level for these years, then picks other awards by weight."""
        if not (awards and menu.options):
            return
        life, key_skill = self.life, self.role.key_skill
        chosen: list[str] = step.setdefault("awards", [])
        skills = life.skills
        level = skills.get(key_skill, 0)
        if key_skill in menu.allowed:
            aim = key_skill_level(self.terms_begun, self._pace)
            while level < aim and not life.blocking_rule(key_skill):
                life.gain(key_skill)
                chosen.append(key_skill)
                level += 1
                if not (awards := awards - 1):
                    return
        picks, most, misses = self.role.picks[menu], other_skill_level(level), 0
        for byte in self.stream.bytes:
            name = picks[byte]
            if skills.get(name, 0) < most and not life.blocking_rule(name):
                life.gain(name)
                chosen.append(name)
                if not (awards := awards - 1):
                    return
            elif (misses := misses + 1) == _MOST_MISSED_PICKS:
                break
        super().spend(step, menu, awards)

    def award(self, step: Step, menu: Menu) -> str | None:
        """Chooses among all that can rise, once weighted picks have missed too often."""
        return self.any_award(step, self.life.able_to_rise(menu))

    def any_award(self, step: Step, names: list[str]) -> str | None:
        """One of the names, and if possible one that stays below the key skill."""
        if not names:
            return None
        skills, key_skill = self.life.skills, self.role.key_skill
        lower = [name for name in names if skills.get(name, 0) < skills.get(key_skill, 2)]
        if not lower and key_skill in names:
            return record(step, "awards", key_skill)
        return record(step, "awards", self.stream.pick(lower or names))

    def muster(self, step: Step, career: Career) -> TyconianMusterRoll:
        life = self.life
        table: MusterTable = "benefits" if life.cash and next(self.stream.bytes) & 1 else "cash"
        roll = _ONE_DIE[next(self.stream.bytes)] or ONE_DIE.roll(self.stream)
        made: TyconianMusterRoll = {"table": table, "roll": roll}
        if mustering_out.may_add_bonus(life.content, table, career.officer_rank, life.skills):
            made["bonus"] = True
        step.setdefault("rolls", []).append(made)
        return made
