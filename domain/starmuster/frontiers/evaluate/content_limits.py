"""The checks of content that need the rules. They run once its own checks hold."""

from starmuster.core.content_checks import Faults, fault
from starmuster.core.shapes import MAX_NUMBER
from starmuster.frontiers.content.entries import HIGHEST_SCORE, LOWEST_SCORE
from starmuster.frontiers.content.model import FrontiersContent
from starmuster.frontiers.rules import aging, starting_scores


def check_content_limits(content: FrontiersContent) -> Faults:
    """No roll may give a score outside the range, and no age a raise that a build cannot hold."""
    yearly_loss = max([1, *aging.score_losses(1, content).values()])
    most_years = (MAX_NUMBER - HIGHEST_SCORE) // yearly_loss
    for index, race in enumerate(content.races):
        lowest, highest = starting_scores.score_range(race, content)
        if lowest < LOWEST_SCORE or highest > HIGHEST_SCORE:
            detail = f"Starting scores would run from {lowest} to {highest}, outside 1 to 100."
            yield fault(f"/races/{index}/modifiers", detail)
        if not 0 <= race.lifespan - race.prime_age <= most_years:
            detail = f"The lifespan must lie 0 to {most_years} years past prime age."
            yield fault(f"/races/{index}/lifespan", detail)
