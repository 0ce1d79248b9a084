"""Looks for a race and a route through school that explain a sheet, and reports the nearest."""

from starmuster.core.findings import Findings, remove
from starmuster.tyconian.content.entries import Race
from starmuster.tyconian.evaluate.sheet_check.attribute_history import (
    Growth,
    check_growth,
    check_traits,
)
from starmuster.tyconian.evaluate.sheet_check.facts import PAPER, Case, Route, doubt
from starmuster.tyconian.evaluate.sheet_check.shortfalls import Reporter
from starmuster.tyconian.evaluate.sheet_check.skills import check_skill_limit
from starmuster.tyconian.evaluate.sheet_check.social_standing import check_standing
from starmuster.tyconian.solve.offers import youthful_best
from starmuster.tyconian.solve.sheets import ServiceOffers, Shortfall, least_shortfall


def check_life(case: Case) -> None:
    nearest: tuple[tuple[int, int], Race, Growth, Shortfall | None, Findings] | None = None
    # Races that leave the same gains to explain get the same answer.
    shortfalls: dict[object, Shortfall | None] = {}
    service: ServiceOffers = {}
    for race in [case.race] if case.race else case.content.races:
        findings = Findings(case.content.rules)
        growth = check_growth(case, race, findings)
        check_standing(case, race, growth, findings)
        check_traits(case, race, findings)
        check_skill_limit(case, growth.best, findings)
        routes = _routes_open(case, growth, findings)
        errors = sum(finding["severity"] == "error" for finding in findings.items)
        if nearest and errors > nearest[0][0]:
            continue
        key = (
            *growth.gains.items(),
            *growth.best.values(),
            growth.rolled["Edu"],
            growth.rolled["Soc"],
            tuple(map(id, routes)),
        )
        if key not in shortfalls:
            shortfalls[key] = least_shortfall(case, growth, routes, service)
        shortfall = shortfalls[key]
        distance = errors, len(findings.items) + (shortfall.size if shortfall else 0)
        if distance == (0, 0):
            return
        if not nearest or distance < nearest[0]:
            nearest = distance, race, growth, shortfall, findings
    if nearest:
        _, race, growth, shortfall, findings = nearest
        if shortfall:
            Reporter(case, race, growth, shortfall, findings).report()
        for finding in findings.items:
            if not case.race and race.name in finding["message"]:
                finding["message"] += " No other race fits the sheet better."
        case.findings.items += findings.items


def _routes_open(case: Case, growth: Growth, findings: Findings) -> list[Route]:
    """Those whose schools would have taken these scores; all, with a finding, if none would."""
    if not any(route.needs for route in case.routes):
        return case.routes
    best = youthful_best(case.content, growth)
    if routes := [r for r in case.routes if all(best[name] >= n for _, name, n in r.needs)]:
        return routes
    school, name, least = next(need for need in case.routes[0].needs if best[need[1]] < need[2])
    message = f"{school.name} needs {name} {least}, and it was at most {best[name]} at that age."
    pointer, fix = PAPER, None
    for index, entry in enumerate(case.sheet.get("education", ())):
        if entry["school"] == school.name:
            pointer = f"{PAPER}/education/{index}"
            fix = [remove(pointer)]
    doubt(findings, "education", pointer, message, fix, [school.origin_of_throws])
    return case.routes
