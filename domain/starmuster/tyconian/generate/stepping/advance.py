"""Takes a life from one choice to the next."""

from copy import deepcopy
from typing import Any, cast

from starmuster.core.errors import FieldError, InvalidInput
from starmuster.core.findings import Findings
from starmuster.core.stream import fresh_seed
from starmuster.tyconian.content.model import TyconianContent
from starmuster.tyconian.evaluate.character import evaluate, race_of
from starmuster.tyconian.evaluate.sheet import sheet_of
from starmuster.tyconian.generate.stepping.choices import race_choice
from starmuster.tyconian.generate.stepping.player import PausedError, Player
from starmuster.tyconian.generate.stepping.throw_log import LoggedReplay
from starmuster.tyconian.rules.life import Life
from starmuster.tyconian.rules.lifepath import live
from starmuster.tyconian.rules.source import Step
from starmuster.tyconian.schemas.bounds import MAX_STEPS
from starmuster.tyconian.schemas.options import TyconianOptions
from starmuster.tyconian.schemas.step import TyconianStepAnswer, TyconianStepRequest


def advance(
    request: TyconianStepRequest, content: TyconianContent, options: TyconianOptions
) -> TyconianStepAnswer:
    seed, choice = request.get("seed") or fresh_seed(), request.get("choice")
    build, findings = deepcopy(request.get("build", {})), Findings(content.rules)
    if "paper" in build:
        raise InvalidInput.at("/build/paper", "A sheet with no history has no next step.")
    steps = cast(list[Step], build.get("steps", []))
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
            _refuse_faults(findings)  # A fault in the build is the likelier cause.
            raise
        build["steps"] = cast(Any, steps + player.steps)
    _refuse_faults(findings)
    player.check_nothing_is_left()
    if len(steps) + len(player.steps) > MAX_STEPS:
        raise InvalidInput.at("/build/steps", f"A life may hold {MAX_STEPS} steps.")
    sheet = sheet_of(life, build) if offer else evaluate(build, content, options).sheet
    return {
        "seed": seed,
        "build": build,
        "sheet": sheet,
        "throws": replay.throws,
        "next": offer,
        "findings": findings.items,
    }


def _refuse_faults(findings: Findings) -> None:
    errors: list[FieldError] = [
        {"pointer": finding["pointer"], "detail": finding["message"]}
        for finding in findings.items
        if finding["severity"] == "error"
    ]
    if errors:
        raise InvalidInput.of(errors)
