"""Checks creation, then applies each event in play."""

from starmuster.core.belongings import Belongings
from starmuster.core.findings import Findings
from starmuster.core.ruleset import Evaluation
from starmuster.starfarer.content.model import StarfarerContent
from starmuster.starfarer.evaluate.body import check_age, check_essence, check_karma, stock_gear
from starmuster.starfarer.evaluate.budget import check_budget
from starmuster.starfarer.evaluate.creation import Creation
from starmuster.starfarer.evaluate.play import Life
from starmuster.starfarer.evaluate.reading import read_character
from starmuster.starfarer.evaluate.sheet import sheet_of
from starmuster.starfarer.evaluate.templates import check_templates
from starmuster.starfarer.evaluate.traits import price_attributes, price_skills, price_traits
from starmuster.starfarer.rules.budgets import StarfarerBreakdown
from starmuster.starfarer.rules.character import Character
from starmuster.starfarer.rules.templates import Grants, grants_of
from starmuster.starfarer.schemas.build import StarfarerBuild
from starmuster.starfarer.schemas.options import StarfarerOptions
from starmuster.starfarer.schemas.sheet import StarfarerSheet

_NO_GRANTS = Grants()


def evaluate(
    build: StarfarerBuild, content: StarfarerContent, options: StarfarerOptions
) -> Evaluation[StarfarerSheet]:
    findings = Findings(content.rules)
    return judge(build, read_character(build, content, options, findings), findings)


def judge(
    build: StarfarerBuild, character: Character, findings: Findings
) -> Evaluation[StarfarerSheet]:
    """For a character that was read from the build, or written to it. Play changes it."""
    grants = grants_of(character) if character.templates else _NO_GRANTS
    breakdown = StarfarerBreakdown({**character.bases(), "flaws": character.flaw_cap})
    creation = Creation(build, character, grants, breakdown, findings)
    effects = character.effects()

    price_attributes(creation)
    price_skills(creation)
    price_traits(creation)
    check_templates(creation)
    check_essence(creation, effects)
    karma = check_karma(creation, effects)
    check_budget(creation)
    age = check_age(creation, effects)
    belongings = Belongings(character.content.gear, findings, None)
    stock_gear(creation, belongings, effects)
    if character.shadowed:
        creation.clear_copies()

    life = Life(character, breakdown, findings, belongings, effects, karma)
    for index, event in enumerate(build.get("play", ())):
        life.apply(event, f"/build/play/{index}")
    return Evaluation(sheet_of(build, life, grants, age), breakdown, findings)
