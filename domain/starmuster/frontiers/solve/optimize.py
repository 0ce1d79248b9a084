"""The cheapest additions to a build that reach a list of skill levels."""

from collections.abc import Sequence
from copy import deepcopy
from typing import NamedTuple

from starmuster.core.arithmetic import Points, tidy
from starmuster.core.errors import Unsatisfiable
from starmuster.frontiers.content.indexes import SkillLevel
from starmuster.frontiers.evaluate.character import character_state
from starmuster.frontiers.evaluate.state import Character
from starmuster.frontiers.rules import skills
from starmuster.frontiers.rules.skills import Training
from starmuster.frontiers.schemas.build import FrontiersBuild
from starmuster.frontiers.schemas.events import FrontiersRaiseSkillEvent
from starmuster.frontiers.solve import advantages, search
from starmuster.frontiers.solve.payment import Budget
from starmuster.frontiers.solve.score_search import ScoreSearch
from starmuster.frontiers.solve.search import Solution
from starmuster.frontiers.solve.skill_search import SkillSearch
from starmuster.frontiers.solve.targets import PsaChoice, ScoreTargets, SkillTargets, skill_targets


class Optimum(NamedTuple):
    """A build that reaches the targets. `total` is what it spends in all three pools."""

    build: FrontiersBuild
    total: Points
    # How many more points the budget would need.
    shortfall: Points
    # False if the search was bounded, so that a cheaper build may exist.
    exact: bool
    # The native language, if a second one has left it lower than it was.
    lowered_language: str | None = None


def optimize(character: Character, levels: Sequence[SkillLevel]) -> Optimum:
    """Keeps all that the character has. Once it has `play`, the additions are further events."""
    if character.review.build.get("play"):
        return _in_play(character, levels)
    build, content = character.review.build, character.content
    optima = [_at_creation(character, levels)]
    # A second language costs a level of the first, so only a build with no skills gets one.
    if build.get("skills") or any(held.entry.language_levels for held in character.qualities):
        return optima[0]
    native = content.skills[character.race.language].name
    lowered = None if any(ref.key == native for ref, _ in levels) else native
    foreign = [
        level
        for level in levels
        if level.ref.key not in skills.free_levels(content)[character.race]
    ]
    languages = advantages.second_languages(foreign, content)
    for language in languages[: advantages.MAX_SECOND_LANGUAGES]:
        wider: FrontiersBuild = {**build, "advantages": [*build.get("advantages", ()), language]}
        bilingual = character_state(wider, content, character.options)
        optima.append(_at_creation(bilingual, levels)._replace(lowered_language=lowered))
    exact = len(languages) <= advantages.MAX_SECOND_LANGUAGES and all(o.exact for o in optima)
    return min(optima, key=lambda each: (each.shortfall, each.total))._replace(exact=exact)


def _solve(character: Character, targets: SkillTargets, budget: Budget) -> Solution:
    choice = PsaChoice(tuple(character.training.psas), character.content.budgets.psa_slots)
    solution = search.cheapest(SkillSearch(targets), choice, [budget])
    if solution is None:
        raise Unsatisfiable("No choice of PSAs opens all the build's suites.", "/build/suites")
    return solution


def _at_creation(character: Character, levels: Sequence[SkillLevel]) -> Optimum:
    """Changes no score but LOG, and that only where it buys a missing skill point."""
    content, starting = character.content, character.abilities.starting
    training = Training(content, character.race, (), character.qualities)
    scores = ScoreSearch(character, ScoreTargets())
    targets = SkillTargets(
        training=training,
        skills=skill_targets(levels, character.skills, training),
        available_bp=scores.bp_with(starting["INT"]),
        aptitude=advantages.aptitude(content),
        open_psas=content.psas.entries,
        lowest_suites=character.bought_suites,
    )
    solution = _solve(character, targets, scores.budget(starting, character.years))
    # The solution prices the build's own skills and suites anew.
    skills_bp = sum(skill.bp for skill in character.skills)
    total = character.spent["bp"] - skills_bp + character.spent["xp"] + solution.cost
    build = _with_purchases(character, targets, solution)
    return Optimum(build, tidy(total), tidy(solution.shortfall), solution.exact)


def _with_purchases(
    character: Character, targets: SkillTargets, solution: Solution
) -> FrontiersBuild:
    build, abilities = deepcopy(character.review.build), character.abilities
    for psa in solution.psas[len(character.training.psas) :]:
        build.setdefault("psas", []).append(psa.name)
    for name, points in solution.raises().by_bp.items():
        key = abilities.key("bp_raises", name)
        build.setdefault("bp_raises", {})[key] = abilities.bp_raises.get(name, 0) + points
    suite_places = {listed.suite: listed.place for listed in character.suites}
    for suite, level in solution.purchase.suites.items():
        if suite in suite_places:
            build["suites"][suite_places[suite]]["level"] = level
        else:
            build.setdefault("suites", []).append({"name": suite.name, "level": level})
    skill_places = {skill.ref.key: skill.place for skill in character.skills}
    for paid in solution.purchase.payments():
        ref = paid.target.ref
        if paid.with_aptitude and targets.aptitude:
            aptitudes = build.setdefault("advantages", [])
            aptitudes.append({"name": targets.aptitude.name, "subject": ref.label})
        if ref.key in skill_places:
            build["skills"][skill_places[ref.key]] = ref.build_entry(paid.level, paid.bp_levels)
        elif paid.points or paid.bp_levels:
            build.setdefault("skills", []).append(ref.build_entry(paid.level, paid.bp_levels))
    return build


def _in_play(character: Character, levels: Sequence[SkillLevel]) -> Optimum:
    """Creation is over, so the additions are events: PSAs, and then suites and skills for XP."""
    training = character.training
    targets = SkillTargets(
        training=training,
        skills=skill_targets(levels, (), training),
        available_bp=0,
        open_psas=character.content.psas.entries,
        earns_profession_bonus=False,
    )
    solution = _solve(character, targets, Budget.in_play(int(character.unspent["xp"])))
    build = deepcopy(character.review.build)
    for psa in solution.psas[len(training.psas) :]:
        build["play"].append({"event": "add_psa", "name": psa.name})
    for suite, level in solution.purchase.suites.items():
        build["play"].append({"event": "raise_suite", "name": suite.name, "level": level})
    for paid in solution.purchase.payments():
        if paid.points:
            ref = paid.target.ref
            event = FrontiersRaiseSkillEvent(event="raise_skill", name=ref.name, level=paid.level)
            if ref.subject:
                event["subject"] = ref.subject
            build["play"].append(event)
    total = sum(character.spent.values()) + solution.cost
    return Optimum(build, tidy(total), tidy(solution.shortfall), solution.exact)
