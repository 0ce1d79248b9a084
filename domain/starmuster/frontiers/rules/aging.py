"""What each year over prime age takes from a character, and what it gives."""

from starmuster.frontiers.content.entries import PHYSICAL, Race
from starmuster.frontiers.content.model import FrontiersContent
from starmuster.frontiers.rules import limits


def years_past_prime(age: int, race: Race) -> int:
    """The years that count: those from the race's prime age up to its lifespan."""
    return limits.nearest_age(age, race) - race.prime_age


def score_losses(years: int, content: FrontiersContent) -> dict[str, int]:
    """The points lost, by score: each year lowers STR, STA, DEX and RS alike."""
    return dict.fromkeys(PHYSICAL, years * content.aging.loss)


def xp_for_years(years: int, content: FrontiersContent) -> int:
    """The XP that age gives. Unlike earned XP, they do not count towards Edge."""
    return years * content.aging.xp
