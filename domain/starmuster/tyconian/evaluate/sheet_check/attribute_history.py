"""A sheet's attributes against one race's dice and aging."""

from dataclasses import dataclass

from starmuster.core.findings import Findings, remove, replace
from starmuster.core.text import name_key
from starmuster.tyconian.content.entries import Race
from starmuster.tyconian.content.throws import ATTRIBUTES
from starmuster.tyconian.evaluate.sheet_check.facts import PAPER, Case
from starmuster.tyconian.evaluate.sheet_check.scores import aging_attributes, place_of, set_score


@dataclass(slots=True)
class Growth:
    """By attribute: the lowest and highest roll, the highest it ever was, and the least gain."""

    lowest: dict[str, int]
    rolled: dict[str, int]
    best: dict[str, int]
    gains: dict[str, int]
    aging: dict[str, int]


def check_growth(case: Case, race: Race, findings: Findings) -> Growth:
    """Soc has rules of its own, which finish its figures."""
    most = case.content.procedure.attribute_maximum
    growth = Growth({}, {}, {}, {}, _aging_losses(case, race))
    for name in ATTRIBUTES:
        lowest, highest = _roll(case, race, name, findings)
        lost, most_lost = 0, growth.aging.get(name, 0)
        if name in case.maximums and _maximum_holds(case, race, name, most_lost, findings):
            lost = most_lost = most - case.maximums[name]
        score = case.scores.get(name)
        growth.lowest[name], growth.rolled[name] = lowest, highest
        growth.best[name] = most if score is None else min(score + most_lost, most)
        if score is None:
            continue
        if score and score + lost > highest:
            growth.gains[name] = score + lost - highest
        elif score < lowest - most_lost and name != "Soc":
            _refuse_fall(case, race, name, lowest, most_lost, findings)
    return growth


def _aging_losses(case: Case, race: Race) -> dict[str, int]:
    """The most that each attribute can have lost: every save missed."""
    content = case.content
    if case.age is None:
        return dict.fromkeys(aging_attributes(case), content.procedure.attribute_maximum)
    losses: dict[str, int] = {}
    for _, band in content.aging.between(race.lifespan, content.procedure.starting_age, case.age):
        for name, save in band.saves.items():
            losses[name] = losses.get(name, 0) + save.loss
    return losses


def _roll(case: Case, race: Race, name: str, findings: Findings) -> tuple[int, int]:
    dice, highest, rolled = race.dice[name], race.highest(name), case.rolled.get(name)
    if rolled is None:
        return dice.lowest, highest
    if dice.lowest <= rolled <= highest:
        return rolled, rolled
    pointer = place_of(case, name, "rolled_attributes")
    enhanced = " with an enhancement" if highest > dice.highest else ""
    message = (
        f"A {race.name} rolls {dice} for {name}: from {dice.lowest} to {highest}{enhanced},"
        f" not {rolled}."
    )
    fix = [replace(pointer, min(max(rolled, dice.lowest), highest))]
    findings.error("attribute_range", pointer, message, fix, race.origin)
    return dice.lowest, highest


def _maximum_holds(case: Case, race: Race, name: str, most_lost: int, findings: Findings) -> bool:
    most, maximum = case.content.procedure.attribute_maximum, case.maximums[name]
    least, score = max(most - most_lost, 0), case.scores.get(name, 0)
    if not least <= maximum <= most:
        pointer = place_of(case, name, "maximums")
        span = f"from {least} to {most}" if least < most else str(most)
        message = f"{_at_age(case, race)} has a maximum {name} of {span}, not {maximum}."
        findings.error("age", pointer, message, [remove(pointer)], case.content.aging.origin)
        return False
    if score > maximum:
        message = f"{name} {score} is above the maximum of {maximum} that aging has left it."
        fix = (
            set_score(case, name, maximum)
            if maximum
            else [remove(place_of(case, name, "maximums"))]
        )
        findings.error("attribute_range", place_of(case, name), message, fix)
        return False
    return maximum > 0


def _at_age(case: Case, race: Race) -> str:
    return f"A {race.name}" if case.age is None else f"A {race.name} aged {case.age}"


def _refuse_fall(
    case: Case, race: Race, name: str, lowest: int, most_lost: int, findings: Findings
) -> None:
    began = f"rolled {name} {lowest}" if name in case.rolled else f"rolled {name} {lowest} or more"
    taken = f"at most {most_lost}" if most_lost else "none of it"
    message = (
        f"{name} {case.scores[name]} is too low. {_at_age(case, race)} {began},"
        f" and aging can have taken {taken}."
    )
    fix = set_score(case, name, lowest - most_lost)
    findings.error("attribute_range", place_of(case, name), message, fix, race.origin)


def check_traits(case: Case, race: Race, findings: Findings) -> None:
    for index, trait in enumerate(case.paper.get("traits", ())):
        if (
            trait in race.traits
            or (key := name_key(trait)) in map(name_key, race.traits)
            or not key
        ):
            continue
        pointer, message = f"{PAPER}/traits/{index}", f"A {race.name} has no trait {trait[:40]!r}."
        if any(key in map(name_key, other.traits) for other in case.content.races):
            findings.error("race_traits", pointer, message, [remove(pointer)], race.origin)
        else:
            findings.approval("custom_entry", pointer, message, [remove(pointer)])
