"""Fixes for spending too many CP, taking too many flaw points or losing too much Essence."""

from dataclasses import replace

from starmuster.core.cuts import capacity, cut_patch
from starmuster.core.findings import Patch, add, in_safe_order
from starmuster.starfarer.evaluate import cuttable, fixes
from starmuster.starfarer.evaluate.creation import Creation
from starmuster.starfarer.rules import budgets, templates
from starmuster.starfarer.rules.budgets import ByArea


def cut_area(creation: Creation, spent: ByArea, points: int, overruns: ByArea) -> Patch:
    """Saves `points` in the first area of `overruns`, or frees flaw points from the others.

    Cuts that break nothing come first, then those that later fixes must follow up, then other
    priorities. Templates are dropped only when they cannot be paid for at all.
    """
    character, area = creation.character, next(iter(overruns))
    for harmless in (True, False):
        entries = cuttable.in_area(creation, area, harmless=harmless)
        if capacity(entries) >= points:
            return in_safe_order(cut_patch(points, entries))
    if len(overruns) > 1 and (patch := _cut_every_overrun(creation, spent, overruns)):
        return patch
    table, order = character.content.prices, creation.best_order(character)
    bases = budgets.area_bases(table, character.proficiency, order)
    if not budgets.shortfall(table, bases, spent, character.karma_bought):
        return [add("/build/priorities", list(order))]
    entries = cuttable.in_area(_without_templates(creation), area, harmless=False)
    points = min(points + _bonuses(creation), spent[area] - budgets.bases_of(character)[area])
    dropped = fixes.drop_templates(creation, character.templates)
    return in_safe_order(cut_patch(points, entries) + dropped)


def cut_flaws(creation: Creation, points: int) -> Patch:
    """Gives up flaw points, dropping the templates if nothing else gives up enough."""
    entries, dropped = cuttable.flaws(creation), []
    if capacity(entries) < points:
        entries = cuttable.flaws(_without_templates(creation))
        dropped = fixes.drop_templates(creation, creation.character.templates)
        points -= _bonuses(creation)
    return in_safe_order(cut_patch(points, entries) + dropped)


def cut_cyberware(creation: Creation, essence: int) -> Patch:
    """Wins back Essence. Empty if the cyberware that no template gives is not enough."""
    entries = cuttable.cyberware(creation)
    return in_safe_order(cut_patch(essence, entries)) if capacity(entries) >= essence else []


def _cut_every_overrun(creation: Creation, spent: ByArea, overruns: ByArea) -> Patch:
    """Cuts each area in turn until the flaw points cover the rest. Empty if they never do."""
    patch: Patch = []
    lacking: float = sum(overruns.values()) - spent["flaws"]
    for area, overrun in overruns.items():
        entries = cuttable.in_area(creation, area, harmless=False)
        share = min(lacking, overrun, capacity(entries))
        patch += cut_patch(share, entries)
        lacking -= share
    return in_safe_order(patch) if lacking <= 0 else []


def _without_templates(creation: Creation) -> Creation:
    return replace(creation, grants=templates.NO_GRANTS)


def _bonuses(creation: Creation) -> int:
    figures = templates.figures(creation.character.content)
    return sum(figures[template].bonus for template in creation.character.templates)
