"""A character in Alpha Dawn's terms, which are all that the virtual tabletops' sheets know."""

from typing import Literal

from starmuster.frontiers.content import FrontiersContent
from starmuster.frontiers.sheet import FrontiersSheet

Area = Literal["military", "technological", "biosocial"]

TOP_LEVEL = 6

_AREAS: dict[str, Area] = {"Enforcer": "military", "TechEx": "technological"}


def area_of(sheet: FrontiersSheet, content: FrontiersContent) -> Area | None:
    """The nearest of the three old PSAs, by the profession or else the first PSA's."""
    professions = [psa.profession for psa in map(content.psas.find, sheet["psas"]) if psa]
    if not professions:
        return None
    return _AREAS.get(sheet.get("profession", professions[0]), "biosocial")


def skills_from(old_skill: str, content: FrontiersContent) -> list[str]:
    """What an Alpha Dawn skill converts to; nothing, if a pack has removed it."""
    conversion = content.conversions.find(old_skill)
    if conversion is None:
        return []
    members = content.members[content.suites[conversion.suite]] if conversion.suite else ()
    return [*members, *(content.skills[name].name for name in conversion.skills)]
