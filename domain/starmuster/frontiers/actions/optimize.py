"""The cheapest build that reaches a list of skill levels."""

from typing import TYPE_CHECKING, Annotated, Any, NotRequired

from starmuster.core.errors import InvalidInput
from starmuster.core.optimized import Optimized, optimized, optimized_shape
from starmuster.core.ruleset import Action
from starmuster.core.shapes import Count, Name, Shape, about
from starmuster.frontiers.content.entries import ATTRIBUTES
from starmuster.frontiers.content.model import FrontiersContent
from starmuster.frontiers.evaluate.character import examine
from starmuster.frontiers.evaluate.state import Character
from starmuster.frontiers.rules.scores import nearest_rollable
from starmuster.frontiers.ruleset import RULESET
from starmuster.frontiers.schemas.build import FrontiersBuild
from starmuster.frontiers.schemas.options import FrontiersOptions
from starmuster.frontiers.solve.optimize import Targets, plan_advancement, plan_creation
from starmuster.frontiers.solve.targets import MAX_TARGETS

if TYPE_CHECKING:
    from starmuster.core.rulebook import AnyRulebook


class FrontiersTarget(Shape):
    """A skill and the least level that it must reach. Level 0 asks that it be known."""

    skill: Name
    subject: NotRequired[Name]
    level: Count


class FrontiersOptimizeRequest(Shape):
    """Skill levels to reach, from nothing or from a build to add to."""

    targets: Annotated[
        list[FrontiersTarget], about("The levels.", min_length=1, max_length=MAX_TARGETS)
    ]
    build: NotRequired[
        Annotated[FrontiersBuild, about("Kept whole. If it has `play`, the plan is more events.")]
    ]
    options: NotRequired[FrontiersOptions]


def _targets(request: FrontiersOptimizeRequest, character: Character) -> Targets:
    content, found = character.content, []
    for index, target in enumerate(request["targets"]):
        if target["level"] > content.top_level:
            detail = f"The top level is {content.top_level}."
            raise InvalidInput.at(f"/targets/{index}/level", detail)
        ref = content.skill_index.find(target["skill"], target.get("subject"), character.race)
        found.append((ref, target["level"]))
    return found


def _with_scores(
    build: FrontiersBuild, content: FrontiersContent, options: FrontiersOptions
) -> Character:
    """Scores that the build leaves out are an average roll's."""
    character = examine(build, content, options, unfinished=True)
    given = character.given("attributes")
    if len(given) == len(ATTRIBUTES):
        return character
    nearest = nearest_rollable(given, character.race, content)
    added = {name: score for name, score in nearest.items() if name not in given}
    whole: FrontiersBuild = {**build, "attributes": build.get("attributes", {}) | added}
    return examine(whole, content, options, unfinished=True)


def _optimize(
    book: "AnyRulebook", request: FrontiersOptimizeRequest
) -> Optimized[FrontiersBuild, Any, Any]:
    options = book.options_for(request)
    character = _with_scores(request.get("build", {}), book.content, options)
    plan_for = plan_advancement if character.build.get("play") else plan_creation
    before = sum(character.breakdown.spent().values())
    build, total, shortfall, lowered = plan_for(character, _targets(request, character))
    answer = optimized(book, build, options, before, total, shortfall)
    if lowered:
        answer["message"] += f" It gives up some of {lowered}; to keep it, make it a target."
    return answer


ACTION = Action(
    name="optimize",
    summary="Find the cheapest build that reaches some skill levels",
    description=(
        "Chooses PSAs, suites, advantages and the levels that BP pays for, so that the build "
        "spends the fewest points in all. If the budget cannot reach the targets, the answer is "
        f"the build that comes nearest, with its shortfall. It takes up to {MAX_TARGETS} targets."
    ),
    request_type=FrontiersOptimizeRequest,
    answer_type=optimized_shape(RULESET),
    example={
        "targets": [
            {"skill": "Medical: Wounds I", "level": 2},
            {"skill": "Weapons: Beam Pistol", "level": 3},
            {"skill": "Language: Vrusk", "level": 2},
        ]
    },
    run=_optimize,
)
