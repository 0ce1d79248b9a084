"""Events in play, each at that moment's prices. One that breaks a rule changes nothing."""

from collections.abc import Callable
from typing import Any

from starmuster.core.catalog import Catalog, E
from starmuster.core.findings import remove
from starmuster.core.play import AwardEvent, DamageEvent, DeathEvent, HealEvent
from starmuster.frontiers.content.entries import HIGHEST_SCORE
from starmuster.frontiers.evaluate.abilities import ability_named, unknown_ability
from starmuster.frontiers.evaluate.state import Character
from starmuster.frontiers.evaluate.training import (
    ask_approval_for,
    charge_skill,
    charge_suite,
    why_not_offered,
)
from starmuster.frontiers.rules.wounds import injury
from starmuster.frontiers.schemas import events


class _BreachError(Exception):
    """The rule that an event breaks, and how."""


def apply_play(character: Character) -> None:
    for index, event in enumerate(character.build.get("play", ())):
        pointer = f"/build/play/{index}"
        if event["event"] == "credits" or event["event"] == "buy" or event["event"] == "gear":
            character.belongings.apply(event, pointer)
            continue
        try:
            if not character.alive:
                raise _BreachError("dead", "The character is dead; only belongings can change.")
            _HANDLERS[event["event"]](character, event, pointer)
        except _BreachError as breach:
            rule, message = breach.args
            character.findings.error(rule, pointer, message, [remove(pointer)])


def _known(catalog: Catalog[E], name: str, noun: str) -> E:
    entry = catalog.find(name)
    if entry is None:
        raise _BreachError("unknown_name", catalog.unknown(name, noun))
    return entry


def _pay(character: Character, price: int, label: str) -> None:
    left = character.left["xp"]
    if price > left:
        raise _BreachError("overspent", f"{label} costs {price} XP, and the character has {left}.")
    character.left["xp"] -= price


def _level_to_reach(character: Character, label: str, now: int, asked: int | None) -> int:
    level, top = now + 1 if asked is None else asked, character.content.top_level
    if not now < level <= top:
        message = f"{label} is at level {now} and cannot rise to {level}; the top is {top}."
        raise _BreachError("skill_range", message)
    return level


def _award(character: Character, event: AwardEvent, pointer: str) -> None:
    character.earned_xp += event["amount"]
    character.left["xp"] += event["amount"]
    character.breakdown.bases["xp"] += event["amount"]


def _raise_skill(
    character: Character, event: events.FrontiersRaiseSkillEvent, pointer: str
) -> None:
    training = character.training
    ref = character.content.skill_index.find(event["name"], event.get("subject"), character.race)
    now = training.levels.get(ref.key, 0)
    level = _level_to_reach(character, ref.label, now, event.get("level"))
    _pay(character, training.price(ref, now, level), f"{ref.label} {level}")
    if ref.custom and ref.key not in training.levels:
        ask_approval_for(character, ref, pointer)
    charge_skill(character, "xp", pointer, ref, now, level)
    training.learn(ref, level)


def _raise_suite(
    character: Character, event: events.FrontiersRaiseSuiteEvent, pointer: str
) -> None:
    training, suite = character.training, _known(character.content.suites, event["name"], "suite")
    if not training.offers(suite):
        raise _BreachError("suite_psa", why_not_offered(character, suite))
    label, now = f"The {suite.name} suite", training.suite_level(suite)
    level = _level_to_reach(character, label, now, event.get("level"))
    _pay(character, training.suite_price(suite, now, level), f"{label} at {level}")
    charge_suite(character, "xp", pointer, suite, level)


def _raise_ability(
    character: Character, event: events.FrontiersRaiseAbilityEvent, pointer: str
) -> None:
    name, points = ability_named(character, event["name"]), event.get("points", 1)
    if name is None:
        raise _BreachError("unknown_name", unknown_ability(character, event["name"]))
    room = HIGHEST_SCORE - character.scores[name]
    if points > room:
        message = f"{name} would be {character.scores[name] + points}; the most is {HIGHEST_SCORE}."
        raise _BreachError("ability_range", message)
    _pay(character, points, f"{name} +{points}")
    character.scores[name] += points
    character.breakdown.charge("xp", points, pointer, name, points, 1, room)


def _add_psa(character: Character, event: events.FrontiersAddPsaEvent, pointer: str) -> None:
    training, psa = character.training, _known(character.content.psas, event["name"], "PSA")
    slots = character.content.budgets.psa_slots
    if psa in training.psas:
        raise _BreachError("duplicate", f"The character already has the PSA {psa.name}.")
    if len(training.psas) >= slots:
        raise _BreachError(
            "psa_count", f"All {slots} PSA slots are full; {psa.name} cannot be added."
        )
    training.add_psa(psa)


def _change_edge(
    character: Character,
    event: events.FrontiersGainEdgeEvent | events.FrontiersSpendEdgeEvent,
    pointer: str,
) -> None:
    amount = event.get("amount", 1)
    if not character.options["edge"]:
        raise _BreachError("edge", "Edge is switched off in this game.")
    if event["event"] == "spend_edge" and amount > character.edge:
        raise _BreachError(
            "edge", f"This spends {amount} Edge; the character has {character.edge}."
        )
    character.edge_change += amount if event["event"] == "gain_edge" else -amount


def _damage(character: Character, event: DamageEvent, pointer: str) -> None:
    """With a location, the amount is the damage before that location's multiplier."""
    location, lost, penalty = None, event["amount"], 0
    if "location" in event:
        location = _known(character.content.hit_locations, event["location"], "hit location")
        lost, _, penalty = injury(event["amount"], location, character.content)
    lost_before, penalty_before = character.wounds.get(location, (0, 0))
    if lost or penalty:
        character.wounds[location] = (lost_before + lost, penalty_before + penalty)


def _heal(character: Character, event: HealEvent, pointer: str) -> None:
    """Oldest wounds first. A penalty goes when all the STA lost there is back."""
    wounds, amount = character.wounds, event["amount"]
    places = list(wounds)
    if "location" in event:
        location = _known(character.content.hit_locations, event["location"], "hit location")
        places = [location] if location in wounds else []
    for place in places:
        lost, penalty = wounds[place]
        if lost > amount:
            wounds[place] = (lost - amount, penalty)
            return
        del wounds[place]
        amount -= lost


def _die(character: Character, event: DeathEvent, pointer: str) -> None:
    character.alive = False


_HANDLERS: dict[str, Callable[[Character, Any, str], None]] = {
    "award": _award,
    "raise_skill": _raise_skill,
    "raise_suite": _raise_suite,
    "raise_ability": _raise_ability,
    "add_psa": _add_psa,
    "gain_edge": _change_edge,
    "spend_edge": _change_edge,
    "damage": _damage,
    "heal": _heal,
    "death": _die,
}
