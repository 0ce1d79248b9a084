"""The cheapest legal build that reaches some skill levels."""

from typing import Annotated, Any, NotRequired

from pydantic import Field

from starmuster.core.errors import InvalidInput
from starmuster.core.optimized import Optimized, optimized, optimized_shape
from starmuster.core.rulebook import AnyRulebook
from starmuster.core.ruleset import Action
from starmuster.core.shapes import Number, Shape, about
from starmuster.starfarer.evaluate.writing import written
from starmuster.starfarer.ruleset import RULESET
from starmuster.starfarer.schemas.build import StarfarerBuild
from starmuster.starfarer.schemas.options import StarfarerOptions, allowed_orders
from starmuster.starfarer.solve.goals import StarfarerTarget, goals_of
from starmuster.starfarer.solve.optimize import complete, starting_character
from starmuster.starfarer.solve.search import raise_cheaply

MAX_TARGETS = 30


class StarfarerOptimizeRequest(Shape):
    """Nothing in `build` is lowered, and its priorities, if it states them, are kept."""

    targets: Annotated[list[StarfarerTarget], Field(min_length=1, max_length=MAX_TARGETS)]
    build: NotRequired[Annotated[StarfarerBuild, about("A build to add to.")]]
    proficiency_level: NotRequired[Annotated[Number, about("In place of the build's.")]]
    options: NotRequired[StarfarerOptions]


def _points(spent: dict[str, int]) -> int:
    """Buying back an attribute costs the flaw points that it gave."""
    return spent["attributes"] + spent["skills"] + spent["advantages"] - spent["flaws"]


def _run(
    book: AnyRulebook, request: StarfarerOptimizeRequest
) -> Optimized[StarfarerBuild, Any, Any]:
    options, start = book.options_for(request), request.get("build", StarfarerBuild())
    if "proficiency_level" in request:
        book.content.prices.require_proficiency(request["proficiency_level"])
        start = {**start, "proficiency_level": request["proficiency_level"]}
    if any(event["event"] in ("spend", "bank") for event in start.get("play", ())):
        detail = "This prices creation, and the build has already spent experience in play."
        raise InvalidInput.at("/build/play", detail)
    character = starting_character(start, book.content, options)
    before = _points(character.spending())
    goals = goals_of(character, request["targets"])
    complete(character, goals)
    orders = (character.order,) if "priorities" in start else allowed_orders(options)
    lacking = raise_cheaply(character, goals, orders)
    build = written(character, start)
    return optimized(book, build, options, before, _points(character.spending()), lacking)


ACTION = Action(
    name="optimize",
    summary="Find the cheapest build that reaches some skill levels",
    description=(
        "Weighs skill against specialization, the limiting traits that must rise and the order "
        "of priorities. It adds no flaws and sells nothing back. If the pools cannot pay, "
        f"`shortfall` says by how much. It takes up to {MAX_TARGETS} targets."
    ),
    request_type=StarfarerOptimizeRequest,
    answer_type=optimized_shape(RULESET),
    example={
        "targets": [
            {"skill": "Unarmed Combat", "specialization": "Judo", "level": 7},
            {"skill": "Astrogation", "level": 5},
        ]
    },
    run=_run,
)
