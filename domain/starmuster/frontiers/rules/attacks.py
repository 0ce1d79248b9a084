"""Ranged attacks: the chance to hit, where a hit lands, and its damage dice."""

from typing import get_args

from starmuster.core.dice import Dice
from starmuster.frontiers.content.entries import HitLocation
from starmuster.frontiers.content.model import FrontiersContent
from starmuster.frontiers.schemas.ranged_attack import Cover, Range


def range_bands(distance: Range) -> int:
    """How many range bands a distance lies past point blank."""
    return get_args(Range).index(distance)


def hit_modifier(
    distance: Range, cover: Cover, careful_aim: bool, content: FrontiersContent
) -> int:
    """Range and cover lower the chance to hit, and careful aim raises it."""
    table = content.chances
    for_range = (0, *table.ranges)[range_bands(distance)]
    for_cover = {"none": 0, "soft": table.soft_cover, "hard": table.hard_cover}[cover]
    return (table.careful_aim if careful_aim else 0) - for_range - for_cover


def hits(roll: int, chance: int) -> bool:
    """A d100 at or under the chance hits."""
    return roll <= chance


def hit_location(roll: int, content: FrontiersContent) -> HitLocation:
    """The ones digit of the attack roll says where a hit lands."""
    return next(place for place in content.hit_locations if roll % 10 in place.digits)


def moves_allowed(skill_level: int, distance: Range, content: FrontiersContent) -> int:
    """Every so many levels move a hit by one region. Each range band takes some levels away."""
    levels = skill_level - content.combat.levels_lost_per_band * range_bands(distance)
    return max(0, levels // content.combat.levels_per_move)


def moved_towards(
    goal: HitLocation, start: HitLocation, moves: int, content: FrontiersContent
) -> HitLocation:
    """Where a hit ends after some moves through adjoining regions, by a shortest way."""
    places = content.hit_locations
    next_place, queue = {goal: goal}, [goal]
    for reached in queue:
        for place in places:
            if place not in next_place and any(places[name] is reached for name in place.adjoins):
                next_place[place] = reached
                queue.append(place)
    location = start
    for _ in range(min(moves, len(next_place))):
        location = next_place.get(location, location)
    return location


def extra_dice(roll: int, cap: int | None, knowledge_roll: int) -> int:
    """The attack roll's tens digit adds dice. A knowledge roll lifts the GM's cap to its own."""
    if cap is None:
        return _tens_digit(roll)
    return min(_tens_digit(roll), max(cap, _tens_digit(knowledge_roll)))


def damage_at_energy(damage: Dice, energy: int) -> Dice:
    """A laser does its damage once for each energy unit in the shot."""
    return Dice(damage.count * energy, damage.sides, damage.bonus * energy)


def damage_dice(weapon: Dice, extra: int, content: FrontiersContent) -> list[Dice]:
    """The weapon's dice with the extra ones, joined if they have as many sides."""
    sides = content.combat.extra_die_sides
    if weapon.sides == sides:
        return [Dice(weapon.count + extra, sides, weapon.bonus)]
    return [weapon, Dice(extra, sides)] if extra else [weapon]


def _tens_digit(roll: int) -> int:
    """A roll of 100 shows as 00 on the dice."""
    return roll % 100 // 10
