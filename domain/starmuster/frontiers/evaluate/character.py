"""Evaluates a build: creation first, and then each event in play."""

from starmuster.core.ruleset import Evaluation
from starmuster.frontiers.content.model import FrontiersContent
from starmuster.frontiers.evaluate.budget_checks import note_unspent
from starmuster.frontiers.evaluate.creation import check_creation
from starmuster.frontiers.evaluate.play import check_play
from starmuster.frontiers.evaluate.review import Review
from starmuster.frontiers.evaluate.sheet import sheet_of
from starmuster.frontiers.evaluate.state import Character
from starmuster.frontiers.schemas.build import FrontiersBuild
from starmuster.frontiers.schemas.options import FrontiersOptions
from starmuster.frontiers.schemas.sheet import FrontiersSheet


def evaluate_character(
    build: FrontiersBuild, content: FrontiersContent, options: FrontiersOptions
) -> Evaluation[FrontiersSheet]:
    """The build's sheet, prices and findings. The build is never changed."""
    character = check_character(build, content, options)
    return Evaluation(sheet_of(character), character.review.breakdown, character.review.findings)


def check_character(
    build: FrontiersBuild,
    content: FrontiersContent,
    options: FrontiersOptions,
    *,
    unfinished: bool = False,
) -> Character:
    """Runs every check and gives the character's whole state.

    An `unfinished` build is not faulted for scores that it has yet to roll, and gets no cuts.
    """
    character = check_creation(Review(build, content, options, unfinished=unfinished))
    check_play(character)
    note_unspent(character)
    return character
