"""The lifepath one choice at a time, with no state on the server."""

from copy import deepcopy

from starmuster.core.action import Action
from starmuster.core.errors import FieldError, InvalidInput
from starmuster.core.findings import Findings
from starmuster.core.stream import fresh_seed
from starmuster.tyconian.content.model import TyconianRulebook
from starmuster.tyconian.evaluate.character import evaluate_character
from starmuster.tyconian.evaluate.creation import race_of, set_steps, steps_of
from starmuster.tyconian.evaluate.sheet import sheet_of
from starmuster.tyconian.generate.stepping.choices import race_choice
from starmuster.tyconian.generate.stepping.player import PausedError, Player
from starmuster.tyconian.generate.stepping.throw_log import LoggedReplay
from starmuster.tyconian.rules.life import Life
from starmuster.tyconian.rules.lifepath import live
from starmuster.tyconian.schemas.bounds import MAX_STEPS
from starmuster.tyconian.schemas.step import TyconianStepAnswer, TyconianStepRequest
from starmuster.tyconian.solve.sheets import least_shortfall


def run(book: TyconianRulebook, request: TyconianStepRequest) -> TyconianStepAnswer:
    """Takes a life from one choice to the next."""
    content, options = book.content, book.options_for(request)
    seed, choice = request.get("seed") or fresh_seed(), request.get("choice")
    build, findings = deepcopy(request.get("build", {})), Findings(content.rules)
    if "paper" in build:
        raise InvalidInput.at("/build/paper", "A sheet with no history has no next step.")
    steps = steps_of(build)
    needs_race = "race" not in build and not steps
    if needs_race and choice is not None:
        build["race"] = content.races.require(choice, "race", "/choice").name
        needs_race, choice = False, None
    life = Life(race_of(build, content, findings), content, options)
    player = Player(life, len(steps), seed, choice, request.get("dice"))
    offer = race_choice(content) if needs_race else None
    replay = LoggedReplay(life, steps, findings, player)
    if not needs_race:
        try:
            live(life, replay)
            replay.finish()
        except PausedError as paused:
            offer = paused.choice
        except InvalidInput:
            _refuse_errors(findings)  # An error in the build is the likelier cause.
            raise
        set_steps(build, steps + player.steps)
    _refuse_errors(findings)
    player.check_nothing_is_left()
    if len(steps) + len(player.steps) > MAX_STEPS:
        raise InvalidInput.at("/build/steps", f"A life may hold {MAX_STEPS} steps.")
    sheet = (
        sheet_of(life, build)
        if offer
        else evaluate_character(build, content, options, least_shortfall).sheet
    )
    return {
        "seed": seed,
        "build": build,
        "sheet": sheet,
        "throws": replay.throws,
        "next": offer,
        "findings": findings.items,
    }


def _refuse_errors(findings: Findings) -> None:
    errors: list[FieldError] = [
        {"pointer": finding["pointer"], "detail": finding["message"]}
        for finding in findings.items
        if finding["severity"] == "error"
    ]
    if errors:
        raise InvalidInput.of(errors)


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
    run=run,
)
