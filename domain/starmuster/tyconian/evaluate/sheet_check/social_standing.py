"""Soc against the careers that can raise and lower it."""

from starmuster.core.findings import Findings, remove, replace
from starmuster.tyconian.content.entries import Nobility, Race
from starmuster.tyconian.evaluate.sheet_check.attribute_history import Growth
from starmuster.tyconian.evaluate.sheet_check.facts import Case, Stint, candidates, doubt
from starmuster.tyconian.evaluate.sheet_check.scores import place_of, set_score
from starmuster.tyconian.solve.offers import raised_in_youth


def check_standing(case: Case, race: Race, growth: Growth, findings: Findings) -> None:
    """Finishes Soc's figures in `growth`."""
    content, stints = case.content, case.stints
    sure_loss = sum(stint.occupation.soc_loss for stint in stints if stint.occupation)
    most_lost = growth.aging.get("Soc", 0)
    most_lost += sum(max(each.soc_loss for each in candidates(s, content)) for s in stints)
    for stint in stints:
        if stint.occupation and (nobility := stint.occupation.nobility):
            _check_noble(case, stint, nobility, growth, most_lost, findings)
    score = case.scores.get("Soc")
    if not score:
        return
    growth.best["Soc"] = score + most_lost
    rolled, common = growth.rolled["Soc"], content.procedure.common_soc_maximum
    kept, least = max(rolled - sure_loss, 1), max(growth.lowest["Soc"] - most_lost, 1)
    origins = (each.origin for stint in stints for each in candidates(stint, content))
    growth.gains.pop("Soc", None)
    if score < least:
        message = (
            f"Soc {score} is too low. This {race.name} rolled at least {growth.lowest['Soc']},"
            f" and these careers take {most_lost or 'none'} of it."
        )
        fix = set_score(case, "Soc", least)
        doubt(findings, "social_standing", place_of(case, "Soc"), message, fix, origins)
    elif score > max(kept, common) and not any(
        each.nobility for stint in stints for each in candidates(stint, content)
    ):
        message = f"Soc {score} is too high. Only a Noble's rises past {common}"
        pointer, fix = place_of(case, "Soc"), set_score(case, "Soc", max(kept, common))
        if score > rolled:
            message += f", and this {race.name} rolled at most {rolled}."
            findings.error("social_standing", pointer, message, fix)
        else:
            message += f", and these careers take {sure_loss} from a roll of at most {rolled}."
            doubt(findings, "social_standing", pointer, message, fix, origins)
    elif score > kept:
        growth.gains["Soc"] = score - kept


def _check_noble(
    case: Case, stint: Stint, nobility: Nobility, growth: Growth, most_lost: int, findings: Findings
) -> None:
    entry, needed, score = stint.entry, nobility.entry_soc, case.scores.get("Soc")
    name, alone = entry["occupation"], len(case.stints) == 1
    if alone and growth.rolled["Soc"] < needed and "Soc" not in raised_in_youth(case.content):
        message = f"{name} needs Soc {needed}, and nothing before a first occupation raises it."
        pointer, fix = stint.pointer, [remove(stint.pointer)]
        if "Soc" in case.rolled:
            pointer = place_of(case, "Soc", "rolled_attributes")
            fix = [replace(pointer, needed)]
        schools = (school.origin for route in case.routes for school in route.schools)
        doubt(findings, "noble_entry", pointer, message, fix, schools)
    if score is None:
        return
    rule, message = "noble_entry", f"{name} needs Soc {needed}"
    if score >= needed and entry.get("officer") and not stint.rank_at_fault:
        rank = min(entry.get("rank", 1), stint.officer_rank)
        needed = max(needed, nobility.position_soc) + (rank - 1) * nobility.promotion_soc
        needed = min(needed, case.content.procedure.attribute_maximum)
        rule, message = "social_standing", f"Officer rank {rank} in {name} brings Soc {needed}"
    if score < needed - most_lost:
        message += f" or more; the sheet has {score}."
        pointer, fix = place_of(case, "Soc"), set_score(case, "Soc", needed - most_lost)
        others = (
            each for s in case.stints if s is not stint for each in candidates(s, case.content)
        )
        # With a second career, it is our tables that say how much of the Soc it could take.
        origins = [each.origin for each in others] or ["ruling" if rule != "noble_entry" else ""]
        doubt(findings, rule, pointer, message, fix, origins)
