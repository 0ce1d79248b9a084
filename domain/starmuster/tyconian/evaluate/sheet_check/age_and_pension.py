"""Age and pension against terms and schools."""

from starmuster.core.findings import replace
from starmuster.core.text import counted
from starmuster.tyconian.evaluate.sheet_check.facts import AFTER_PLAY, PAPER, Case, Stint, doubt
from starmuster.tyconian.evaluate.sheet_check.scores import may_have_died_in_creation
from starmuster.tyconian.schemas.bounds import MAX_AGE

AGE, PENSION = f"{PAPER}/age", f"{PAPER}/pension"


def years_listed(case: Case) -> int:
    """The age that the terms and mishaps which must have been served come to."""
    procedure = case.content.procedure
    return procedure.starting_age + sum(
        stint.fewest * procedure.term_years + (procedure.mishap_years if stint.mishap else 0)
        for stint in case.stints
    )


def check_age(case: Case) -> None:
    """Also narrows the terms of each career, and the routes through school, to what fits."""
    if "age" not in case.paper:
        return
    age, procedure = case.paper["age"], case.content.procedure
    unschooled = _ages_after_service(case)
    ages = 0
    for years in {route.years for route in case.routes}:
        ages |= unschooled << years
    least, youngest = _lowest(unschooled), _lowest(ages)
    if age < least:
        terms = counted(sum(stint.fewest for stint in case.stints), "completed term")
        message = (
            f"Age {age} is too young. Life starts at {procedure.starting_age}, a term takes"
            f" {procedure.term_years} years and one cut short {procedure.mishap_years}:"
            f" with {terms}, the least is {least}."
        )
        case.findings.error("age", AGE, message, [replace(AGE, youngest)])
        return
    if age < youngest:
        message = f"Age {age} is too young for this schooling and service; the least is {youngest}."
        _fault_age(case, message, youngest)
        return
    case.age = min(age, max(MAX_AGE, ages.bit_length()))
    if not ages >> age & 1:
        _explain_by_play(case, age, (ages & ((2 << case.age) - 1)).bit_length() - 1)
    spare = case.age - years_listed(case)
    case.routes = [route for route in case.routes if route.years <= spare]
    for stint in case.stints:
        stint.most = min(stint.most, stint.fewest + spare // procedure.term_years)


def _lowest(ages: int) -> int:
    return (ages & -ages).bit_length() - 1


def _ages_after_service(case: Case) -> int:
    """Every age at which creation could end with no schooling, as the set bits of a number."""
    procedure = case.content.procedure
    ages = 1 << procedure.starting_age
    for stint in case.stints:
        following = ages if stint.optional else 0
        for terms in range(stint.fewest, stint.most + 1):
            served = ages << terms * procedure.term_years
            if terms and not stint.mishap:
                following |= served
            if stint.mishap is not False:
                following |= served << procedure.mishap_years
        ages = following
    return ages


def _explain_by_play(case: Case, age: int, nearest: int) -> None:
    message = f"Creation cannot end at {age} with these terms and schools; it could at {nearest}."
    if age > MAX_AGE:
        fix = [replace(AGE, nearest)]
        case.findings.error("age", AGE, f"An age may be at most {MAX_AGE}.", fix, "project")
    elif case.played:
        case.findings.note("age", AGE, f"{message} The rest are taken as years in play.")
    else:
        _fault_age(case, message + AFTER_PLAY, nearest)


def _fault_age(case: Case, message: str, nearest: int) -> None:
    """An error if the sheet says which schools took its years, unless their length is our guess."""
    fix = [replace(AGE, nearest)]
    origins = [school.origin_of_throws for route in case.routes for school in route.schools]
    if case.routes_known and "project" not in origins:
        case.findings.error("age", AGE, message, fix, origins[0] if origins else "")
    else:
        doubt(case.findings, "age", AGE, message, fix, origins)


def check_pension(case: Case) -> None:
    """Also narrows the terms of each career to what the pension allows."""
    if "pension" not in case.paper:
        return
    claimed, stints = case.paper["pension"], case.stints
    pension, unpaid = case.content.mustering.pension, may_have_died_in_creation(case)
    spare = sum(stint.most - stint.fewest for stint in stints)
    if case.age is not None:
        spare = min(spare, (case.age - years_listed(case)) // case.content.procedure.term_years)
    # By total pension, the fewest terms that it takes beyond those that were surely served.
    totals = {0: 0}
    for stint in stints:
        paid = {pension(n): n - stint.fewest for n in reversed(_terms_within(case, stint, claimed))}
        following: dict[int, int] = {}
        for amount, terms in (paid | {0: 0} if unpaid else paid).items():
            for total, before in totals.items():
                if total + amount <= claimed and before + terms <= spare:
                    least = following.get(total + amount, spare)
                    following[total + amount] = min(least, before + terms)
        totals = following
    due = sum(pension(stint.fewest) for stint in stints)
    if claimed not in totals:
        _refuse_pension(case, claimed, max(due, *totals, 0), exact=not spare)
    elif claimed < due:
        if case.sheet["alive"]:
            message = f"Cr{due:,} a year is due, unless the character died before mustering out."
            case.findings.note("pension", PENSION, message)
    elif not unpaid:
        for stint in stints:
            stint.most = _terms_within(case, stint, claimed)[-1]


def _terms_within(case: Case, stint: Stint, claimed: int) -> range:
    pension, most = case.content.mustering.pension, stint.fewest - 1
    while most < stint.most and pension(most + 1) <= claimed:
        most += 1
    return range(stint.fewest, most + 1)


def _refuse_pension(case: Case, claimed: int, nearest: int, *, exact: bool) -> None:
    table = case.content.mustering
    message = (
        f"The pension is Cr{table.pension_per_term:,} for each term of a career of"
        f" {table.pension_terms} or more. This life {'gives' if exact else 'could give'}"
        f" Cr{nearest:,}, not Cr{claimed:,}."
    )
    case.findings.error("pension", PENSION, message, [replace(PENSION, nearest)], table.origin)
