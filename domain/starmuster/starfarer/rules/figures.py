"""The values that are figured from the attributes, and the levels of wounds.

Strength counts with its modifiers everywhere but in Encumbrance.
"""

from collections.abc import Sequence
from functools import lru_cache

from starmuster.core.arithmetic import Points, divide_nearest, divide_up, tidy
from starmuster.starfarer.content.entries import Body
from starmuster.starfarer.rules import chart
from starmuster.starfarer.schemas.options import Rounding
from starmuster.starfarer.schemas.sheet import StarfarerWoundLevel

# The skill that adds to the Move bonus.
MOVEMENT_SKILL = "Movement"
_WOUNDS = ("graze", "light", "medium", "heavy", "severe", "maimed")
_MORTAL = "mortal"
# The least Mass at which every wound level spans a point.
_LOWEST_MASS = 2


def mass(body: Body, size: int) -> int:
    """Mass is 6, plus the size that traits add."""
    return max(_LOWEST_MASS, body.base_mass + size)


def resilience(mass: int, strength: int, endurance: int) -> int:
    """Resilience is Mass plus a third of STR + END, rounded up."""
    return mass + divide_up(strength + endurance, 3)


def initiative(dexterity: int, agility: int, perception: int) -> int:
    """Initiative is half of DEX + AGL + PER, rounded up."""
    return divide_up(dexterity + agility + perception, 2)


def stun_limit(endurance: int, will: int) -> int:
    """The Stun limit is half of END + WIL, rounded up."""
    return divide_up(endurance + will, 2)


@lru_cache(maxsize=4096)
def shock(mass: int, strength: int, endurance: int, will: int) -> tuple[Points, ...]:
    """Basic shock is a third of Mass + STR + END + WIL. Its multiples up to six are rounded."""
    total = mass + strength + endurance + will
    return tidy(total / 3), *[divide_nearest(total * times, 3) for times in range(2, 7)]


def move_bonus(endurance: int, agility: int, movement: int) -> int:
    """The Move bonus is the level that END + AGL + the Movement skill would buy on the chart."""
    return chart.level_for(endurance + agility + movement)


def walking(mass: int, move_bonus: int) -> int:
    """Walking pace is Mass plus half the Move bonus, rounded down."""
    return mass + move_bonus // 2


def running(mass: int, move_bonus: int) -> int:
    """Running pace is Mass plus four times the Move bonus."""
    return mass + 4 * move_bonus


def sprinting(mass: int, move_bonus: int) -> int:
    """Sprinting pace is Mass plus seven times the Move bonus."""
    return mass + 7 * move_bonus


def encumbrance(mass: int, unmodified_strength: int) -> int:
    """Encumbrance is twice Mass, plus STR as it was bought."""
    return 2 * mass + unmodified_strength


@lru_cache(maxsize=64)
def wound_levels(mass: int, rounding: Rounding) -> Sequence[StarfarerWoundLevel]:
    """Each wound level spans half of Mass. The last, mortal, starts where maimed does."""
    levels: list[StarfarerWoundLevel] = []
    highest, rounds_up = 0, rounding == "up"
    for halves, name in enumerate(_WOUNDS, 1):
        lowest, highest = highest + 1, (halves * mass + rounds_up) // 2
        levels.append({"name": name, "lowest": lowest, "highest": highest})
    levels.append({"name": _MORTAL, "lowest": levels[-1]["lowest"]})
    return levels


def wound(levels: Sequence[StarfarerWoundLevel], damage: int, *, vital: bool) -> str:
    """A region's wound is the highest level that its damage reaches; mortal only if it is vital."""
    reached = [level["name"] for level in levels if level["lowest"] <= damage]
    return reached[-2] if reached[-1] == _MORTAL and not vital else reached[-1]
