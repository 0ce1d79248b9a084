"""A sheet with no history: could any dice and choices have produced it?

Each check gives the life the benefit of every doubt, so a sheet that the lifepath can produce is
never faulted. An error never rests on a number or a table of ours.
"""

from typing import Any, cast

from starmuster.core.findings import Findings, replace
from starmuster.core.text import listed
from starmuster.tyconian.content.model import TyconianContent
from starmuster.tyconian.content.throws import ATTRIBUTES
from starmuster.tyconian.evaluate.sheet_check.age_and_pension import check_age, check_pension
from starmuster.tyconian.evaluate.sheet_check.careers import check_commissions, read_careers
from starmuster.tyconian.evaluate.sheet_check.education import read_education
from starmuster.tyconian.evaluate.sheet_check.facts import PAPER, Case
from starmuster.tyconian.evaluate.sheet_check.possessions import (
    read_belongings,
    read_benefits,
    read_titles,
)
from starmuster.tyconian.evaluate.sheet_check.possible_life import check_life
from starmuster.tyconian.evaluate.sheet_check.ranks import check_ladder
from starmuster.tyconian.evaluate.sheet_check.scores import read_scores
from starmuster.tyconian.evaluate.sheet_check.skills import note_skills_owed, read_skills
from starmuster.tyconian.schemas.build import Paper
from starmuster.tyconian.schemas.options import TyconianOptions
from starmuster.tyconian.schemas.sheet import TyconianSheet


def sheet_from_paper(
    paper: Paper, content: TyconianContent, options: TyconianOptions, findings: Findings
) -> TyconianSheet:
    """The sheet at the end of creation, in catalog spelling. Findings point under /build/paper.

    What the paper lacks stays absent; an unknown name or race is "". The paper's `gear` is held
    as it stands, already paid for. Play changes the answer's top level and its dicts of scores
    only after copying them.
    """
    sheet: dict[str, Any] = {"name": "", **paper, "gear": []}
    sheet.pop("upp", None)
    case = Case(paper, content, options, findings, sheet)
    case.race = case.look_up(content.races, paper.get("race", ""), "race", f"{PAPER}/race")
    sheet["race"] = case.race.name if case.race else ""
    read_scores(case)
    _read_fate(case)
    read_skills(case)
    read_education(case)
    read_careers(case)
    read_titles(case)
    read_belongings(case)
    check_commissions(case)
    check_age(case)
    check_pension(case)
    for stint in case.stints:
        check_ladder(case, stint)
    read_benefits(case)
    check_life(case)
    note_skills_owed(case)
    _note_unchecked(case)
    return cast(TyconianSheet, sheet)


def _read_fate(case: Case) -> None:
    paper = case.paper
    spent = [name for name, score in case.scores.items() if not score]
    case.sheet["alive"] = paper.get("alive", not spent)
    case.played = bool(paper.get("damage") or "condition" in paper or not case.sheet["alive"])
    if spent and case.sheet["alive"]:
        pointer = f"{PAPER}/alive"
        message = f"{spent[0]} is 0, at which a character dies of old age."
        case.findings.error("age", pointer, message, [replace(pointer, False)])


def _note_unchecked(case: Case) -> None:
    paper, stints = case.paper, case.stints
    unknown = [
        *([] if case.race else ["race"]),
        *(name for name in ATTRIBUTES if name not in case.scores),
        *(name for name in ("rolled_attributes", "age", "cash", "pension") if name not in paper),
        *(name for name in ("benefits", "careers") if name not in paper),
        *([] if case.routes_known else ["education"]),
        *([] if case.skills_known else ["skills in full"]),
    ]
    for field in ("occupation", "terms", "rank") if paper.get("careers") else ():
        if any(stint.entry.get(field, "") == "" for stint in stints):
            unknown.append(f"each career's {field}")
    message = (
        "With no history, the dice, the order of events and the gear could not be checked;"
        " the luckiest life was assumed."
    )
    if unknown:
        message += f" The sheet does not give {listed(unknown, 'or')}: whatever fits was assumed."
    case.findings.note("no_history", PAPER, message)
