"""The lifepath one choice at a time, with no state on the server."""

from starmuster.core.rulebook import AnyRulebook
from starmuster.core.ruleset import Action
from starmuster.tyconian.generate.stepping.advance import advance
from starmuster.tyconian.schemas.step import TyconianStepAnswer, TyconianStepRequest


def _run(book: AnyRulebook, request: TyconianStepRequest) -> TyconianStepAnswer:
    return advance(request, book.content, book.options_for(request))


ACTION = Action(
    name="step",
    summary="Play a life one choice at a time",
    description=(
        "Send the build so far and a `choice`. The answer holds the longer build, its sheet, how"
        " each throw went, and the next choice with the exact odds of each option. With the same"
        " `seed`, asking again gives the same roll; send `dice` to roll your own."
    ),
    request_type=TyconianStepRequest,
    answer_type=TyconianStepAnswer,
    example={"seed": "k3x9", "build": {"name": "Ila Norr"}, "choice": "Human"},
    run=_run,
)
