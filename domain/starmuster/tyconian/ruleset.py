"""Tyconian as the rest of the service sees it."""

from collections.abc import Callable, Mapping
from typing import Any, ClassVar

from starmuster.core.ruleset import Evaluation, Ruleset
from starmuster.core.stream import Stream
from starmuster.tyconian.content.model import TyconianContent
from starmuster.tyconian.content.throws import TWO_DICE
from starmuster.tyconian.evaluate.character import evaluate
from starmuster.tyconian.evaluate.play import saves_due
from starmuster.tyconian.generate.generator import maker_for
from starmuster.tyconian.schemas.build import TyconianBuild
from starmuster.tyconian.schemas.events import TyconianEvent
from starmuster.tyconian.schemas.options import TyconianOptions
from starmuster.tyconian.schemas.request import TyconianRequest
from starmuster.tyconian.schemas.sheet import TyconianSheet


class Tyconian(
    Ruleset[TyconianContent, TyconianOptions, TyconianBuild, TyconianSheet, TyconianRequest]
):
    id = "tyconian"
    title = "Tyconian"
    description = "A lifepath: six races, schools, twelve occupations, mustering out and aging."
    credits = (
        "The procedure is that of the Tyconian Empire house rules for MegaTraveller. Their tables"
        " are lost: most throws are the parent game's, and the other tables are ours. Unofficial."
    )
    revision = 1

    content_type = TyconianContent
    options_type = TyconianOptions
    build_type = TyconianBuild
    sheet_type = TyconianSheet
    request_type = TyconianRequest
    event_type = TyconianEvent

    rolled_fields = ("steps", "paper")
    ordered_fields = ("steps",)
    paper_field = "paper"

    example_request: ClassVar[Mapping[str, Any]] = {
        "seed": "k3x9",
        "role": "pilot",
        "occupation": "Navy",
        "terms": 4,
    }
    example_build: ClassVar[Mapping[str, Any]] = {
        "name": "Ila Norr",
        "race": "Human",
        "steps": [
            {
                "step": "attributes",
                "scores": {"Str": 6, "Dex": 7, "End": 5, "Int": 11, "Edu": 9, "Soc": 7, "Psi": 6},
            },
            {"step": "background", "awards": ["ATV", "ATV", "Handgun", "Handgun", "Brawling"]},
            {"step": "enlist", "occupation": "Merchant", "acceptance": 8},
            {
                "step": "term",
                "survival": 7,
                "position": 6,
                "promotion": 4,
                "special_duty": 3,
                "awards": ["Vacc Suit", "Dex"],
                "reenlistment": 8,
            },
            {
                "step": "term",
                "survival": 9,
                "promotion": 10,
                "special_duty": 7,
                "awards": ["Vacc Suit", "Handgun", "Trader"],
                "reenlistment": 5,
            },
            {
                "step": "muster_out",
                "rolls": [{"table": "cash", "roll": 2}, {"table": "cash", "roll": 3}],
            },
        ],
    }

    def evaluate(
        self, build: TyconianBuild, content: TyconianContent, options: TyconianOptions
    ) -> Evaluation[TyconianSheet]:
        return evaluate(build, content, options)

    def generator(
        self, request: TyconianRequest, content: TyconianContent, options: TyconianOptions
    ) -> Callable[[str], tuple[TyconianBuild, TyconianSheet]]:
        return maker_for(request, content, options)

    def roll_event(
        self,
        event: Any,
        build: TyconianBuild,
        content: TyconianContent,
        options: TyconianOptions,
        stream: Stream,
    ) -> Any:
        if event["event"] != "years" or event.get("aging"):
            return event
        due = saves_due(evaluate(build, content, options).sheet, event["years"], content)
        rolls = [{name: TWO_DICE.roll(stream) for name in band.saves} for _, band in due]
        return event | {"aging": rolls} if rolls else event

    def csv_columns(self, sheet: TyconianSheet) -> dict[str, str | int]:
        careers, education = sheet.get("careers", []), sheet.get("education", [])
        graduated = (each for each in education if each.get("graduated"))
        return {
            "upp": sheet.get("upp", ""),
            "education": "; ".join(each.get("degree", each["school"]) for each in graduated),
            "occupations": "; ".join(career["occupation"] for career in careers),
            "terms": sum(career.get("terms", 0) for career in careers),
            "title": careers[-1].get("title", "") if careers else "",
            "cash": sheet.get("cash", ""),
            "pension": sheet.get("pension", ""),
            "benefits": "; ".join(sheet.get("benefits", [])),
            "service_record": sheet.get("service_record", ""),
        }

    def skill_label(self, skill: Mapping[str, Any]) -> str:
        return f"{skill['name']}-{skill['level']}"

    def spelling(self, field: str, name: str, content: TyconianContent) -> str:
        kind = {"rolled_attributes": "attributes", "maximums": "attributes", "damage": "attributes"}
        kind |= {"includes": "skills", "careers": "occupations", "education": "schools"}
        return super().spelling(kind.get(field, field), name, content)


RULESET = Tyconian()
