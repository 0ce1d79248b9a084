"""The cheapest additions to a build that reach a list of skill levels."""

from collections.abc import Iterator, Sequence
from copy import deepcopy
from typing import NamedTuple

from starmuster.core.arithmetic import Points, tidy
from starmuster.core.errors import Unsatisfiable
from starmuster.frontiers.content.entries import HIGHEST_SCORE, Psa
from starmuster.frontiers.content.indexes import SkillRef
from starmuster.frontiers.evaluate.character import examine
from starmuster.frontiers.evaluate.state import Character
from starmuster.frontiers.rules.prices import (
    Training,
    logic_raises,
    own_skill_points,
    profession_of,
)
from starmuster.frontiers.schemas.build import FrontiersBuild
from starmuster.frontiers.schemas.events import FrontiersRaiseSkillEvent
from starmuster.frontiers.solve.search import Offer, Planner
from starmuster.frontiers.solve.targets import (
    MAX_PLANNED_BP,
    aptitude_in,
    second_languages,
    skill_entry,
    wants_of,
)

Targets = Sequence[tuple[SkillRef, int]]


class Plan(NamedTuple):
    """`total` is the points spent in all; `shortfall` is how many more the budget would need."""

    build: FrontiersBuild
    total: Points
    shortfall: Points
    # A free skill that the plan leaves lower than it was.
    lowered: str | None = None


class _Choice(NamedTuple):
    shortfall: Points
    total: Points
    psas: tuple[Psa, ...]
    logic_raise: int
    offer: Offer


def _cheapest(choices: Iterator[_Choice]) -> _Choice:
    best = min(choices, key=lambda c: (c.shortfall, c.total, len(c.psas)), default=None)
    if best is None:
        raise Unsatisfiable("No choice of PSAs opens all the build's suites.", "/build/suites")
    return best


def plan_creation(character: Character, targets: Targets) -> Plan:
    """A second language costs a level of the first, so only a build with no skills gets one."""
    build, content = character.build, character.content
    plans = [_plan_purchases(character, targets)]
    if not (build.get("skills") or any(h.entry.language_levels for h in character.qualities)):
        foreign = [
            (ref, n) for ref, n in targets if ref.key not in content.free_levels[character.race]
        ]
        native = content.skills[character.race.language].name
        for advantage in second_languages(foreign, content):
            wider: FrontiersBuild = {
                **build,
                "advantages": [*build.get("advantages", ()), advantage],
            }
            plan = _plan_purchases(
                examine(wider, content, character.options, unfinished=True), targets
            )
            asked = any(ref.key == native for ref, _ in targets)
            plans.append(plan._replace(lowered=None if asked else native))
    return min(plans, key=lambda plan: (plan.shortfall, plan.total))


def _plan_purchases(character: Character, targets: Targets) -> Plan:
    """Keeps all that the build has, and changes no score but LOG, when that buys a skill point."""
    content, options, held = character.content, character.options, character.training.psas
    training = Training(content, character.race, (), character.qualities)
    skills_bp = sum(training.bp_price(p.free, p.by_bp) for p in character.purchases)
    bp = character.left["bp"] + skills_bp
    xp = character.breakdown.bases["xp"] - character.breakdown.spent()["xp"]
    logic, room = character.after_bp["LOG"], HIGHEST_SCORE - character.scores["LOG"]
    wants = wants_of(targets, character.purchases, training.levels)
    most_bp = max(0, min(bp, skills_bp + MAX_PLANNED_BP))
    planner = Planner(training, wants, character.bought_suites, most_bp)

    def choices() -> Iterator[_Choice]:
        for offer in planner.offers(held):
            fillers = planner.others_of(offer.filling.profession, offer.psas)
            lifts = (0, *logic_raises(logic, min(int(bp - offer.bp), room), options))
            for count in range(offer.filling.slots + 1):
                psas = (*offer.psas, *fillers[:count])
                bonus = profession_of(psas, content)[1]
                for lift in lifts:
                    points = own_skill_points(logic + lift, content, options) + bonus
                    short = max(0, offer.bp - bp) + max(0, max(0, offer.points - points) - xp)
                    yield _Choice(short, offer.bp + offer.points + lift, psas, lift, offer)

    best = _cheapest(choices())
    spent = character.breakdown.spent()
    total = spent["bp"] - skills_bp + spent["xp"] + best.total
    return Plan(_with_purchases(character, best), tidy(total), tidy(best.shortfall))


def _with_purchases(character: Character, choice: _Choice) -> FrontiersBuild:
    build, aptitude = deepcopy(character.build), aptitude_in(character.content)
    for psa in choice.psas[len(character.training.psas) :]:
        build.setdefault("psas", []).append(psa.name)
    if choice.logic_raise:
        key, points = character.numbers["bp_raises"].get("LOG", ("LOG", 0))
        build.setdefault("bp_raises", {})[key] = points + choice.logic_raise
    suites_at = {suite: index for index, suite, _ in character.listed_suites}
    for suite, level in choice.offer.suites.items():
        if suite in suites_at:
            build["suites"][suites_at[suite]]["level"] = level
        else:
            build.setdefault("suites", []).append({"name": suite.name, "level": level})
    skills_at = {bought.ref.key: bought.place for bought in character.purchases}
    for paid in choice.offer.payments():
        ref = paid.want.ref
        entry = skill_entry(ref, paid.level, paid.bp_levels)
        if paid.aptitude and aptitude:
            build.setdefault("advantages", []).append({"name": aptitude.name, "subject": ref.label})
        if ref.key in skills_at:
            build["skills"][skills_at[ref.key]] = entry
        elif paid.points or paid.bp_levels:
            build.setdefault("skills", []).append(entry)
    return build


def plan_advancement(character: Character, targets: Targets) -> Plan:
    """Creation is over, so the plan is events: later PSAs, then suites and skills for XP."""
    training = character.training
    planner = Planner(training, wants_of(targets, (), training.levels), {}, 0)
    best = _cheapest(
        _Choice(max(0, offer.points - character.left["xp"]), offer.points, offer.psas, 0, offer)
        for offer in planner.offers(training.psas)
    )
    build = deepcopy(character.build)
    play = build["play"]
    for psa in best.psas[len(training.psas) :]:
        play.append({"event": "add_psa", "name": psa.name})
    for suite, level in best.offer.suites.items():
        play.append({"event": "raise_suite", "name": suite.name, "level": level})
    for paid in best.offer.payments():
        if paid.points:
            ref = paid.want.ref
            event = FrontiersRaiseSkillEvent(event="raise_skill", name=ref.name, level=paid.level)
            if ref.subject:
                event["subject"] = ref.subject
            play.append(event)
    return Plan(build, tidy(sum(character.breakdown.spent().values()) + best.total), best.shortfall)
