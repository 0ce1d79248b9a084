"""Checks the pools: the priorities, the flaw cap, overruns, the order of areas and what is left."""

from typing import cast

from starmuster.core.findings import add
from starmuster.core.text import listed
from starmuster.starfarer.evaluate.creation import Creation
from starmuster.starfarer.evaluate.overspend_fixes import area_cuts, flaw_cuts
from starmuster.starfarer.rules.budgets import ByArea, Funding, fund, order_breaks, shortfall
from starmuster.starfarer.schemas.options import allowed_orders

_MOST_SOURCES_NAMED = 20


def check_budget(creation: Creation) -> None:
    character, findings = creation.character, creation.findings
    spent = cast(ByArea, creation.breakdown.spent())  # Starfarer has no half points.
    bases = character.bases()
    if character.options["allowed_priorities"]:
        _check_priorities(creation, spent)
    if spent["flaws"] > character.flaw_cap:
        _report_flaw_cap(creation, spent["flaws"])
    funding = fund(bases, spent, character.karma_bought, character.content.prices.movable)
    spare = _cover_overruns(creation, spent, funding)
    spare = _pay_for_karma(creation, funding, spare)
    for higher, lower, excess in order_breaks(bases, spent, funding) if funding.over else ():
        ceiling = max(bases[higher], spent[higher])
        message = (
            f"Flaw points lift {lower} to {ceiling + excess} CP, "
            f"above the {ceiling} of {higher}, which ranks before it."
        )
        fix = area_cuts(creation, spent, excess, {lower: excess})
        findings.error("area_order", creation.place(_field(creation, lower)), message, fix)
    if funding.left or spare:
        left = [f"{points} in {area}" for area, points in funding.left.items()]
        if spare:
            left.append(f"{spare} from flaws")
        findings.note("unspent", "/build", f"CP left unspent: {listed(left)}.")


def _check_priorities(creation: Creation, spent: ByArea) -> None:
    character = creation.character
    allowed = allowed_orders(character.options)
    if character.order not in allowed:
        karma, movable = character.karma_bought, character.content.prices.movable
        best = min(allowed, key=lambda o: shortfall(character.bases(o), spent, karma, movable))
        orders = "; ".join(", ".join(order) for order in allowed)
        message = f"The GM allows only these priorities: {orders}."
        fix = [add("/build/priorities", list(best))]
        creation.findings.error("priorities", creation.place("priorities"), message, fix)


def _report_flaw_cap(creation: Creation, taken: int) -> None:
    character = creation.character
    prices, cap = character.content.prices, character.flaw_cap
    sold = [name for name, level in character.attributes.items() if level < prices.attribute_start]
    flaws = sorted((t.label, t.cost) for t in character.traits.values() if t.kind == "flaws")
    bonuses = sorted((package.name, package.bonus) for package in character.templates)
    sources = [
        f"{sum(points for _, points in group)} from {noun} "
        f"({', '.join(name for name, _ in group[:_MOST_SOURCES_NAMED])})"
        for noun, group in (
            ("flaws", flaws),
            (
                "attributes sold back",
                [(n, -prices.attributes[character.attributes[n]]) for n in sold],
            ),
            ("template bonuses", bonuses),
        )
        if group
    ]
    message = f"Flaw points come to {taken}, above the cap of {cap}: {listed(sources)}."
    pointer = creation.place("flaws" if flaws else "attributes" if sold else "templates")
    creation.findings.error("flaw_cap", pointer, message, flaw_cuts(creation, taken - cap))


def _cover_overruns(creation: Creation, spent: ByArea, funding: Funding) -> int:
    """Flaw points go to the areas in their order. Returns those that are left."""
    breakdown, spare = creation.breakdown, spent["flaws"]
    for area, points in funding.moved.items():
        breakdown.transfer(area, "skills", points)
    earlier: dict[str, int] = {}
    for area, over in funding.over.items():
        covered = over if over < spare else spare
        spare -= covered
        breakdown.transfer("flaws", area, covered)
        if over > covered:
            short = over - covered
            message = (
                f"{area.capitalize()} cost {spent[area]} CP, {short} more than the "
                f"{spent[area] - short} that they have."
            )
            fix = area_cuts(creation, spent, short, {area: over} | earlier)
            creation.findings.error(
                "overspent", creation.place(_field(creation, area)), message, fix
            )
        earlier[area] = over
    return spare


def _field(creation: Creation, area: str) -> str:
    """The build has no one list of advantages."""
    if area != "advantages":
        return area
    lists = ("perks", "abilities", "psionics")
    return next((field for field in lists if creation.build.get(field)), area)


def _pay_for_karma(creation: Creation, funding: Funding, spare: int) -> int:
    character, breakdown, pointer = creation.character, creation.breakdown, "/build/karma_bought"
    paid = funding.karma.copy()
    if funding.karma_over:
        first, covered = character.order[0], min(funding.karma_over, spare)
        paid[first] = paid.get(first, 0) + funding.karma_over
        breakdown.transfer("flaws", first, covered)
        spare -= covered
        if covered < funding.karma_over:
            bought = character.karma_bought
            affordable = bought - funding.karma_over + covered
            message = f"{bought} karma are bought, and only {affordable} CP are left to buy them."
            creation.findings.error("overspent", pointer, message, [add(pointer, affordable)])
    for area, points in paid.items():
        breakdown.charge(area, points, pointer, "Karma")
    return spare
