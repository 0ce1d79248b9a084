"""Advantages that can bring a request within reach, where rolls and years cannot."""

from starmuster.frontiers.schemas.build import FrontiersQuality
from starmuster.frontiers.schemas.options import FrontiersOptions
from starmuster.frontiers.solve import advantages
from starmuster.frontiers.solve.constraints import Constraints

Advantages = tuple[FrontiersQuality, ...]


def enabling_advantages(constraints: Constraints, options: FrontiersOptions) -> list[Advantages]:
    """Each set worth trying, the empty one first: for more contacts, and for a second language."""
    content, race = constraints.content, constraints.races[0]
    languages: list[Advantages] = [()]
    # A second language only saves BP, of which there is no lack unless the GM sets a cap.
    if options["max_disadvantage_points"] is not None:
        levels = constraints.skill_levels(race) + constraints.base_skill_levels(race)
        useful = advantages.second_languages(levels, content)
        languages += [(language,) for language in useful[: advantages.MAX_SECOND_LANGUAGES]]
    connections: list[Advantages] = [()]
    wider = next((a for a in content.advantages if a.points and a.contacts_percent > 100), None)
    if wider and constraints.base.get("contacts"):
        connections.append((FrontiersQuality(name=wider.name),))
    return [(*connection, *language) for connection in connections for language in languages]
