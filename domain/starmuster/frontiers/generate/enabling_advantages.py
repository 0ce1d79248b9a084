"""Advantages that can bring a request within reach, where rolls and years cannot."""

from starmuster.frontiers.schemas.build import FrontiersQuality
from starmuster.frontiers.schemas.options import FrontiersOptions
from starmuster.frontiers.solve.constraints import Demands
from starmuster.frontiers.solve.targets import second_languages

Aids = tuple[FrontiersQuality, ...]


def aids_for(demands: Demands, options: FrontiersOptions) -> list[Aids]:
    """Each set worth trying, the empty one first."""
    content, base = demands.content, demands.base
    find, race = content.skill_index.find, demands.races[0]
    targets = [(find(name, None, race), level) for name, level in demands.skills.items()]
    targets += [
        (find(skill["name"], skill.get("subject"), race), skill["level"])
        for skill in base.get("skills", ())
    ]
    cultures: list[Aids] = [()]
    # A second language only saves BP, of which there is no lack unless the GM sets a cap.
    if options["max_disadvantage_points"] is not None:
        cultures += [(aid,) for aid in second_languages(targets, content)]
    connections: list[Aids] = [()]
    wider = next((a for a in content.advantages if a.points and a.contacts_percent > 100), None)
    if wider and base.get("contacts"):
        connections.append((FrontiersQuality(name=wider.name),))
    return [(*connection, *culture) for connection in connections for culture in cultures]
