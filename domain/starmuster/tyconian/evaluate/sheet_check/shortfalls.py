"""Puts what no life could have been offered into findings."""

from starmuster.core.findings import Findings, remove, replace
from starmuster.core.text import counted, listed
from starmuster.tyconian.content.entries import Race
from starmuster.tyconian.evaluate.sheet_check.attribute_history import Growth
from starmuster.tyconian.evaluate.sheet_check.facts import (
    AFTER_PLAY,
    PAPER,
    Case,
    Held,
    candidates,
    doubt,
    removals,
)
from starmuster.tyconian.evaluate.sheet_check.scores import place_of, set_score
from starmuster.tyconian.evaluate.sheet_check.skills import SKILLS, cuts
from starmuster.tyconian.solve.sheets import Gap, Need, Shortfall

MOST_NAMED = 8


class Reporter:
    def __init__(
        self, case: Case, race: Race, growth: Growth, shortfall: Shortfall, findings: Findings
    ) -> None:
        self._case, self._race, self._growth = case, race, growth
        self._shortfall, self._findings = shortfall, findings
        self._occupations = [o for stint in case.stints for o in candidates(stint, case.content)]
        schools = [school for route in case.routes for school in route.schools]
        self._tables = [each.origin for each in (*self._occupations, *schools)]

    def report(self) -> None:
        overrun: list[Gap] = []
        by_attribute: dict[str, list[Gap]] = {}
        for gap in self._shortfall.gaps:
            if gap.need.kind == "benefit":
                self._benefit(gap)
            elif gap.need.kind == "attribute":
                by_attribute.setdefault(gap.need.name or "", []).append(gap)
            elif gap.on_offer:
                overrun.append(gap)
            elif held := gap.need.held:
                self._not_taught(held)
        for name, gaps in by_attribute.items():
            self._attribute(name, gaps)
        if overrun:
            self._overrun(overrun)
        if self._shortfall.cash is not None:
            self._cash(self._shortfall.cash)

    def _benefit(self, gap: Gap) -> None:
        name = gap.need.name
        extra = self._case.benefits[name][-gap.short :]
        if gap.on_offer:
            message = f"Too few mustering-out rolls on the right table are left for {name or 'it'}."
        else:
            message = f"No mustering-out roll open to this life gives {name or 'a benefit'}."
        pointer, fix = f"{PAPER}/benefits/{extra[0]}", removals("benefits", extra)
        origins = (each.origin for each in self._occupations)
        doubt(self._findings, "mustering_out", pointer, message, fix, origins)

    def _not_taught(self, held: Held) -> None:
        content, edu = self._case.content, self._growth.best["Edu"]
        name, pointer = held.label, f"{SKILLS}/{held.index}"
        message = f"{name} is on no table that was open to this life."
        for occupation in self._occupations:
            for table in occupation.tables:
                if table.min_edu > edu and held.comes_from(content.leaves(table.awards), content):
                    message = (
                        f"{name} is on {occupation.name}'s {table.name}, which needs"
                        f" Edu {table.min_edu}, and on no table that was open to this life."
                    )
        doubt(self._findings, "skill_awards", pointer, message, [remove(pointer)], self._tables)

    def _attribute(self, name: str, gaps: list[Gap]) -> None:
        case, rolled = self._case, self._growth.rolled[name]
        began = "the roll" if name in case.rolled else f"a {self._race.name}'s best roll"
        if any(gap.on_offer for gap in gaps):
            why = self._competition()
        else:
            why = "No table that was open to this life raises it so far."
        short = sum(gap.short for gap in gaps)
        if any(gap.need.noble is False for gap in gaps):
            pointer = place_of(case, name, "rolled_attributes") if name in case.rolled else PAPER
            message = f"Soc had to rise from {rolled} before a Noble's life could begin. {why}"
            fix = [replace(pointer, rolled + short)] if name in case.rolled else None
            doubt(self._findings, "noble_entry", pointer, message, fix, self._tables)
            return
        gain, score = self._growth.gains[name], case.scores[name]
        message = f"{name} {score} takes a gain of {gain} on {began} of {rolled}. {why}"
        rule = "social_standing" if name == "Soc" else "attribute_range"
        fix = set_score(case, name, max(score - short, 1))
        doubt(self._findings, rule, place_of(case, name), message, fix, self._tables)

    def _overrun(self, gaps: list[Gap]) -> None:
        taken = [(gap.need.held, gap.short) for gap in gaps if gap.need.held]
        pointer = f"{SKILLS}/{taken[0][0].index}/level" if len(taken) == 1 else SKILLS
        origins = self._tables
        if self._shortfall.too_many and self._occupations:
            origins = [each.origin_of_throws for each in self._occupations]
        doubt(self._findings, "skill_awards", pointer, self._competition(), cuts(taken), origins)

    def _competition(self) -> str:
        rivals = sorted(self._shortfall.rivals, key=lambda need: -need.amount)
        names = [_label(need) for need in rivals[:MOST_NAMED]]
        if len(rivals) > MOST_NAMED:
            names.append(f"{len(rivals) - MOST_NAMED} more")
        needed = counted(sum(need.amount for need in rivals), "award")
        takes, them = ("takes", "it") if len(rivals) == 1 else ("take", "them")
        return (
            f"{listed(names)} {takes} {needed}; with every throw made, at most"
            f" {self._shortfall.available} could have gone on {them}."
        )

    def _cash(self, most: int) -> None:
        case, pointer = self._case, f"{PAPER}/cash"
        origin = self._occupations[0].origin if most else case.content.mustering.origin
        message = (
            f"The sheet has Cr{case.paper['cash']:,}. The mustering-out rolls that its benefits and"
            f" gains leave could give at most Cr{most:,}"
        )
        fix = [replace(pointer, most)]
        if case.played:
            message += "; the rest is taken as earned in play."
            self._findings.note("mustering_out", pointer, message, origin)
        elif case.most_rolls() <= sum(map(len, case.benefits.values())):
            message = f"The sheet has Cr{case.paper['cash']:,}, and no mustering-out roll for cash."
            self._findings.error("mustering_out", pointer, message + AFTER_PLAY, fix, origin)
        else:
            message += "; earnings in play would account for the rest."
            self._findings.approval("mustering_out", pointer, message, fix, origin)


def _label(need: Need) -> str:
    if need.held:
        return f"{need.held.label} {need.amount}"
    return f"{need.name} +{need.amount}" if need.kind == "attribute" else need.name or "a benefit"
