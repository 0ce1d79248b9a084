"""Reads a Starfarer stat block into a build, with its figures as claims."""

from starmuster.core.rulebook import AnyRulebook
from starmuster.formats.importing import Reading
from starmuster.starfarer.formats.statblock.building import StarfarerImporter

EXAMPLE = """\
Marit Oyelaran, Human, Age 24
STR 4 END 5 AGL 6 DEX 6 RES 4 WIL 5 PER 5 CHM 4 ESS 4
Initiative 9, Resilience 9, Karma 3/8
Skills: Unarmed Combat 5 (Judo 2), Weapon: Ranged (Projectile Pistol) 4, Stealth 4
Perks: Contacts 2
Flaws: Enemy 1 (a dock boss)
"""


def read(text: str, book: AnyRulebook) -> Reading:
    return StarfarerImporter(book).reading(text)
