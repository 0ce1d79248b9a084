"""A life from seeded dice at their true odds, with a role making the choices."""

from collections.abc import Mapping, Sequence

from starmuster.core.dice import Dice
from starmuster.core.stream import Faces, Stream
from starmuster.tyconian.build import TyconianMusterRoll
from starmuster.tyconian.content import Menu
from starmuster.tyconian.entries import Enhancements, Occupation, School
from starmuster.tyconian.generate.habits import Habits
from starmuster.tyconian.life import FREE, OBLIGED, Career, Life
from starmuster.tyconian.source import Source, Step, note
from starmuster.tyconian.tables import AgingBand
from starmuster.tyconian.throws import HIGHEST_ROLL, ONE_DIE, TWO_DICE

# A finished life, its steps, and the role that steered it.
Lived = tuple[Life, list[Step], Habits]

_TWO_DICE = Faces([total for total, ways in TWO_DICE.ways.items() for _ in range(ways)])
# How many terms a character means to serve in all. The dice often have other ideas.
AMBITIONS = (1, 2, 3, 3, 4, 4, 4, 5, 5, 5, 6, 6, 7, 7, 8, 9)
_ROLE_TRIES = 4
_PICK_TRIES = range(4)
_MOST_REFUSALS = 100
_USUAL_KEY_LEVEL = 5


class Rolled(Source):
    """Only two dice are ever steered: a save that would kill, and acceptance after 100 refusals.

    With several `roles`, one that suits the rolled scores is drawn. With one, the scores are drawn
    from the rolls that suit it.
    """

    __slots__ = (
        "_ambition",
        "_byte",
        "_flair",
        "_key_level",
        "_roles",
        "_studious",
        "_terms",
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
        self._terms = 0
        self._key_level = 1

    def scores(self, step: Step, dice: Mapping[str, Dice]) -> dict[str, int]:
        roll, stream = self.roll, self.stream
        scores = {
            name: roll() + each.bonus if each.sides == 6 and each.count == 2 else each.roll(stream)
            for name, each in dice.items()
        }
        if len(self._roles) > 1:
            self._take_a_role_that_suits(scores)
        else:
            for name, least in self.habits.least:
                if name in scores and scores[name] < least <= dice[name].highest:
                    scores[name] = dice[name].roll_between(stream, least, dice[name].highest)
        step["scores"] = step["scores"] | scores if "scores" in step else scores
        return scores

    def _take_a_role_that_suits(self, scores: dict[str, int]) -> None:
        for _ in range(_ROLE_TRIES):
            for name, least in self.habits.least:
                if scores.get(name, least) < least:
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
        life, habits = self.life, self.habits
        order = habits.orders[(self._flair >> 1) % len(habits.orders)]
        if life.careers:
            if self._terms >= self._ambition or len(life.careers) > 1:
                return None
            if life.careers[0].terms:
                order = order[: habits.suited]
        elif life.education:
            order = (*filter(life.schools_opening, order), *order)
        for occupation in order:
            if not life.occupation_bar(occupation):
                return self.try_occupation(occupation)
        return None

    def term(self, career: Career) -> Step | None:
        outlook = career.outlook
        if (outlook is FREE and self._terms < self._ambition) or outlook in OBLIGED:
            return self.begin_term()
        return None

    def begin_term(self) -> Step:
        self._terms = terms = self._terms + 1
        if (level := 2 + (terms + (self._flair & 1)) // 3) <= _USUAL_KEY_LEVEL:
            self._key_level = level
        step: Step = {"step": "term"}
        self.steps.append(step)
        return step

    def throw(self, step: Step, field: str, needed: int) -> int:
        step[field] = roll = self.roll()
        if roll < needed and field == "acceptance" and len(self.steps) > _MOST_REFUSALS:
            step[field] = roll = TWO_DICE.roll_between(self.stream, needed, HIGHEST_ROLL)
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

    def award(self, step: Step, menu: Menu) -> str | None:
        """The key skill keeps pace with the years, and no other skill is raised past it."""
        life, habits = self.life, self.habits
        skills, name = life.skills, habits.key_skill
        key_level = skills.get(name, 0)
        if key_level >= self._key_level or name not in menu.allowed or life.award_bar(name):
            if not menu.options:
                return None
            picks, most = habits.picks[menu], key_level if key_level > 2 else 2
            for _ in _PICK_TRIES:
                name = picks[self._byte()]
                if skills.get(name, 0) < most and not life.award_bar(name):
                    break
            else:
                return self.any_award(step, [n for n in menu.options if not life.award_bar(n)])
        if "awards" in step:
            step["awards"].append(name)
        else:
            step["awards"] = [name]
        return name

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
        made: TyconianMusterRoll = {
            "table": "benefits" if life.cash and self._byte() & 1 else "cash",
            "roll": self.stream.below(ONE_DIE.sides) + 1,
        }
        if life.may_add_bonus(career, made["table"]):
            made["bonus"] = True
        return note(step, "rolls", made)
