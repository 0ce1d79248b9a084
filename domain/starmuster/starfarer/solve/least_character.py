"""Puts a generate request to the solver, and words the refusal if it cannot be met."""

from collections.abc import Sequence

from starmuster.core.errors import Unsatisfiable, pointer_to
from starmuster.core.text import listed
from starmuster.starfarer.rules import budgets, karma, modifiers
from starmuster.starfarer.rules.character import Character
from starmuster.starfarer.schemas.options import Order
from starmuster.starfarer.solve import search
from starmuster.starfarer.solve.candidates import Candidate
from starmuster.starfarer.solve.constraints import Constraints
from starmuster.starfarer.solve.search import Solution
from starmuster.starfarer.solve.steps import selling
from starmuster.starfarer.solve.steps.pools import PoolChoices


def least_character(constraints: Constraints, candidate: Candidate) -> Solution:
    """The least character that meets a request. Raises Unsatisfiable if this candidate has none."""
    character, targets = constraints.new_character(), constraints.targets()
    for template in (*constraints.templates, *candidate.templates):
        character.templates.setdefault(template, "")
    targets.traits = candidate.strength_traits
    sold = selling.sell_free_skills(character) if candidate.sells_free_skills else []
    orders = _orders(character, constraints, candidate.preferences.orders)
    choices = PoolChoices(orders, will_spend=True)
    solution = search.solve(character, targets, choices, candidate.preferences)
    _check_normal_limit(solution.character, constraints)
    if not solution.is_legal:
        raise _refusal(solution, constraints)
    return selling.buy_back(solution.character, sold, choices) if sold else solution


def _orders(
    character: Character, constraints: Constraints, preferred: Sequence[Order]
) -> Sequence[Order]:
    """The priorities that may be chosen, best liked first."""
    allowed = budgets.allowed_orders(character.options)
    if "priorities" in constraints.start:
        if character.order not in allowed:
            detail = "The base's priorities are not among those that the GM allows."
            raise Unsatisfiable(detail, "/base/priorities", "/options/allowed_priorities")
        return (character.order,)
    orders = preferred or allowed
    if character.options["allowed_priorities"]:
        orders = [order for order in orders if order in allowed]
    if len(character.attribute_pointers) < len(character.attributes):
        return orders
    # The base states every attribute, so a pool with room for one more level would go to waste.
    table = character.content.prices
    one_more = character.attribute_costs[table.attribute_start + 1]
    wasteful = budgets.spending(character)["attributes"] + one_more

    def is_wasteful(order: Order) -> bool:
        return budgets.area_bases(table, character.proficiency, order)["attributes"] >= wasteful

    return sorted(orders, key=is_wasteful)


def _check_normal_limit(character: Character, constraints: Constraints) -> None:
    """Only the base may put a trait above the normal limit, since that needs approval."""
    limit, stated = character.content.prices.normal_limit, constraints.base.levels
    for name, level in character.attributes.items():
        if level > limit and level != stated.get(character.attribute_pointers.get(name, "")):
            raise _attribute_refusal(character, constraints, name)
    for skill in (*character.skills.values(), *character.psionics.values()):
        if skill.level > limit and skill.points != stated.get(skill.pointer):
            detail = f"This takes {skill.ref.label} {skill.level}, which needs approval."
            raise Unsatisfiable(detail, *constraints.pointers)


def _attribute_refusal(character: Character, constraints: Constraints, name: str) -> Unsatisfiable:
    content, level, bought = character.content, character.attributes[name], character.karma_bought
    limit = content.prices.normal_limit
    score = modifiers.score(character, modifiers.effects_on(character), name)
    if name == "ESS" and score <= karma.essence_needed(content, bought):
        detail = f"No Essence up to {limit} leaves room for {bought} karma."
        return Unsatisfiable(detail, "/base/karma_bought")
    detail = f"This takes {name} {level}, which is above {limit} and needs approval."
    if name in constraints.min_attributes:
        return Unsatisfiable(detail, pointer_to("min_attributes", name))
    return Unsatisfiable(detail, *constraints.pointers)


def _refusal(solution: Solution, constraints: Constraints) -> Unsatisfiable:
    if solution.over_half_pool or not solution.rank.lacking:
        detail = "A skill this high takes more than half the skills area."
        return Unsatisfiable(detail, *constraints.pointers, "/options/half_pool_cap")
    character, spent = solution.character, solution.spent
    cap = budgets.flaw_cap(character.content.prices, character.proficiency)
    level = f"proficiency level {character.proficiency}"
    if spent["flaws"] > cap:
        detail = f"This takes {spent['flaws']} flaw points, and the cap at {level} is {cap}."
    else:
        costs = [f"{spent[area]} CP of {area}" for area in character.order if spent[area]]
        bases = listed([str(base) for base in budgets.bases_of(character).values()])
        detail = (
            f"This takes {listed(costs)}, limiting traits included. The pools at {level} are "
            f"{bases}: even with all {cap} flaw points it is {solution.payment.shortfall} CP "
            "short, which selling back free skills cannot make up."
        )
    return Unsatisfiable(detail, *constraints.pointers, "/proficiency_level")
