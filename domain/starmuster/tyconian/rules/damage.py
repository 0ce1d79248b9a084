"""Wounds, which come off the three physical attributes."""

from starmuster.tyconian.content.attributes import Scores
from starmuster.tyconian.schemas.sheet import Condition

# In the order that damage reaches them.
WOUNDED_ATTRIBUTES = ("End", "Str", "Dex")
# By how many of those are at 0.
_CONDITIONS: tuple[Condition, ...] = ("wounded", "unconscious", "seriously wounded")


def take(wounds: dict[str, int], attributes: Scores, amount: int, location: str | None) -> None:
    """Damage comes off the attribute named until that is 0, and then off the others in order."""
    for name in sorted(WOUNDED_ATTRIBUTES, key=lambda name: name != location):
        taken = wounds.get(name, 0)
        # An attribute that a sheet does not give is taken to bear it all.
        change = min(amount, max(attributes[name] - taken, 0)) if name in attributes else amount
        wounds[name] = taken + change
        amount -= change


def heal(wounds: dict[str, int], amount: int, location: str | None) -> None:
    """Healing mends only the attribute named, or else all three in reverse order."""
    for name in [location] if location else reversed(WOUNDED_ATTRIBUTES):
        taken = wounds.get(name, 0)
        change = min(amount, max(taken, 0))
        wounds[name] = taken - change
        amount -= change


def is_fatal(wounds: Scores, attributes: Scores) -> bool:
    """A character dies when damage has brought all three attributes to 0."""
    return _count_at_zero(wounds, attributes) == len(WOUNDED_ATTRIBUTES)


def condition(wounds: Scores, attributes: Scores) -> Condition:
    """With one attribute at 0 a character is unconscious, and with two seriously wounded."""
    return _CONDITIONS[min(_count_at_zero(wounds, attributes), len(_CONDITIONS) - 1)]


def _count_at_zero(wounds: Scores, attributes: Scores) -> int:
    known = (name for name in WOUNDED_ATTRIBUTES if name in attributes)
    return sum(wounds.get(name, 0) >= attributes[name] for name in known)
