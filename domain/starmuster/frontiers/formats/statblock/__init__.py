"""Reads a Frontiers or Alpha Dawn stat block into a build, with its figures as claims."""

from starmuster.core.rulebook import AnyRulebook
from starmuster.formats.importing import Reading
from starmuster.frontiers.formats.statblock.building import FrontiersImporter

EXAMPLE = """\
Ketrik, Vrusk
STR/STA 40/40 PS +2
DEX/RS 60/50 IM +5
INT/LOG 55/55 Ranged 30
PER/LDR 45/45 Melee 30
Special Abilities: Comprehension 15%
Skills: (Technological PSA) Technician 1, Beam Weapons 1
"""


def read(text: str, book: AnyRulebook) -> Reading:
    return FrontiersImporter(book).reading(text)
