"""The cheapest legal build that reaches some skill levels."""

from typing import Annotated, Any, NotRequired

from pydantic import Field

from starmuster.core.contract import contract_of
from starmuster.core.errors import InvalidInput
from starmuster.core.rulebook import AnyRulebook
from starmuster.core.ruleset import Action
from starmuster.core.shapes import Number, Shape, about, reshape
from starmuster.starfarer.build import StarfarerBuild
from starmuster.starfarer.optimizing.cheapest import raise_cheaply
from starmuster.starfarer.optimizing.goals import StarfarerTarget, goals_of
from starmuster.starfarer.optimizing.start import complete, starting_character
from starmuster.starfarer.options import StarfarerOptions, allowed_orders
from starmuster.starfarer.ruleset import RULESET
from starmuster.starfarer.writing import written

MAX_TARGETS = 30


class StarfarerOptimizeRequest(Shape):
    """Nothing in `build` is lowered, and its priorities, if it states them, are kept."""

    targets: Annotated[list[StarfarerTarget], Field(min_length=1, max_length=MAX_TARGETS)]
    build: NotRequired[Annotated[StarfarerBuild, about("A build to add to.")]]
    proficiency_level: NotRequired[Annotated[Number, about("In place of the build's.")]]
    options: NotRequired[StarfarerOptions]


class Optimized(Shape):
    """The cheapest build that the pools pay for or, if there is none, the one nearest to it."""

    affordable: bool
    shortfall: Annotated[int, about("The CP that the pools lack; 0 if they are enough.")]
    cost: Annotated[int, about("The CP that this adds to the build that was sent.")]
    message: str
    build: StarfarerBuild
    quote: Any


def _points(spent: dict[str, int]) -> int:
    """Buying back an attribute costs the flaw points that it gave."""
    return spent["attributes"] + spent["skills"] + spent["advantages"] - spent["flaws"]


def _run(book: AnyRulebook, request: StarfarerOptimizeRequest) -> Optimized:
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
    build, cost = written(character, start), _points(character.spending()) - before
    message = f"The targets take {cost} CP."
    if lacking:
        message += (
            f" The pools at proficiency level {character.proficiency} are {lacking} CP short."
        )
    quote = book.quote_of({"build": build, "options": options})
    if quote["verdict"] == "illegal" and not lacking:
        message += " The build that was sent breaks other rules; the quote's findings say which."
    return {
        "affordable": not lacking,
        "shortfall": lacking,
        "cost": cost,
        "message": message,
        "build": build,
        "quote": quote,
    }


ACTION = Action(
    name="optimize",
    summary="Find the cheapest build that reaches some skill levels",
    description=(
        "Weighs skill against specialization, the limiting traits that must rise and the order "
        "of priorities. It adds no flaws and sells nothing back. If the pools cannot pay, "
        f"`shortfall` says by how much. It takes up to {MAX_TARGETS} targets."
    ),
    request_type=StarfarerOptimizeRequest,
    answer_type=reshape(Optimized, "StarfarerOptimized", quote=contract_of(RULESET).quote),
    example={
        "targets": [
            {"skill": "Unarmed Combat", "specialization": "Judo", "level": 7},
            {"skill": "Astrogation", "level": 5},
        ]
    },
    run=_run,
)
