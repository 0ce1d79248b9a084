"""Turns a request's constraints into the solver's targets, for a base of one race."""

from bisect import bisect_left
from collections import Counter

from starmuster.frontiers.content.entries import HIGHEST_SCORE, LOWEST_SCORE
from starmuster.frontiers.evaluate.state import Character
from starmuster.frontiers.rules import contacts, qualities
from starmuster.frontiers.solve.constraints import Constraints
from starmuster.frontiers.solve.targets import ScoreTargets


def score_targets(base: Character, constraints: Constraints) -> ScoreTargets:
    """The scores asked for, and those that the base's contacts and advantages need."""
    abilities = base.abilities
    least = {
        name: max(LOWEST_SCORE, constraints.min_scores.get(name, 0)) for name in abilities.final
    }
    least["DEX"] = max(least["DEX"], _least_dex(base))
    named = Counter(contact["kind"] for contact in base.review.build.get("contacts", ()))
    return ScoreTargets(
        starting={name: range(score, score + 1) for name, score in abilities.given.items()},
        final={
            name: score - abilities.bp_raises.get(name, 0) - abilities.xp_raises.get(name, 0)
            for name, score in least.items()
        },
        lowest_after_bp={
            name: contacts.lowest_score_for(named[kind], base.qualities, base.options)
            - abilities.bp_raises.get(name, 0)
            for kind, name in contacts.SCORE_FOR.items()
            if named[kind]
        },
    )


def has_room_for_contacts(base: Character, targets: ScoreTargets) -> bool:
    """Whether any scores give as many contacts as the base names."""
    return all(
        score + base.abilities.bp_raises.get(name, 0) <= HIGHEST_SCORE
        for name, score in targets.lowest_after_bp.items()
    )


def _least_dex(base: Character) -> int:
    """The DEX that gives limbs enough for the advantages that the base repeats."""
    repeats = Counter(held.entry for held in base.advantages.values() if held.entry.per_limb)

    def allows_repeats(dex: int) -> bool:
        return all(qualities.times_allowed(e, base.race, dex) >= n for e, n in repeats.items())

    return bisect_left(range(HIGHEST_SCORE), True, key=allows_repeats) if repeats else LOWEST_SCORE
