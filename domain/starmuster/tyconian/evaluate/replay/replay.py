"""Reads each roll and choice from the step in hand, and keeps the breakdown."""

from collections.abc import Callable, Mapping
from typing import Any, TypeVar

from starmuster.core.costs import CostBreakdown
from starmuster.core.dice import Dice
from starmuster.core.findings import Findings, add, remove, replace
from starmuster.core.text import listed, name_key, suggestion
from starmuster.tyconian.content.entries import Cascade, Enhancements
from starmuster.tyconian.content.model import Menu
from starmuster.tyconian.content.tables import AgingBand
from starmuster.tyconian.content.throws import HIGHEST_ROLL, LOWEST_ROLL, ONE_DIE, TWO_DICE
from starmuster.tyconian.evaluate.replay.messages import (
    LISTS,
    RULE_OF_ROLL,
    barred,
    not_offered,
    step_label,
)
from starmuster.tyconian.evaluate.replay.rolls import (
    by_attribute,
    check_length,
    checked_saves,
    possible,
)
from starmuster.tyconian.evaluate.replay.step_order import StepOrder
from starmuster.tyconian.rules.life import Career, Life
from starmuster.tyconian.rules.source import Source, Step
from starmuster.tyconian.schemas.build import TyconianMusterRoll

T = TypeVar("T")

_NAMING_FIELDS = ("step", "school", "occupation")


class Replay(StepOrder):
    """After a fault it goes on with the nearest legal value, so all findings come at once."""

    __slots__ = ("_age", "_asked", "_custom", "_stand_ins", "_step", "breakdown")

    def __init__(
        self, life: Life, recorded: list[Step], findings: Findings, rest: Source | None = None
    ) -> None:
        super().__init__(life, recorded, findings, rest)
        self.breakdown = CostBreakdown({"years": 0, "awards": 0})
        self._step: Step | None = None
        self._age = life.age
        # For the step in hand: how often each field was asked for, and what its lists lack.
        self._asked: dict[str, int] = {}
        self._stand_ins: dict[str, list[Any]] = {}
        # The first spelling of each skill outside the catalog.
        self._custom: dict[str, str] = {}

    @property
    def is_open(self) -> bool:
        return self._step is not None

    def open(self, step: Step) -> None:
        self._step, self._age, self._asked = step, self.life.age, {}

    def close(self) -> None:
        step, place, asked = self._step, self.place, self._asked
        self._step = None
        if step is None or not place:
            return
        if years := self.life.age - self._age:
            self.breakdown.bases["years"] += years
            self.breakdown.charge("years", years, place, step_label(step, self.life))
        for field, value in step.items():
            if field in LISTS:
                if len(value) > asked.get(field, 0):
                    self._wrong_length(step, field, [])
            elif field not in asked and field not in _NAMING_FIELDS:
                message = f"The rules call for no {field.replace('_', ' ')} roll here."
                where = f"{place}/{field}"
                self.findings.error(RULE_OF_ROLL[field], where, message, [remove(where)])
        while self._stand_ins:
            self._wrong_length(step, *self._stand_ins.popitem())

    def scores(self, step: Step, dice: Mapping[str, Dice]) -> dict[str, int]:
        self._asked["scores"] = 1
        place, rule = f"{self.place}/scores", "attribute_range"
        given = step.get("scores", {})
        scores = by_attribute(given, dice, rule, place, self.life.content, self.findings)
        if len(scores) < len(dice):
            absent = {name: each for name, each in dice.items() if name not in scores}
            filled = (self.giver or self.assumed).scores(step if self.giver else {}, absent)
            scores = filled | scores
            if not self.giver:
                message = f"The roll for {listed(list(absent))} is missing."
                self.findings.error(rule, self.place, message, [add(place, given | filled)])
        return {name: scores[name] for name in dice}

    def enhancement(self, step: Step, table: Enhancements) -> int:
        roll, index = self._entry(step, "enhancements")
        if roll is None:
            return self._lacking(step, "enhancements", lambda s, into: s.enhancement(into, table))
        place = f"{self.place}/enhancements/{index}"
        return possible(roll, table.die, "enhancements", place, self.findings)

    def throw(self, step: Step, field: str, needed: int) -> int:
        self._asked[field] = 1
        roll: int | None = step.get(field)
        if roll is None:
            if self.giver:
                return self.giver.throw(step, field, needed)
            return self._missing(field, self.assumed.throw({}, field, needed))
        if LOWEST_ROLL <= roll <= HIGHEST_ROLL:
            return roll
        return possible(roll, TWO_DICE, RULE_OF_ROLL[field], f"{self.place}/{field}", self.findings)

    def education(self, step: Step, dice: Dice) -> int:
        self._asked["education"] = 1
        if "education" in step:
            place = f"{self.place}/education"
            return possible(step["education"], dice, "education", place, self.findings)
        if self.giver:
            return self.giver.education(step, dice)
        return self._missing("education", self.assumed.education({}, dice))

    def saves(self, step: Step, band: AgingBand) -> dict[str, int]:
        given, index = self._entry(step, "aging")
        if given is None:
            return self._lacking(step, "aging", lambda source, into: source.saves(into, band))
        place = f"{self.place}/aging/{index}"
        return checked_saves(given, band, place, self.life.content, self.findings)

    def muster(self, step: Step, career: Career) -> TyconianMusterRoll:
        given, index = self._entry(step, "rolls")
        if given is None:
            return self._lacking(step, "rolls", lambda source, into: source.muster(into, career))
        place, table = f"{self.place}/rolls/{index}", given["table"]
        roll = possible(given["roll"], ONE_DIE, "mustering_out", f"{place}/roll", self.findings)
        bonus = given.get("bonus", False)
        if bonus and not self.life.may_add_bonus(career, table):
            rules, bonus = self.life.content.mustering, False
            rank = f"officer rank {rules.benefit_bonus_rank} or more"
            message = (
                f"Adding 1 on {table} needs {rules.cash_bonus_skill if table == 'cash' else rank}."
            )
            place = f"{place}/bonus"
            self.findings.error("mustering_out", place, message, [remove(place)])
        return {"table": table, "roll": roll, "bonus": bonus}

    def spend(self, step: Step, menu: Menu, awards: int) -> None:
        if self.giver is None:
            super().spend(step, menu, awards)
            return
        recorded = min(awards, len(step.get("awards", ())) - self._asked.get("awards", 0))
        super().spend(step, menu, recorded)
        if recorded < awards:
            self.giver.spend(step, menu, awards - recorded)
            self._asked["awards"] = len(step.get("awards", ()))

    def award(self, step: Step, menu: Menu) -> str | None:
        name: str | None
        name, index = self._entry(step, "awards")
        if name is None:
            self._note_unspent(menu)
            return None
        place = f"{self.place}/awards/{index}"
        if name not in menu.allowed or self.life.award_bar(name):
            name = self._doubtful(name, menu, place)
        self.breakdown.bases["awards"] += 1
        if name:
            life = self.life
            level = None if name in life.attributes else life.skills.get(name, 0) + 1
            self.breakdown.charge("awards", 1, place, name, level)
        return name

    def _note_unspent(self, menu: Menu) -> None:
        if name := self.assumed.award({}, menu):
            self.breakdown.bases["awards"] += 1
            self._stand_ins.setdefault("awards", []).append(name)
        else:
            self._asked["awards"] -= 1  # Nothing on offer can rise, so the award is lost.

    def _doubtful(self, written: str, menu: Menu, place: str) -> str | None:
        """An award that is spelt otherwise, not on offer, or barred."""
        life, findings = self.life, self.findings
        entry = life.content.award(written)
        name = entry.name if entry else self._custom.setdefault(name_key(written), written.strip())
        bar = life.award_bar(name)
        if isinstance(entry, Cascade):
            members = life.content.cascade_leaves[name]
            message = f"{name} is a cascade. Choose one of: {', '.join(members)}."
            offered = [member for member in members if member in menu.allowed]
            findings.error("unresolved_cascade", place, message, self._swap(place, menu, offered))
            return None
        if entry and name not in menu.allowed:
            covers = [
                way for way in life.content.ways_to_learn.get(name, ()) if way in menu.allowed
            ]
            fix = self._swap(place, menu, covers)
            findings.error(menu.rule, place, not_offered(name, menu, life), fix, menu.origin)
        elif bar and name in life.attributes:
            findings.note(bar, place, barred(name, bar, life))
        elif bar:
            findings.error(bar, place, barred(name, bar, life), self._swap(place, menu, []))
        elif not entry:
            hint = suggestion(name, life.content.skills.by_name)
            message = f"There is no skill {name!r}; it is taken as one level.{hint}"
            findings.approval("custom_entry", place, message)
        return None if bar == "skill_range" else name

    def _swap(self, place: str, menu: Menu, preferred: list[str]) -> list[Any]:
        better = next((name for name in preferred if not self.life.award_bar(name)), None)
        better = better or self.assumed.award({}, menu)
        if better:
            return [replace(place, better)]
        start, given = int(place.rpartition("/")[2]), len((self._step or {})["awards"])
        return [remove(f"{self.place}/awards/{i}") for i in reversed(range(start, given))]

    def _entry(self, step: Step, field: str) -> tuple[Any, int]:
        """The next entry of one of the step's lists, or None, and its index."""
        index = self._asked.get(field, 0)
        self._asked[field] = index + 1
        entries = step.get(field, ())
        return (entries[index] if index < len(entries) else None), index

    def _lacking(self, step: Step, field: str, ask: Callable[[Source, Step], T]) -> T:
        if self.giver:
            return ask(self.giver, step)
        value = ask(self.assumed, {})
        self._stand_ins.setdefault(field, []).append(value)
        return value

    def _missing(self, field: str, assumed: int) -> int:
        message = f"The {field.replace('_', ' ')} roll is missing."
        fix = [add(f"{self.place}/{field}", assumed)]
        self.findings.error(RULE_OF_ROLL[field], self.place, message, fix)
        return assumed

    def _wrong_length(self, step: Step, field: str, stand_ins: list[Any]) -> None:
        about = LISTS[field]
        if step["step"] == "background":
            about = ("background_skills", "background skill")
        due = self._asked.get(field, 0)
        check_length(step, field, due, stand_ins, about, self.place, self.findings)
