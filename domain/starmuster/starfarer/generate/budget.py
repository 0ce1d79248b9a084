"""The priorities that can pay for a least character, and what each area is then to spend."""

from collections.abc import Sequence
from dataclasses import dataclass

from starmuster.core.errors import Unsatisfiable
from starmuster.core.text import listed
from starmuster.starfarer.generate.candidates import Casting
from starmuster.starfarer.rules.budgets import fund, order_breaks
from starmuster.starfarer.rules.character import Character
from starmuster.starfarer.schemas.options import ORDERS, Order, allowed_orders
from starmuster.starfarer.solve.constraints import Brief


@dataclass(slots=True)
class Plan:
    character: Character
    spent: dict[str, int]
    # What each area is to spend, and the flaw points that this takes.
    targets: dict[str, int]
    needed: int


def _orders(
    character: Character, brief: Brief, casting: Casting, attributes: int
) -> Sequence[Order]:
    """Those allowed, with the role's own first. `attributes` is the CP spent on them."""
    allowed = allowed_orders(character.options)
    if "priorities" in brief.start:
        if character.order not in allowed:
            detail = "The base's priorities are not among those that the GM allows."
            raise Unsatisfiable(detail, "/base/priorities", "/options/allowed_priorities")
        return (character.order,)
    liked = casting.profile.orders if casting.profile else allowed
    if allowed is not ORDERS:
        liked = [order for order in liked if order in allowed]
    if len(character.attribute_pointers) < len(character.attributes):
        return liked
    # The base states every attribute, so a larger pool for them would go to waste.
    enough = attributes + character.content.prices.first_attribute_step
    return sorted(liked, key=lambda order: character.bases(order)["attributes"] >= enough)


def funded(character: Character, brief: Brief, casting: Casting) -> Plan:
    spent, best, best_order = character.spending(), None, character.order
    for order in _orders(character, brief, casting, spent["attributes"]):
        character.order = order
        if character.options["half_pool_cap"] and _past_half_pool(character):
            continue
        plan = _plan_in_order(character, spent)
        if best is None or plan.needed < best.needed:
            best, best_order = plan, order
        if plan.needed <= spent["flaws"]:
            break
    character.order = best_order
    if best is None:
        detail = "A skill this high takes more than half the skills area."
        raise Unsatisfiable(detail, *brief.pointers, "/options/half_pool_cap")
    if max(best.needed, spent["flaws"]) > character.flaw_cap:
        raise Unsatisfiable(_too_dear(character, best), *brief.pointers, "/proficiency_level")
    return best


def _past_half_pool(character: Character) -> bool:
    return any(s.points > (character.half_pool(s) or 0) for s in character.skills.values())


def _plan_in_order(character: Character, spent: dict[str, int]) -> Plan:
    """Where flaw points lift an area, the one ranked before it has to spend as much."""
    bases, movable = character.bases(), character.content.prices.movable
    targets = dict(spent)
    funding = fund(bases, targets, character.karma_bought, movable)
    # Lifting an area takes away the CP that it moved to skills, which can lift skills in turn;
    # that happens once to each area, so this ends.
    while funding.over and (breaks := order_breaks(bases, targets, funding)):
        higher, _, excess = breaks[-1]
        targets[higher] = max(bases[higher], targets[higher]) + excess
        funding = fund(bases, targets, character.karma_bought, movable)
    targets = {area: targets[area] + funding.left.get(area, 0) for area in bases}
    return Plan(character, spent, targets, funding.needed)


def _too_dear(character: Character, plan: Plan) -> str:
    spent, cap = plan.spent, character.flaw_cap
    level = f"proficiency level {character.proficiency}"
    if spent["flaws"] > cap:
        return f"This takes {spent['flaws']} flaw points, and the cap at {level} is {cap}."
    costs = [f"{spent[area]} CP of {area}" for area in character.order if spent[area]]
    pools = listed([str(base) for base in character.bases().values()])
    return (
        f"This takes {listed(costs)}, limiting traits included. The pools at {level} are "
        f"{pools}: even with all {cap} flaw points it is {plan.needed - cap} CP short, "
        "which selling back free skills cannot make up."
    )
