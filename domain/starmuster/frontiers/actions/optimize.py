"""The `optimize` route: the cheapest build that reaches a list of skill levels."""

from starmuster.core.action import Action
from starmuster.core.contract import Contract
from starmuster.core.errors import InvalidInput
from starmuster.core.optimized import Optimized, optimized, optimized_shape
from starmuster.frontiers.content.entries import ATTRIBUTES
from starmuster.frontiers.content.indexes import SkillLevel
from starmuster.frontiers.content.model import FrontiersContent, FrontiersRulebook
from starmuster.frontiers.evaluate.character import character_state
from starmuster.frontiers.evaluate.state import Character
from starmuster.frontiers.schemas.build import FrontiersBuild
from starmuster.frontiers.schemas.optimize import MAX_TARGETS, FrontiersOptimizeRequest
from starmuster.frontiers.schemas.options import FrontiersOptions
from starmuster.frontiers.schemas.sheet import FrontiersSheet
from starmuster.frontiers.solve.nearest_scores import nearest_scores
from starmuster.frontiers.solve.optimize import optimize


def action(contract: Contract) -> Action[FrontiersRulebook]:
    return Action(
        name="optimize",
        summary="Find the cheapest build that reaches some skill levels",
        description=(
            "Chooses PSAs, suites, advantages and the levels that BP pays for, so that the build "
            "spends the fewest points in all. If the budget cannot reach the targets, the answer "
            f"is the build that comes nearest, with its shortfall. It takes up to {MAX_TARGETS} "
            "targets."
        ),
        request_type=FrontiersOptimizeRequest,
        answer_type=optimized_shape(contract),
        example={
            "targets": [
                {"skill": "Medical: Wounds I", "level": 2},
                {"skill": "Weapons: Beam Pistol", "level": 3},
                {"skill": "Language: Vrusk", "level": 2},
            ]
        },
        run=run,
    )


def run(
    book: FrontiersRulebook, request: FrontiersOptimizeRequest
) -> Optimized[FrontiersBuild, FrontiersSheet, FrontiersOptions]:
    options = book.options_for(request)
    character = _with_every_score(request.get("build", {}), book.content, options)
    before = sum(character.spent.values())
    best = optimize(character, _skill_levels(request, character))
    answer = optimized(
        book, best.build, options, before, best.total, best.shortfall, exact=best.exact
    )
    if language := best.lowered_language:
        answer["message"] += f" It gives up some of {language}; to keep it, make it a target."
    return answer


def _with_every_score(
    build: FrontiersBuild, content: FrontiersContent, options: FrontiersOptions
) -> Character:
    """Scores that the build leaves out are an average roll's."""
    character = character_state(build, content, options)
    given = character.abilities.given
    if len(given) == len(ATTRIBUTES):
        return character
    nearest = nearest_scores(given, character.race, content)
    added = {name: score for name, score in nearest.items() if name not in given}
    whole: FrontiersBuild = {**build, "attributes": build.get("attributes", {}) | added}
    return character_state(whole, content, options)


def _skill_levels(request: FrontiersOptimizeRequest, character: Character) -> list[SkillLevel]:
    content, levels = character.content, []
    for index, target in enumerate(request["targets"]):
        if target["level"] > content.top_level:
            detail = f"The top level is {content.top_level}."
            raise InvalidInput.at(f"/targets/{index}/level", detail)
        ref = content.skill_index.find(target["skill"], target.get("subject"), character.race)
        levels.append(SkillLevel(ref, target["level"]))
    return levels
