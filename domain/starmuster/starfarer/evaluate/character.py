"""Evaluates a build: checks and prices its creation, then applies each event in play."""

from starmuster.core import effort
from starmuster.core.findings import Findings
from starmuster.core.ruleset import Evaluation
from starmuster.starfarer.content.model import StarfarerContent
from starmuster.starfarer.evaluate.budget_checks import check_budget
from starmuster.starfarer.evaluate.creation import Creation, OrderSearch, StarfarerBreakdown
from starmuster.starfarer.evaluate.duplicates import drop_duplicates_in_fixes
from starmuster.starfarer.evaluate.play import Play
from starmuster.starfarer.evaluate.read_build import read_character
from starmuster.starfarer.evaluate.sheet import sheet_of
from starmuster.starfarer.evaluate.skill_checks import check_skills
from starmuster.starfarer.evaluate.starting_value_checks import (
    check_age,
    check_essence,
    check_gear,
    check_karma,
)
from starmuster.starfarer.evaluate.template_checks import check_templates
from starmuster.starfarer.evaluate.trait_checks import check_attributes, check_traits
from starmuster.starfarer.rules import budgets, modifiers, templates
from starmuster.starfarer.rules.character import Character
from starmuster.starfarer.schemas.build import StarfarerBuild
from starmuster.starfarer.schemas.options import StarfarerOptions
from starmuster.starfarer.schemas.sheet import StarfarerSheet

_STEPS_PER_ENTRY = 4


def evaluate_character(
    build: StarfarerBuild,
    content: StarfarerContent,
    options: StarfarerOptions,
    best_order: OrderSearch,
) -> Evaluation[StarfarerSheet]:
    """The sheet, the prices and the findings of a build."""
    findings = Findings(content.rules)
    character = read_character(build, content, options, findings)
    return evaluate_already_read(build, character, findings, best_order)


def evaluate_already_read(
    build: StarfarerBuild, character: Character, findings: Findings, best_order: OrderSearch
) -> Evaluation[StarfarerSheet]:
    """Evaluates a character that was read from the build, or written to it. Play changes it."""
    effort.spend(_STEPS_PER_ENTRY * character.entry_count)
    flaw_cap = budgets.flaw_cap(character.content.prices, character.proficiency)
    breakdown = StarfarerBreakdown({**budgets.bases_of(character), "flaws": flaw_cap})
    grants, effects = templates.grants_of(character), modifiers.effects_on(character)
    creation = Creation(build, character, grants, effects, breakdown, findings, best_order)

    check_attributes(creation)
    check_skills(creation)
    check_traits(creation)
    check_templates(creation)
    check_essence(creation)
    karma = check_karma(creation)
    check_budget(creation)
    age = check_age(creation)
    belongings = check_gear(creation)
    if character.duplicates:
        drop_duplicates_in_fixes(character, findings)

    play = Play(creation, belongings, karma)
    play.run(build.get("play", ()))
    return Evaluation(sheet_of(creation, play, age), breakdown, findings)
