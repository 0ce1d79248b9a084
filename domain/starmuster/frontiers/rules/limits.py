"""The range of an age, a score and a level."""

from starmuster.core.arithmetic import within
from starmuster.frontiers.content.entries import HIGHEST_SCORE, LOWEST_SCORE, Race
from starmuster.frontiers.content.model import FrontiersContent


def nearest_age(age: int, race: Race) -> int:
    """A character starts between the race's prime age and its lifespan."""
    return within(age, race.prime_age, race.lifespan)


def nearest_score(score: int) -> int:
    """A final score or racial ability lies from 1 to 100."""
    return within(score, LOWEST_SCORE, HIGHEST_SCORE)


def room_to_raise(score: int) -> int:
    """The points by which a score can still rise; negative if it is too high already."""
    return HIGHEST_SCORE - score


def nearest_level(level: int, content: FrontiersContent) -> int:
    """A skill or suite has a level from 0 to the last one that has a price."""
    return within(level, 0, content.top_level)
