"""Checks and prices a build: creation in a fixed order, then each event in play."""

from starmuster.core.ruleset import Evaluation
from starmuster.frontiers.content.model import FrontiersContent
from starmuster.frontiers.evaluate.abilities import check_abilities, check_race_and_age
from starmuster.frontiers.evaluate.belongings import check_contacts, check_gear
from starmuster.frontiers.evaluate.budgets import check_budgets, note_unspent
from starmuster.frontiers.evaluate.play import apply_play
from starmuster.frontiers.evaluate.qualities import check_qualities
from starmuster.frontiers.evaluate.sheet import sheet_of
from starmuster.frontiers.evaluate.state import Character
from starmuster.frontiers.evaluate.training import check_training
from starmuster.frontiers.schemas.build import FrontiersBuild
from starmuster.frontiers.schemas.options import FrontiersOptions
from starmuster.frontiers.schemas.sheet import FrontiersSheet


def examine(
    build: FrontiersBuild,
    content: FrontiersContent,
    options: FrontiersOptions,
    *,
    unfinished: bool = False,
) -> Character:
    """The working state at the end, for what needs more than the sheet.

    An `unfinished` build is not faulted for scores that it has yet to roll.
    """
    character = Character(build, content, options, unfinished)
    check_race_and_age(character)
    check_abilities(character)
    check_qualities(character)
    check_training(character)
    check_budgets(character)
    check_contacts(character)
    check_gear(character)
    apply_play(character)
    note_unspent(character)
    return character


def evaluate(
    build: FrontiersBuild, content: FrontiersContent, options: FrontiersOptions
) -> Evaluation[FrontiersSheet]:
    character = examine(build, content, options)
    return Evaluation(sheet_of(character), character.breakdown, character.findings)
