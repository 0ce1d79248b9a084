"""Reads a sheet's titles, benefits, cash and gear."""

from typing import Any

from starmuster.core.findings import remove, replace
from starmuster.core.text import counted, listed, name_key
from starmuster.tyconian.evaluate.sheet_check.facts import PAPER, Case, doubt, removals


def read_titles(case: Case) -> None:
    """Also narrows the routes through school to those that give the titles."""
    if "titles" not in case.paper:
        return
    content, shown = case.content, []
    noble = content.procedure.noble_titles
    known = [*noble.values(), *(school.title for school in content.schools if school.title)]
    seen: set[str] = set()
    for index, written in enumerate(case.paper["titles"]):
        pointer, key = f"{PAPER}/titles/{index}", name_key(written)
        title = written if written in known else next((t for t in known if name_key(t) == key), "")
        if not key:
            continue
        if key in seen:
            message = f"{title or written[:40]} is listed twice."
            case.findings.error("duplicate", pointer, message, [remove(pointer)])
            continue
        seen.add(key)
        shown.append(title or written)
        if not title:
            message = f"Creation gives no title {written[:40]!r}."
            case.findings.approval("custom_entry", pointer, message, [remove(pointer)])
        elif title in noble.values():
            _check_noble_title(case, title, pointer)
        else:
            _check_school_title(case, title, pointer)
    case.sheet["titles"] = shown


def _check_noble_title(case: Case, title: str, pointer: str) -> None:
    procedure, soc = case.content.procedure, case.scores.get("Soc")
    if soc is None or (right := procedure.noble_titles.get(soc)) == title:
        return
    if right:
        message = f"Soc {soc} makes a {right}, not a {title}."
        origin = "base_game" if procedure.origin == "printed" else procedure.origin
        doubt(case.findings, "titles", pointer, message, [replace(pointer, right)], [origin])
    else:
        message = f"{title} is a noble title, and Soc {soc} has none."
        case.findings.error("titles", pointer, message, [remove(pointer)], procedure.origin)


def _check_school_title(case: Case, title: str, pointer: str) -> None:
    if routes := [r for r in case.routes if any(school.title == title for school in r.schools)]:
        case.routes = routes
        return
    schools = [school.name for school in case.content.schools if school.title == title]
    message = f"The title {title} goes only to a graduate of {listed(schools, 'or')}."
    case.findings.error("titles", pointer, message, [remove(pointer)])


def read_benefits(case: Case) -> None:
    if "benefits" not in case.paper:
        return
    content, shown = case.content, []
    rolls = case.most_rolls()
    extra: list[int] = []
    for index, written in enumerate(case.paper["benefits"]):
        if not written.strip():
            continue
        benefit = content.benefits.find(written)
        shown.append(benefit.name if benefit else written)
        if benefit and benefit.once and benefit.name in case.benefits:
            pointer, message = f"{PAPER}/benefits/{index}", f"{benefit.name} is given only once."
            fix = [remove(pointer)]
            doubt(case.findings, "mustering_out", pointer, message, fix, [benefit.origin])
        elif len(shown) > rolls:
            extra.append(index)
        elif not (benefit and benefit.awards):  # Its roll is counted with what it raised.
            case.benefits.setdefault(benefit.name if benefit else None, []).append(index)
        if not benefit:
            message = f"{content.benefits.unknown(written, 'benefit')} It counts as one roll."
            case.findings.approval("custom_entry", f"{PAPER}/benefits/{index}", message)
    if extra:
        message = (
            f"The sheet has {counted(len(shown), 'benefit')}, and its terms give at most"
            f" {counted(rolls, 'mustering-out roll')}."
        )
        fix, origin = removals("benefits", extra), content.mustering.origin
        case.findings.error("mustering_out", f"{PAPER}/benefits", message, fix, origin)
    case.sheet["benefits"] = shown


def read_belongings(case: Case) -> None:
    """Gear may have been bought, found or given, so it is only put in the catalog's spelling."""
    if case.paper.get("cash", 0) < 0:
        pointer = f"{PAPER}/cash"
        case.findings.error(
            "belongings", pointer, "Cash cannot be negative.", [replace(pointer, 0)]
        )
    for index, item in enumerate(case.paper.get("gear", ())):
        written, quantity = item.get("name", "").strip(), item.get("quantity", 1)
        if quantity < 0:
            pointer = f"{PAPER}/gear/{index}"
            message = "A quantity cannot be negative."
            case.findings.error("belongings", pointer, message, [remove(pointer)])
        elif written:
            entry = case.content.gear.find(written)
            shown: dict[str, Any] = {"name": entry.name if entry else written, "quantity": quantity}
            if damage := (entry and entry.damage) or item.get("damage"):
                shown["damage"] = damage
            case.sheet["gear"].append(shown)
