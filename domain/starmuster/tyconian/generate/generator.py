"""Turns a request into what makes a character from any seed."""

from collections.abc import Callable
from copy import deepcopy
from typing import Any, cast

from starmuster.core.errors import Unsatisfiable
from starmuster.core.stream import Stream
from starmuster.core.text import name_key
from starmuster.tyconian.content.entries import Race
from starmuster.tyconian.content.model import TyconianContent
from starmuster.tyconian.evaluate.character import evaluate
from starmuster.tyconian.evaluate.sheet import sheet_of
from starmuster.tyconian.generate.roles import Habits, habits_of
from starmuster.tyconian.generate.rolled import Lived, Rolled
from starmuster.tyconian.rules.life import Life
from starmuster.tyconian.rules.lifepath import live
from starmuster.tyconian.schemas.build import TyconianBuild
from starmuster.tyconian.schemas.options import TyconianOptions
from starmuster.tyconian.schemas.request import TyconianRequest
from starmuster.tyconian.schemas.sheet import TyconianSheet

_FREE_OF_THE_DICE = frozenset(("seed", "name", "race", "role", "gender", "options"))


def maker_for(
    request: TyconianRequest, content: TyconianContent, options: TyconianOptions
) -> Callable[[str], tuple[TyconianBuild, TyconianSheet]]:
    base = request.get("base", {})
    given = _identity(request, base, content) if request else {}
    habits = habits_of(content)
    role = content.roles.find(given["role"]) if "role" in given else None
    roles = [habits[role.name]] if role else list(habits.values())
    races = [content.races[given["race"]]] if "race" in given else _weighted_races(content)

    def live_freely(stream: Stream) -> Lived:
        life = Life(stream.pick(races), content, options)
        source = Rolled(life, stream, roles)
        live(life, source)
        return life, source.steps, source.habits

    live_a_life: Callable[[Stream], Lived] = live_freely
    if not _FREE_OF_THE_DICE.issuperset(request):
        # Most requests never need the planner, so start-up does not pay for it.
        from starmuster.tyconian.generate.constrained import Constrained

        constrained = Constrained(request, content, options, races, roles)
        if not constrained.prove():
            raise constrained.clash()
        live_a_life = constrained.live

    kept = {field: value for field, value in base.items() if field in ("gear", "play")}

    def make(seed: str) -> tuple[TyconianBuild, TyconianSheet]:
        steps: Any
        life, steps, habits = live_a_life(Stream(seed))
        build = _person(life.race, habits, given, content, Stream(seed, "names"))
        build["steps"] = steps
        if kept:
            build.update(cast(TyconianBuild, deepcopy(kept)))
            return build, evaluate(build, content, options).sheet
        sheet = sheet_of(life, build)
        habits.kits.equip(build, sheet, life.skills)
        return build, sheet

    return make


def _weighted_races(content: TyconianContent) -> list[Race]:
    if Race not in content.derived:
        content.derived[Race] = [race for race in content.races for _ in range(race.frequency)]
    races: list[Race] = content.derived[Race]
    return races


def _identity(
    request: TyconianRequest, base: TyconianBuild, content: TyconianContent
) -> dict[str, str]:
    """The name, race, role, gender and description that the request or its base settles."""
    asked = {k: str(v) for k, v in request.items() if k in ("name", "race", "role", "gender")}
    if "race" in asked:
        asked["race"] = content.races.require(asked["race"], "race", "/race").name
    if "role" in asked:
        asked["role"] = content.roles.require(asked["role"], "role", "/role").name
    if not base:
        return asked
    kept = {k: v for k, v in base.items() if isinstance(v, str)}
    if "race" in kept:
        kept["race"] = content.races.require(kept["race"], "race", "/base/race").name
    elif base.get("steps"):
        asked.setdefault("race", content.races.entries[0].name)
    if "role" in kept and (role := content.roles.find(kept["role"])):
        kept["role"] = role.name
    for field, value in asked.items():
        if name_key(kept.get(field, value)) != name_key(value):
            detail = f"The {field} is {value} in the request and {kept[field]} in its base."
            raise Unsatisfiable(detail, f"/{field}", f"/base/{field}")
    return asked | kept


def _person(
    race: Race, habits: Habits, given: dict[str, str], content: TyconianContent, stream: Stream
) -> TyconianBuild:
    style = content.name_styles[race.name_style]
    gender = given.get("gender") or style.draw_gender(stream)
    build: TyconianBuild = {
        "name": given.get("name") or style.draw_name(stream, gender and gender.strip().lower()),
        "race": race.name,
        "role": given.get("role") or habits.role.name,
    }
    if gender:
        build["gender"] = gender
    if "description" in given:
        build["description"] = given["description"]
    else:
        build["description"] = style.draw_description(stream, content.manners)
    return build
