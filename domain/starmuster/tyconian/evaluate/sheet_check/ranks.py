"""Checks rank and title against an occupation's own ladders."""

from starmuster.core.findings import Patch, remove
from starmuster.core.text import counted, name_key, suggestion
from starmuster.tyconian.content.entries import Occupation, terms_to_reach
from starmuster.tyconian.content.model import TyconianContent
from starmuster.tyconian.evaluate.sheet_check.careers import set_rank
from starmuster.tyconian.evaluate.sheet_check.facts import Case, Stint, doubt

# By (officer, rank), from lowest to highest: the title, and its key for matching.
Rungs = dict[tuple[bool, int], tuple[str, str]]


def check_ladder(case: Case, stint: Stint) -> None:
    """Also narrows the ranks that the career can have reached."""
    entry, occupation = stint.entry, stint.occupation
    if stint.rank_at_fault:
        return
    officer, rank = entry.get("officer"), entry.get("rank")
    if not occupation:
        stint.officer_rank = 0 if officer is False else stint.officer_rank if rank is None else rank
        return

    def fault(field: str, message: str, fix: Patch) -> None:
        place = f"{stint.pointer}/{field}"
        doubt(case.findings, "rank", place, message, fix, [occupation.origin])

    rungs = _rungs(case.content, occupation)
    fitting = [r for r in rungs if officer in (None, r[0]) and rank in (None, r[1])]
    if not fitting:
        top = max(r for r in rungs if officer or not r[0] or officer is None)
        if officer and not top[0]:
            fault("officer", f"{occupation.name} has no officers.", set_rank(stint, False, 0))
        else:
            message = f"{occupation.name} has no such rank; the highest is {top[1]}."
            fault("rank", message, set_rank(stint, *top))
        return
    field = "rank" if rank is not None else "officer"
    if title := entry.get("title", "").strip():
        key = name_key(title)
        if titled := [r for r in fitting if rungs[r][1] == key]:
            fitting, field = titled, "title"
            entry["title"] = rungs[titled[0]][0]
        else:
            fault("title", *_wrong_title(stint, title, rungs, fitting))
    reachable = [r for r in fitting if terms_to_reach(*r) <= stint.most]
    if not reachable:
        needed = counted(min(terms_to_reach(*r) for r in fitting), "term")
        lower = max(r for r in rungs if r <= fitting[0] and terms_to_reach(*r) <= stint.most)
        message = f"That {field} takes at least {needed} in {occupation.name}."
        fault(field, message, set_rank(stint, *lower))
        return
    stint.officer_rank = max((r for is_officer, r in reachable if is_officer), default=0)
    # An officer may have spent the terms that their own promotions leave on the enlisted ladder.
    stint.enlisted_rank = max(
        stint.most - terms_to_reach(True, r) if is_officer else r for is_officer, r in reachable
    )


def _wrong_title(
    stint: Stint, title: str, rungs: Rungs, fitting: list[tuple[bool, int]]
) -> tuple[str, Patch]:
    name = stint.entry["occupation"]
    if len(fitting) == 1 and (right := rungs[fitting[0]][0]):
        message = f"That rank in {name} has the title {right}, not {title[:40]!r}."
        return message, set_rank(stint, *fitting[0])
    hint = suggestion(title, filter(None, (rungs[rung][0] for rung in fitting)))
    message = f"{title[:40]!r} is not a title for that career in {name}.{hint}"
    return message, [remove(f"{stint.pointer}/title")]


def _rungs(content: TyconianContent, occupation: Occupation) -> Rungs:
    key = ("rungs", occupation)
    if key not in content.derived:
        commissioned = any(
            (school.commissions or school.carries_commission)
            and content.occupations[school.opens or ""] is occupation
            for school in content.schools
        )
        reached = [(False, 0), *([(True, 1)] if occupation.position or commissioned else [])]
        if occupation.promotion:
            reached = [
                (officer, rank)
                for officer, first in reached
                for rank in range(first, occupation.top_rank(officer) + 1)
            ]
        titles = {rung: occupation.title(*rung) or "" for rung in reached}
        content.derived[key] = {rung: (title, name_key(title)) for rung, title in titles.items()}
    rungs: Rungs = content.derived[key]
    return rungs
