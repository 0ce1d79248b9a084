"""Reads and prices the levels that a build starts with."""

from drifters.content.model import DriftersContent
from drifters.rules import limits, prices
from drifters.schemas.build import DriftersBuild
from starmuster.core.costs import Charge, CostBreakdown
from starmuster.core.cuts import Cuttable, cut_patch
from starmuster.core.errors import pointer_to
from starmuster.core.findings import Findings, remove, replace


def read_levels(
    build: DriftersBuild, content: DriftersContent, breakdown: CostBreakdown, findings: Findings
) -> dict[str, int]:
    """The level of every attribute and skill, by its name in the catalog."""
    levels: dict[str, int] = {}
    for field, noun, given in (
        ("attributes", "attribute", build.get("attributes", {})),
        ("skills", "skill", build.get("skills", {})),
    ):
        catalog = content.catalogs[field]
        for name, level in given.items():
            entry, pointer = catalog.find(name), pointer_to("build", field, name)
            if entry is None:
                message = catalog.unknown(name, noun)
                findings.error("unknown_name", pointer, message, [remove(pointer)])
            elif entry.name in levels:
                message = f"{entry.name} is listed twice."
                findings.error("duplicate", pointer, message, [remove(pointer)])
            else:
                levels[entry.name] = level
                cost = prices.level_cost(entry.name, level, content)
                breakdown.charge("points", cost, pointer, entry.name, level)
    return {
        entry.name: levels.get(entry.name, 0) for entry in (*content.attributes, *content.skills)
    }


def check_creation(
    levels: dict[str, int], content: DriftersContent, breakdown: CostBreakdown, findings: Findings
) -> None:
    for charge in breakdown.charges:
        if charge.trait in content.skills.by_name:
            attribute, least = limits.attribute_needed(charge.trait, levels[charge.trait], content)
            if levels[attribute] < least:
                message = f"{charge.trait} {charge.level} needs {attribute} {least}."
                findings.error("skill_limit", charge.pointer, message)
    over = -breakdown.pools()["points"]["remaining"]
    if over > 0:
        entries = [_cuttable(charge, levels[charge.trait], content) for charge in breakdown.charges]
        skills = [entry for entry in entries if entry.label in content.skills.by_name]
        fix = cut_patch(over, skills, [entry for entry in entries if entry not in skills])
        findings.error("overspent", "/build", f"The build is {over} over its points.", fix)


def _cuttable(charge: Charge, level: int, content: DriftersContent) -> Cuttable:
    return Cuttable(
        charge.trait,
        level,
        lambda steps: charge.cost - prices.level_cost(charge.trait, level - steps, content),
        lambda steps: [replace(charge.pointer, level - steps)],
    )
