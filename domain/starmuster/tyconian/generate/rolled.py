"""A life from seeded dice at their true odds, with a role making the choices."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import chain, cycle

from starmuster.core.dice import Dice
from starmuster.core.shapes import MAX_NUMBER
from starmuster.core.stream import Faces, Stream
from starmuster.tyconian.build import MusterTable, TyconianMusterRoll
from starmuster.tyconian.content import Menu
from starmuster.tyconian.entries import Enhancements, Occupation, School
from starmuster.tyconian.generate.habits import USUAL_LEVEL, Habits
from starmuster.tyconian.life import FREE, MAX_OCCUPATIONS, OBLIGED, Career, Life, skill_room
from starmuster.tyconian.limits import MAX_TERMS
from starmuster.tyconian.source import Source, Step, note
from starmuster.tyconian.tables import AgingBand
from starmuster.tyconian.throws import HIGHEST_ROLL, ONE_DIE, TWO_DICE, Throw

# A finished life, its steps, and the role that steered it.
Lived = tuple[Life, list[Step], Habits]

_TWO_DICE = Faces([total for total, ways in TWO_DICE.ways.items() for _ in range(ways)])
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
_PICK_TRIES = range(24)
_MOST_REFUSALS = 100


class Rolled(Source):
    """Only two dice are ever steered: a save that would kill, and acceptance after 100 refusals.

    With several `roles`, one that suits the rolled scores is drawn. With one, the scores are drawn
    from the rolls that suit it.
    """

    __slots__ = (
        "_ambition",
        "_byte",
        "_careers",
        "_flair",
        "_key_levels",
        "_roles",
        "_studious",
        "_terms",
        "_to_try",
        "habits",
        "roll",
        "stream",
    )

    def __init__(self, life: Life, stream: Stream, roles: Sequence[Habits]) -> None:
        self.life = life
        self.steps = []
        self.stream = stream
        self._byte = byte = stream.byte
        self.roll = stream.roller(_TWO_DICE)
        self._roles = roles
        self.habits = roles[stream.below(len(roles))]
        self._ambition = AMBITIONS[byte() % len(AMBITIONS)]
        self._studious = byte() * 100 >> 8
        self._flair = byte()
        self._key_levels = _KEY_LEVELS[self._flair & 1]
        self._terms = 0
        self._careers = -1

    def scores(self, step: Step, dice: Mapping[str, Dice]) -> dict[str, int]:
        stream = self.stream
        roll = self.roll
        step["scores"] = scores = {name: roll() for name in dice}
        for name, each in self.life.race.unusual_dice:
            scores[name] = each.roll(stream)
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
            self.habits = self._roles[self.stream.below(len(self._roles))]

    def enhancement(self, step: Step, table: Enhancements) -> int:
        return note(step, "enhancements", table.die.roll(self.stream))

    def school(self) -> tuple[School, Step] | None:
        if self._studious < self.habits.role.school_percent:
            for school in self.habits.schools:
                if not self.life.school_bar(school):
                    return self.try_school(school)
        return None

    def occupation(self) -> tuple[Occupation, Step] | None:
        life = self.life
        if len(life.careers) != self._careers:
            self._careers = len(life.careers)
            if self._terms >= self._ambition or self._careers >= MAX_OCCUPATIONS:
                return None
            self._to_try = self._occupations_to_try()
        for occupation in self._to_try:
            if not life.occupation_bar(occupation):
                return self.try_occupation(occupation)
        return None

    def _occupations_to_try(self) -> Iterator[Occupation]:
        life, habits = self.life, self.habits
        order = habits.orders[(self._flair >> 1) % len(habits.orders)]
        if not life.careers:
            opened = filter(life.schools_opening, order) if life.education else ()
            return chain(opened, cycle(order))  # Some occupation is always open to try.
        return iter(order[: habits.suited] if life.careers[0].terms else order)

    def term(self, career: Career) -> Step | None:
        outlook = career.outlook
        if not (self._terms < self._ambition if outlook is FREE else outlook in OBLIGED):
            return None
        self._terms += 1
        step: Step = {"step": "term"}
        self.steps.append(step)
        return step

    def makes(self, step: Step, field: str, throw: Throw) -> bool:
        step[field] = roll = self.roll()
        made = throw.settled[roll]
        if made is None:
            made = roll >= throw.needed(self.life.attributes, self.life.honours)
        if made or field != "acceptance" or len(self.steps) <= _MOST_REFUSALS:
            return made
        step[field] = HIGHEST_ROLL
        return True

    def throw(self, step: Step, field: str, needed: int) -> int:
        step[field] = roll = self.roll()
        return roll

    def education(self, step: Step, dice: Dice) -> int:
        step["education"] = roll = dice.roll(self.stream)
        return roll

    def saves(self, step: Step, band: AgingBand) -> dict[str, int]:
        rolls = {}
        for name, save in band.saves.items():
            rolls[name] = roll = self.roll()
            if roll < save.target and not self.can_lose(name, save.loss):
                rolls[name] = TWO_DICE.roll_between(self.stream, save.target, HIGHEST_ROLL)
        return note(step, "aging", rolls)

    def can_lose(self, attribute: str, loss: int) -> bool:
        return self.life.attributes[attribute] > loss

    def spend(self, step: Step, menu: Menu, awards: int) -> None:
        """The key skill keeps pace with the years, and no other skill is raised to match it."""
        life, habits = self.life, self.habits
        skills, attributes, key_skill = life.skills, life.attributes, habits.key_skill
        room = skill_room(life.options["skill_limit"], attributes, skills)
        # With room for every award and levels kept low, no rule can bar a skill.
        is_tight = (room is not None and room < awards) or not habits.is_modest
        chosen: list[str] = step.setdefault("awards", []) if awards and menu.options else []
        key_level = skills.get(key_skill, 0)
        while key_level < self._key_levels[self._terms] and awards and key_skill in menu.allowed:
            if is_tight and life.award_bar(key_skill):
                break
            skills[key_skill] = key_level = key_level + 1
            chosen.append(key_skill)
            awards -= 1
        if not (awards and menu.options):
            return
        most = _OTHER_LEVELS[key_level]
        byte, options, picks = self._byte, menu.options, habits.picks[menu]
        for _ in _PICK_TRIES:
            name = options[picks[byte()]]
            if name in attributes:
                if attributes[name] >= life.ceiling(name):
                    continue
                attributes[name] += 1
            else:
                level = skills.get(name, 0)
                if level >= most or (is_tight and life.award_bar(name)):
                    continue
                skills[name] = level + 1
            chosen.append(name)
            if awards == 1:
                return
            awards -= 1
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
        table: MusterTable = "benefits" if life.cash and self._byte() & 1 else "cash"
        made: TyconianMusterRoll = {"table": table, "roll": self.stream.below(ONE_DIE.sides) + 1}
        if life.may_add_bonus(career, table):
            made["bonus"] = True
        return note(step, "rolls", made)
