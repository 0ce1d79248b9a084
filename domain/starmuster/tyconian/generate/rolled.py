"""A life from seeded dice at their true odds, with a role making the choices."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import chain, cycle

from starmuster.core.dice import Dice
from starmuster.core.shapes import MAX_NUMBER
from starmuster.core.stream import Faces, Stream
from starmuster.tyconian.content.entries import Enhancements, Occupation, School
from starmuster.tyconian.content.model import Menu
from starmuster.tyconian.content.tables import AgingBand
from starmuster.tyconian.content.throws import (
    HIGHEST_ROLL,
    ONE_DIE,
    TWO_DICE,
    Throw,
    outcomes_of,
    totals_by_byte,
)
from starmuster.tyconian.generate.roles import USUAL_LEVEL, Habits
from starmuster.tyconian.rules.life import FREE, MAX_OCCUPATIONS, OBLIGED, Career, Life, skill_room
from starmuster.tyconian.rules.source import Source, Step, note
from starmuster.tyconian.schemas.bounds import MAX_TERMS
from starmuster.tyconian.schemas.build import MusterTable, TyconianMusterRoll

# A finished life, its steps, and the role that steered it.
Lived = tuple[Life, list[Step], Habits]

_TWO_DICE = Faces(outcomes_of(TWO_DICE))
_ONE_DIE = totals_by_byte(ONE_DIE)
# How many terms a character means to serve in all. The dice often have other ideas.
AMBITIONS = (1, 2, 3, 4, 4, 5, 5, 5, 6, 6, 6, 7, 7, 8, 8, 9)
# The level of the key skill that is aimed at, by terms begun: for slower and quicker learners.
_KEY_LEVELS = tuple(
    (
        1,
        *(
            min(2 + (terms + pace + 1) // 3, USUAL_LEVEL)
            for terms in range(1, MAX_TERMS * MAX_OCCUPATIONS + 3)
        ),
    )
    for pace in (0, 1)
)
# How far other skills are raised, by the level of the key skill.
_OTHER_LEVELS = tuple(min(max(level, 3), USUAL_LEVEL) - 1 for level in range(MAX_NUMBER))
_ROLE_TRIES = range(4)
_MOST_MISSED_PICKS = 20
_MOST_REFUSALS = 100


class Rolled(Source):
    """Only two dice are ever steered: a save that would kill, and acceptance after 100 refusals.

    With several `roles`, one that suits the rolled scores is drawn. With one, the scores are drawn
    from the rolls that suit it.
    """

    __slots__ = (
        "_ambition",
        "_bytes",
        "_careers",
        "_flair",
        "_key_levels",
        "_roles",
        "_studious",
        "_terms",
        "_to_try",
        "habits",
        "rolls",
        "stream",
    )

    def __init__(self, life: Life, stream: Stream, roles: Sequence[Habits]) -> None:
        self.life = life
        self.steps = []
        self.stream = stream
        self._bytes = draws = stream.bytes
        self.rolls = stream.roller(_TWO_DICE)
        self._roles = roles
        self.habits = stream.pick(roles)
        self._ambition = AMBITIONS[next(draws) % len(AMBITIONS)]
        self._studious = next(draws) * 100 >> 8
        self._flair = flair = next(draws)
        self._key_levels = _KEY_LEVELS[flair & 1]
        self._terms = 0
        self._careers = -1

    def scores(self, step: Step, dice: Mapping[str, Dice]) -> dict[str, int]:
        stream, rolls = self.stream, self.rolls
        step["scores"] = scores = {}
        for name in dice:
            scores[name] = next(rolls)
        for name, totals in self.life.race.unusual_dice:
            total = totals[next(self._bytes)]
            scores[name] = dice[name].roll(stream) if total is None else total
        if len(self._roles) > 1:
            self._take_a_role_that_suits(scores)
        else:
            for name, least in self.habits.least:
                if scores[name] < least <= dice[name].highest:
                    scores[name] = dice[name].roll_between(stream, least, dice[name].highest)
        return scores

    def _take_a_role_that_suits(self, scores: dict[str, int]) -> None:
        for _ in _ROLE_TRIES:
            for name, least in self.habits.least:
                if scores[name] < least:
                    break
            else:
                return
            self.habits = self.stream.pick(self._roles)

    def enhancement(self, step: Step, table: Enhancements) -> int:
        return note(step, "enhancements", table.die.roll(self.stream))

    def school(self) -> tuple[School, Step] | None:
        if self._studious < self.habits.role.school_percent:
            for school in self.habits.schools:
                if not self.life.school_bar(school):
                    return self.try_school(school)
        return None

    def occupation(self) -> tuple[Occupation, Step] | None:
        life, careers = self.life, len(self.life.careers)
        if careers != self._careers:
            if careers >= MAX_OCCUPATIONS:
                return None
            # Whatever they meant to do, nobody settles for a life with no completed term.
            if self._terms >= self._ambition and life.careers[0].terms:
                return None
            self._careers, self._to_try = careers, self._occupations_to_try()
        for occupation in self._to_try:
            if not life.occupation_bar(occupation):
                if len(self.steps) >= _MOST_REFUSALS and occupation.acceptance:
                    self.rolls = chain([HIGHEST_ROLL], self.rolls)
                return self.try_occupation(occupation)
        return None

    def _occupations_to_try(self) -> Iterator[Occupation]:
        life, habits = self.life, self.habits
        order = habits.orders[(self._flair >> 1) % len(habits.orders)]
        if life.careers:
            return iter(order[: habits.suited] if life.careers[0].terms else order)
        rounds = cycle(order)  # Some occupation is always open to try.
        return chain(filter(life.schools_opening, order), rounds) if life.education else rounds

    def term(self, career: Career) -> Step | None:
        outlook = career.outlook
        if not (self._terms < self._ambition if outlook is FREE else outlook in OBLIGED):
            return None
        self._terms += 1
        step: Step = {"step": "term"}
        self.steps.append(step)
        return step

    def makes(self, step: Step, field: str, throw: Throw) -> bool:
        step[field] = roll = next(self.rolls)
        made = throw.settled[roll]
        if made is None:
            return roll >= throw.needed(self.life.attributes, self.life.honours)
        return made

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
        return note(step, "aging", rolls)

    def can_lose(self, attribute: str, loss: int) -> bool:
        return self.life.attributes[attribute] > loss

    def spend(self, step: Step, menu: Menu, awards: int) -> None:
        """The key skill keeps pace with the years, and no other skill is raised to match it."""
        life, habits, options = self.life, self.habits, menu.options
        if not (awards and options):
            return
        skills, attributes, key_skill = life.skills, life.attributes, habits.key_skill
        room = skill_room(life.options["skill_limit"], attributes, skills)
        # With room for every award and levels kept low, no rule can bar a skill.
        is_safe = (room is None or room >= awards) and habits.is_modest
        chosen: list[str] = step.setdefault("awards", [])
        key_level = skills.get(key_skill, 0)
        while key_level < self._key_levels[self._terms] and key_skill in menu.allowed:
            if not is_safe and life.award_bar(key_skill):
                break
            skills[key_skill] = key_level = key_level + 1
            chosen.append(key_skill)
            if not (awards := awards - 1):
                return
        most, misses = _OTHER_LEVELS[key_level], 0
        picks = habits.picks.get(menu) or habits.weigh(menu)
        for byte in self._bytes:
            name = options[picks[byte]]
            if (
                name not in attributes
                and (level := skills.get(name, 0)) < most
                and (is_safe or not life.award_bar(name))
            ):
                skills[name] = level + 1
            elif name in attributes and attributes[name] < life.ceiling(name):
                attributes[name] += 1
            elif (misses := misses + 1) < _MOST_MISSED_PICKS:
                continue
            else:
                break
            chosen.append(name)
            if not (awards := awards - 1):
                return
        Source.spend(self, step, menu, awards)

    def award(self, step: Step, menu: Menu) -> str | None:
        """When drawing keeps missing, each option is put to the rules."""
        return self.any_award(step, [n for n in menu.options if not self.life.award_bar(n)])

    def any_award(self, step: Step, names: list[str]) -> str | None:
        if not names:
            return None
        skills, key_skill = self.life.skills, self.habits.key_skill
        modest = [name for name in names if skills.get(name, 0) < skills.get(key_skill, 2)]
        if not modest and key_skill in names:
            return note(step, "awards", key_skill)
        return note(step, "awards", self.stream.pick(modest or names))

    def muster(self, step: Step, career: Career) -> TyconianMusterRoll:
        life = self.life
        table: MusterTable = "benefits" if life.cash and next(self._bytes) & 1 else "cash"
        roll = _ONE_DIE[next(self._bytes)] or ONE_DIE.roll(self.stream)
        made: TyconianMusterRoll = {"table": table, "roll": roll}
        if life.may_add_bonus(career, table):
            made["bonus"] = True
        step.setdefault("rolls", []).append(made)
        return made
