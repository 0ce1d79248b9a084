"""Applies the events of play to a sheet."""

from typing import cast

from starmuster.core.belongings import Belongings
from starmuster.core.costs import CostBreakdown
from starmuster.core.findings import Findings, remove
from starmuster.core.play import DamageEvent, HealEvent
from starmuster.core.text import listed
from starmuster.tyconian.content.model import TyconianContent
from starmuster.tyconian.content.tables import AgingBand
from starmuster.tyconian.evaluate.replay.messages import LISTS
from starmuster.tyconian.evaluate.replay.plainest import bare_saves
from starmuster.tyconian.evaluate.replay.rolls import check_length, checked_saves
from starmuster.tyconian.rules.life import suffer_aging
from starmuster.tyconian.rules.source import Step
from starmuster.tyconian.rules.upp import known_upp
from starmuster.tyconian.schemas.bounds import MAX_AGE
from starmuster.tyconian.schemas.events import TyconianEvent, TyconianYearsEvent
from starmuster.tyconian.schemas.sheet import Condition, TyconianSheet

# In the order that damage reaches them.
_BODY = ("End", "Str", "Dex")
# By how many of those are at 0; with all three the character is dead.
_CONDITIONS: tuple[Condition, ...] = ("wounded", "unconscious", "seriously wounded")


def saves_due(
    sheet: TyconianSheet, years: int, content: TyconianContent
) -> list[tuple[int, AgingBand]]:
    """The critical ages in the next years; none if the sheet gives no age."""
    if "age" not in sheet:
        return []
    race = content.races.find(sheet["race"]) or content.races.entries[0]
    return content.aging.between(race.lifespan, sheet["age"], sheet["age"] + years)


class Play:
    """An event that breaks a rule gets an error; one that cannot happen changes nothing."""

    def __init__(
        self,
        sheet: TyconianSheet,
        belongings: Belongings,
        content: TyconianContent,
        breakdown: CostBreakdown,
        findings: Findings,
    ) -> None:
        self._sheet = sheet
        self._belongings = belongings
        self._content = content
        self._breakdown = breakdown
        self._findings = findings
        self._attributes = dict(sheet.get("attributes", {}))
        self._maximums = dict(sheet.get("maximums", {}))
        self._damage = dict(sheet.get("damage", {}))

    def apply(self, events: list[TyconianEvent]) -> None:
        for index, event in enumerate(events):
            place = f"/build/play/{index}"
            if event["event"] == "credits" or event["event"] == "buy" or event["event"] == "gear":
                self._belongings.apply(event, place)
            elif not self._sheet["alive"]:
                self._refuse("death", place, "The character is dead by then.")
            elif event["event"] == "death":
                self._sheet["alive"] = False
            elif event["event"] == "years":
                self._pass_years(event, place)
            else:
                self._hurt_or_heal(event, place)
        self._write_back()

    def _pass_years(self, event: TyconianYearsEvent, place: str) -> None:
        sheet, years, given = self._sheet, event["years"], event.get("aging", [])
        if "age" not in sheet:
            self._refuse("age", place, "Years cannot pass for a sheet that gives no age.")
            return
        if sheet["age"] + years > MAX_AGE:
            self._refuse("age", place, f"No character can be older than {MAX_AGE}.")
            return
        start, stand_ins, due = sheet["age"], list[object](), 0
        critical_ages = saves_due(sheet, years, self._content)
        sheet["age"] += years
        for due, (age, band) in enumerate(critical_ages, 1):
            if due > len(given):
                stand_ins.append(bare_saves(band))
            elif not self._survives(given[due - 1], band, f"{place}/aging/{due - 1}"):
                sheet["alive"], sheet["age"] = False, age
                break
        # Saves that were rolled for ages the character did not live to see are no fault.
        if stand_ins or len(given) > len(critical_ages):
            step, due = cast(Step, event), len(critical_ages)
            check_length(step, "aging", due, stand_ins, LISTS["aging"], place, self._findings)
        self._breakdown.bases["years"] += sheet["age"] - start
        self._breakdown.charge("years", sheet["age"] - start, place, "Years in play")

    def _survives(self, given: dict[str, int], band: AgingBand, place: str) -> bool:
        rolls = checked_saves(given, band, place, self._content, self._findings)
        most = self._content.procedure.attribute_maximum
        alive = suffer_aging(self._attributes, self._maximums, most, band, rolls)
        return alive and self._spent() < len(_BODY)

    def _hurt_or_heal(self, event: DamageEvent | HealEvent, place: str) -> None:
        order, left, damage = list(_BODY), event["amount"], self._damage
        if "location" in event:
            found = self._content.attributes.find(event["location"])
            if not found or found.name not in _BODY:
                message = (
                    f"{event['location']!r} is no place for damage: use {listed(_BODY, 'or')}."
                )
                self._findings.error("damage", place, message, [remove(f"{place}/location")])
                return
            others = [name for name in order if name != found.name]
            order = [found.name, *(others if event["event"] == "damage" else ())]
        for name in order if event["event"] == "damage" else reversed(order):
            taken = damage.get(name, 0)
            if event["event"] == "heal":
                change = -min(left, max(taken, 0))
            else:
                change = min(left, max(self._attributes.get(name, taken + left) - taken, 0))
            damage[name] = taken + change
            left -= abs(change)
        if self._spent() == len(_BODY):
            self._sheet["alive"] = False

    def _spent(self) -> int:
        """How many of the body's attributes damage has brought to 0."""
        scores = self._attributes
        return sum(name in scores and self._damage.get(name, 0) >= scores[name] for name in _BODY)

    def _refuse(self, rule: str, place: str, message: str) -> None:
        self._findings.error(rule, place, message, [remove(place)])

    def _write_back(self) -> None:
        sheet, scores = self._sheet, self._attributes
        if scores != sheet.get("attributes", {}):
            sheet["attributes"] = scores
            if upp := known_upp(scores):
                sheet["upp"] = upp
        if self._maximums:
            sheet["maximums"] = self._maximums
        if not self._damage:
            return
        sheet.pop("damage", None)
        sheet.pop("condition", None)
        if damage := {name: points for name, points in self._damage.items() if points}:
            sheet["damage"] = damage
            if sheet["alive"]:
                sheet["condition"] = _CONDITIONS[min(self._spent(), len(_CONDITIONS) - 1)]
