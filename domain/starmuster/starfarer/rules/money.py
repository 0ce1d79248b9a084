"""Credits. The source has no money rules, so this one is ours."""

from starmuster.starfarer.content.entries import Money
from starmuster.starfarer.rules.modifiers import Effects


def starting_credits(money: Money, effects: Effects) -> int:
    """Everyone starts with the same credits, which wealth raises and poverty lowers."""
    return max(0, money.starting_credits + effects.credits)
