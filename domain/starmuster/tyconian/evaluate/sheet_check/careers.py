"""Reads a sheet's careers, and checks each against the printed rules."""

from collections.abc import Mapping
from typing import Any

from starmuster.core.findings import Patch, add, remove, replace
from starmuster.core.text import counted
from starmuster.tyconian.content.entries import terms_to_reach
from starmuster.tyconian.evaluate.sheet_check.facts import PAPER, Case, Stint, doubt, removals
from starmuster.tyconian.evaluate.sheet_check.scores import may_have_died_in_creation
from starmuster.tyconian.rules.life import MAX_OCCUPATIONS
from starmuster.tyconian.schemas.bounds import MAX_TERMS

CAREERS = f"{PAPER}/careers"
# A longer list is illegal already, and the rest of the sheet is checked as if it had none.
MAX_CAREERS_WEIGHED = 4


def read_careers(case: Case) -> None:
    entries = case.paper.get("careers")
    served = case.sheet["alive"] or not may_have_died_in_creation(case)
    if entries is not None:
        case.sheet["careers"] = []
        case.stints = [_read(case, entry, f"{CAREERS}/{n}") for n, entry in enumerate(entries)]
        _check_count(case, served)
    if entries is None or len(entries) > MAX_CAREERS_WEIGHED or (served and not entries):
        places = range(MAX_OCCUPATIONS)
        case.stints = [Stint({}, CAREERS, optional=n > 0 or not served) for n in places]


def _check_count(case: Case, must_have_served: bool) -> None:
    stints, findings = case.stints, case.findings
    if not stints and must_have_served:
        message = "Everyone serves in at least one occupation. Leave `careers` out if not known."
        findings.error("unfinished_life", CAREERS, message, [remove(CAREERS)])
    if len(stints) > MAX_OCCUPATIONS:
        message = f"The sheet has {len(stints)} careers; only one change of occupation is allowed."
        fix = removals("careers", range(MAX_OCCUPATIONS, len(stints)))
        findings.error("career_change", f"{CAREERS}/{MAX_OCCUPATIONS}", message, fix)
    served = set()
    for stint in stints:
        if stint.occupation and stint.occupation in served:
            message = f"{stint.occupation.name} cannot be entered a second time."
            findings.error("career_change", stint.pointer, message, [remove(stint.pointer)])
        served.add(stint.occupation)


def _read(case: Case, entry: Mapping[str, Any], pointer: str) -> Stint:
    written = entry.get("occupation", "")
    found = case.look_up(case.content.occupations, written, "occupation", f"{pointer}/occupation")
    shown = {**entry, "occupation": found.name if found else written}
    case.sheet["careers"].append(shown)
    stint = Stint(shown, pointer, found, mishap=entry.get("mishap"))
    if "terms" in entry:
        _read_terms(case, stint, entry["terms"])
    elif stint.mishap is False:
        stint.fewest = 1
    if "rank" in entry:
        _read_rank(case, stint, entry.get("officer"), entry["rank"])
    return stint


def _read_terms(case: Case, stint: Stint, terms: int) -> None:
    pointer, findings = f"{stint.pointer}/terms", case.findings
    if not 0 <= terms <= MAX_TERMS:
        message = f"A career has from 0 to {MAX_TERMS} completed terms, not {terms}."
        fix = [replace(pointer, min(max(terms, 0), MAX_TERMS))]
        findings.error("reenlistment", pointer, message, fix, "project" if terms > 0 else "")
        return
    stint.fewest = stint.most = terms
    if not terms:
        if stint.mishap is False:
            message = "Only a missed survival roll ends a career before its first term is complete."
            place = f"{stint.pointer}/mishap"
            findings.error("survival", place, message, [replace(place, True)])
        stint.mishap = True
    elif (forced := terms + bool(stint.mishap) - case.options["max_terms"]) > 0:
        message = f"{counted(forced, 'term')} past the limit took a 12 to re-enlist each time."
        findings.note("reenlistment", pointer, message, "ruling")


def set_rank(stint: Stint, officer: bool, rank: int) -> Patch:
    """Changes whichever of `officer`, `rank` and `title` the career gives and would be wrong."""
    entry, occupation = stint.entry, stint.occupation
    wanted: dict[str, Any] = {"officer": officer, "rank": rank, "title": None}
    if occupation and rank <= occupation.top_rank(officer):
        wanted["title"] = occupation.title(officer, rank)
    return [
        remove(f"{stint.pointer}/{name}")
        if value is None
        else add(f"{stint.pointer}/{name}", value)
        for name, value in wanted.items()
        if entry.get(name, value) != value
    ]


def _read_rank(case: Case, stint: Stint, officer: bool | None, rank: int) -> None:
    lowest = 1 if officer else 0
    as_officer = officer is not False and rank > 0
    if rank < lowest:
        message = f"{'Officer' if officer else 'Enlisted'} ranks count from {lowest}."
        fix = set_rank(stint, bool(officer), lowest)
    elif (needed := terms_to_reach(as_officer, rank)) > stint.most:
        highest = stint.most - terms_to_reach(as_officer, 0)
        message = (
            f"Rank {rank} takes at least {counted(needed, 'term')}, at one promotion a term;"
            f" {counted(stint.most, 'term')} can give rank {highest}."
        )
        fix = set_rank(stint, as_officer, highest)
    else:
        stint.fewest = max(stint.fewest, needed)
        return
    stint.rank_at_fault = True
    case.findings.error("rank", f"{stint.pointer}/rank", message, fix)


def check_commissions(case: Case) -> None:
    """An officer who completed no term had a school's commission; a commission makes an officer."""
    used = False
    for stint in case.stints:
        entry, occupation = stint.entry, stint.occupation
        officer = entry.get("officer")
        if stint.rank_at_fault:
            continue
        if not stint.most and (officer or entry.get("rank")):
            routes = [
                route
                for route in case.routes
                if (occupation in route.commissions if occupation else route.commissions)
            ]
            if routes and not used:
                case.routes, used = routes, True
                continue
            stint.rank_at_fault = True
            message = (
                "Position is rolled only in a term that is survived, and no school's commission"
                " can account for this one."
            )
            schools = [] if used else (s for route in case.routes for s in route.schools)
            origins = (school.origin_of_throws for school in schools)
            fix = set_rank(stint, False, 0)
            doubt(case.findings, "rank", stint.pointer, message, fix, origins)
        elif officer is False and occupation and len(case.stints) == 1:
            if routes := [route for route in case.routes if occupation not in route.commissions]:
                case.routes = routes
                continue
            message = f"These schools commission a graduate who enters {occupation.name}."
            origins = (school.origin_of_throws for school in case.routes[0].schools)
            fix = set_rank(stint, True, max(entry.get("rank", 1), 1))
            doubt(case.findings, "rank", f"{stint.pointer}/officer", message, fix, origins)
