"""Checks recorded dice, for the lifepath and for aging in play."""

from collections.abc import Mapping

from starmuster.core.dice import Dice
from starmuster.core.errors import pointer_to
from starmuster.core.findings import Findings, add, remove, replace
from starmuster.core.text import counted, listed
from starmuster.tyconian.content.model import TyconianContent
from starmuster.tyconian.content.tables import AgingBand
from starmuster.tyconian.content.throws import HIGHEST_ROLL, LOWEST_ROLL, TWO_DICE
from starmuster.tyconian.evaluate.replay.plainest import bare_saves
from starmuster.tyconian.rules.source import Step


def possible(roll: int, dice: Dice, rule: str, pointer: str, findings: Findings) -> int:
    """The roll, or the nearest that the dice can show."""
    nearest = min(max(roll, dice.lowest), dice.highest)
    if nearest != roll:
        message = f"{dice} cannot show {roll}; it runs from {dice.lowest} to {dice.highest}."
        findings.error(rule, pointer, message, [replace(pointer, nearest)])
    return nearest


def by_attribute(
    given: Mapping[str, int],
    dice: Mapping[str, Dice],
    rule: str,
    pointer: str,
    content: TyconianContent,
    findings: Findings,
) -> dict[str, int]:
    """Those of the rolls that are called for, under the catalog's spellings."""
    rolls: dict[str, int] = {}
    for written, roll in given.items():
        own = dice.get(written)
        if own and written not in rolls and own.lowest <= roll <= own.highest:
            rolls[written] = roll
            continue
        place, found = pointer + pointer_to(written), content.attributes.find(written)
        if found is None:
            message = content.attributes.unknown(written, "attribute")
            findings.error("unknown_name", place, message, [remove(place)])
        elif found.name in rolls:
            findings.error("duplicate", place, f"{found.name} is given twice.", [remove(place)])
        elif found.name not in dice:
            findings.error(rule, place, f"No roll for {found.name} is due here.", [remove(place)])
        else:
            rolls[found.name] = possible(roll, dice[found.name], rule, place, findings)
    return rolls


def checked_saves(
    given: dict[str, int],
    band: AgingBand,
    pointer: str,
    content: TyconianContent,
    findings: Findings,
) -> dict[str, int]:
    """A roll for each of the band's saves; one that is missing counts as made."""
    if given.keys() == band.saves.keys() and all(
        LOWEST_ROLL <= roll <= HIGHEST_ROLL for roll in given.values()
    ):
        return given
    dice = dict.fromkeys(band.saves, TWO_DICE)
    rolls = by_attribute(given, dice, "age", pointer, content, findings)
    if absent := {name: roll for name, roll in bare_saves(band).items() if name not in rolls}:
        fix = [add(f"{pointer}/{name}", roll) for name, roll in absent.items()]
        findings.error("age", pointer, f"The save for {listed(list(absent))} is missing.", fix)
    return rolls | absent


def check_length(
    step: Step,
    field: str,
    due: int,
    stand_ins: list[object],
    about: tuple[str, str],
    pointer: str,
    findings: Findings,
) -> None:
    """A list holds as many entries as are due. `about` is its rule and what an entry is called."""
    rule, noun = about
    given, place = len(step.get(field, ())), f"{pointer}/{field}"
    message = f"The rules call for {counted(due, noun)} here, not {given}."
    if given > due:
        fix = [remove(f"{place}/{index}") for index in reversed(range(due, given))]
        findings.error(rule, f"{place}/{due}", message, fix)
    elif field in step:
        fix = [add(f"{place}/{given + index}", entry) for index, entry in enumerate(stand_ins)]
        findings.error(rule, place, message, fix)
    else:
        findings.error(rule, pointer, message, [add(place, stand_ins)])
