"""Checks a build: replays its life or checks its paper, buys its gear, then applies play."""

from typing import cast

from starmuster.core.belongings import Belongings
from starmuster.core.costs import CostBreakdown
from starmuster.core.document import copy_persona
from starmuster.core.findings import Findings, add, remove, replace
from starmuster.core.ruleset import Evaluation
from starmuster.core.text import near_names
from starmuster.tyconian.content.entries import Race
from starmuster.tyconian.content.model import TyconianContent
from starmuster.tyconian.evaluate.play import Play
from starmuster.tyconian.evaluate.replay.replay import Replay
from starmuster.tyconian.evaluate.replay.step_order import STEPS
from starmuster.tyconian.evaluate.sheet import sheet_of
from starmuster.tyconian.rules.life import Life
from starmuster.tyconian.rules.lifepath import live
from starmuster.tyconian.rules.source import Step
from starmuster.tyconian.schemas.bounds import MAX_STEPS
from starmuster.tyconian.schemas.build import TyconianBuild
from starmuster.tyconian.schemas.options import TyconianOptions
from starmuster.tyconian.schemas.sheet import TyconianSheet


def evaluate(
    build: TyconianBuild, content: TyconianContent, options: TyconianOptions
) -> Evaluation[TyconianSheet]:
    findings = Findings(content.rules)
    if "paper" in build and not build.get("steps"):
        sheet = _from_paper(build, content, options, findings)
        breakdown = CostBreakdown({"years": 0, "awards": 0})
    else:
        sheet, breakdown = _from_steps(build, content, options, findings)
    if "gear" in build or "play" in build:
        belongings = _belongings(sheet, build, content, findings)
        if "play" in build:
            Play(sheet, belongings, content, breakdown, findings).apply(build["play"])
        sheet["gear"] = belongings.gear()
        if belongings.credits is not None:
            sheet["cash"] = belongings.credits
    return Evaluation(sheet, breakdown, findings)


def race_of(build: TyconianBuild, content: TyconianContent, findings: Findings) -> Race:
    usual = content.races.entries[0]
    if "race" not in build:
        return usual
    if race := content.races.find(build["race"]):
        return race
    near = near_names(build["race"], content.races.by_name, 1)
    race = content.races[near[0]] if near else usual
    message = content.races.unknown(build["race"], "race")
    findings.error("unknown_name", "/build/race", message, [replace("/build/race", race.name)])
    return race


def _from_paper(
    build: TyconianBuild, content: TyconianContent, options: TyconianOptions, findings: Findings
) -> TyconianSheet:
    from starmuster.tyconian.evaluate.sheet_check.check import (
        sheet_from_paper,  # Most callers never need it.
    )

    paper = build["paper"]
    if "race" in build and "race" not in paper:
        paper = paper | {"race": race_of(build, content, findings).name}
    sheet = sheet_from_paper(paper, content, options, findings).copy()
    if "name" in build:
        sheet["name"] = build["name"]
    copy_persona(build, sheet, content.roles)
    return sheet


def _from_steps(
    build: TyconianBuild, content: TyconianContent, options: TyconianOptions, findings: Findings
) -> tuple[TyconianSheet, CostBreakdown]:
    if "paper" in build:
        message = "A build holds steps or a paper sheet, not both; the steps were checked."
        findings.error("life_order", "/build/paper", message, [remove("/build/paper")])
    life = Life(race_of(build, content, findings), content, options)
    steps = cast(list[Step], build.get("steps", []))
    replay = Replay(life, steps, findings)
    unfinished: list[TyconianSheet] = []
    replay.on_end = lambda: unfinished.append(sheet_of(life, build))
    live(life, replay)
    replay.finish()
    if not unfinished:
        return sheet_of(life, build), replay.breakdown
    _report_unfinished(steps, replay.assumed.steps, findings)
    return unfinished[0], replay.breakdown


def _report_unfinished(steps: list[Step], rest: list[Step], findings: Findings) -> None:
    message = f"The life is not finished: its next step is {rest[0]['step']}."
    if not steps:
        findings.error("unfinished_life", "/build", message, [add(STEPS, rest)])
    elif len(steps) + len(rest) > MAX_STEPS:
        findings.error("unfinished_life", STEPS, message)
    else:
        fix = [add(f"{STEPS}/{index}", step) for index, step in enumerate(rest, len(steps))]
        findings.error("unfinished_life", STEPS, message, fix)


def _belongings(
    sheet: TyconianSheet, build: TyconianBuild, content: TyconianContent, findings: Findings
) -> Belongings:
    """What the character owns as play begins."""
    belongings = Belongings(content.gear, findings, sheet.get("cash"))
    for held in sheet["gear"]:
        quantity = max(held.get("quantity", 1), 0)
        belongings.apply({"event": "gear", "name": held.get("name", ""), "quantity": quantity}, "")
    price = belongings.stock(build.get("gear", []))
    if belongings.credits is None or not price:
        return belongings
    if price > belongings.credits:
        message = f"The gear costs {price} credits, and mustering out gave {belongings.credits}."
        cuts = _gear_to_cut(build, price - belongings.credits, content)
        fix = [remove(f"/build/gear/{index}") for index in cuts]
        findings.error("belongings", "/build/gear", message, fix)
    belongings.credits -= price
    return belongings


def _gear_to_cut(build: TyconianBuild, excess: int, content: TyconianContent) -> list[int]:
    """Few and cheap entries whose price covers the excess, last index first."""
    prices = sorted(
        (Belongings(content.gear, Findings(content.rules), None).stock([item]), index)
        for index, item in enumerate(build["gear"])
    )
    cuts = []
    while excess > 0 and prices:
        price, index = next((each for each in prices if each[0] >= excess), prices[-1])
        prices.remove((price, index))
        cuts.append(index)
        excess -= price
    return sorted(cuts, reverse=True)
