"""Resolves a ranged attack, shot by shot."""

from typing import get_args

from starmuster.core.arithmetic import tidy
from starmuster.core.dice import Dice
from starmuster.core.errors import InvalidInput
from starmuster.core.stream import Stream, fresh_seed
from starmuster.core.text import counted, name_key, suggestion
from starmuster.frontiers.content.entries import HitLocation
from starmuster.frontiers.content.model import FrontiersContent
from starmuster.frontiers.rules.wounds import injury, with_wound
from starmuster.frontiers.schemas.ranged_attack import (
    MAX_SHOTS,
    FrontiersAttack,
    FrontiersAttackRequest,
    FrontiersShot,
    Range,
)

_ADJUSTMENTS = ("ranged_base", "cover", "careful_aim", "modifier")


def resolve_attack(request: FrontiersAttackRequest, content: FrontiersContent) -> FrontiersAttack:
    seed = request.get("seed") or fresh_seed()
    attack = _Attack(request, content, seed)
    shots = [attack.shoot(roll) for roll in attack.rolls]
    if len(request.get("damage_rolls", ())) > attack.hits:
        detail = f"The attack has {counted(attack.hits, 'hit')}; send one total for each hit."
        raise InvalidInput.at("/damage_rolls", detail)
    target = request.get("target", {}).copy()
    target["sta_lost"], target["penalties"] = attack.sta_lost, attack.penalties
    return {
        "seed": seed,
        "weapon": attack.weapon,
        "chance": attack.chance,
        "hit": attack.hits > 0,
        "sta_lost": sum(shot["sta_lost"] for shot in shots),
        "shots": shots,
        "target": target,
    }


def _bands(request: FrontiersAttackRequest) -> int:
    """Range bands past point blank."""
    return get_args(Range).index(request.get("range", "point blank"))


def _chance(request: FrontiersAttackRequest, content: FrontiersContent) -> int:
    if "chance" in request:
        if clash := next((field for field in _ADJUSTMENTS if field in request), None):
            detail = f"`chance` is final, so {clash} would do nothing. Send `ranged_base` instead."
            raise InvalidInput.at(f"/{clash}", detail)
        return request["chance"]
    if "ranged_base" not in request:
        raise InvalidInput.at("/chance", "Send the chance to hit, or the attacker's ranged_base.")
    table = content.chances
    cover = {"none": 0, "soft": table.soft_cover, "hard": table.hard_cover}
    return (
        request["ranged_base"]
        + table.per_level * request.get("skill_level", 0)
        - (0, *table.ranges)[_bands(request)]
        - cover[request.get("cover", "none")]
        + table.careful_aim * request.get("careful_aim", False)
        + request.get("modifier", 0)
    )


def _weapon(request: FrontiersAttackRequest, content: FrontiersContent) -> tuple[str, Dice, int]:
    """Its name, its damage and the most shots that it fires."""
    name, energy = request["weapon"], request.get("energy", 1)
    item = content.gear.find(name)
    try:
        dice = Dice.parse(item.damage or "" if item else name)
    except ValueError as error:
        hint = suggestion(name, (each.name for each in content.gear if each.damage))
        detail = (
            f"{item.name} does no damage." if item else f"There is no such weapon: {error}.{hint}"
        )
        raise InvalidInput.at("/weapon", detail) from None
    name, most = (item.name, item.max_energy) if item else (str(dice), 0)
    if energy > max(most, 1):
        detail = f"takes up to {most} energy units" if most else "has no energy setting"
        raise InvalidInput.at("/energy", f"{name} {detail}.")
    damage = Dice(dice.count * energy, dice.sides, dice.bonus * energy)
    return name, damage, item.shots if item else MAX_SHOTS


def _steps_towards(goal: HitLocation, content: FrontiersContent) -> dict[HitLocation, HitLocation]:
    """From each location that can reach the goal, the next one on a shortest way there."""
    places = content.hit_locations
    steps, queue = {goal: goal}, [goal]
    for reached in queue:
        for place in places:
            if place not in steps and any(places[name] is reached for name in place.adjoins):
                steps[place] = reached
                queue.append(place)
    return steps


def _tens(roll: int) -> int:
    """100 shows as 00 on the dice."""
    return roll % 100 // 10


class _Attack:
    def __init__(
        self, request: FrontiersAttackRequest, content: FrontiersContent, seed: str
    ) -> None:
        self._request, self._content = request, content
        self._damage_dice = Stream(seed, "damage")
        self.chance = _chance(request, content)
        self.weapon, self._damage, most_shots = _weapon(request, content)
        own = request.get("rolls", [])
        count = request.get("shots", len(own) or 1)
        if len(own) > count:
            raise InvalidInput.at("/rolls", f"That is more rolls than {counted(count, 'shot')}.")
        if count > most_shots:
            detail = f"{self.weapon} fires at most {counted(most_shots, 'shot')} in a turn."
            raise InvalidInput.at("/shots" if "shots" in request else "/rolls", detail)
        stream = Stream(seed)
        self.rolls = [roll or 100 for roll in own] + [
            stream.between(1, 100) for _ in range(count - len(own))
        ]
        self._steps = {}
        if "move_to" in request:
            goal = content.hit_locations.require(request["move_to"], "hit location", "/move_to")
            self._steps = _steps_towards(goal, content)
        target = request.get("target", {})
        uses = {name_key(use): use for place in content.hit_locations for use in place.hinders}
        self.hits = 0
        self.sta_lost = target.get("sta_lost", 0)
        # A penalty is one whichever sign it was typed with.
        self.penalties = {
            uses.get(name_key(use), use): -abs(n) for use, n in target.get("penalties", {}).items()
        }

    def shoot(self, roll: int) -> FrontiersShot:
        shot: FrontiersShot = {
            "roll": roll,
            "hit": roll <= self.chance,
            "sta_lost": 0,
            "total_sta_lost": self.sta_lost,
            "penalties": self.penalties,
        }
        if shot["hit"]:
            self._land(shot)
        if (stamina := self._request.get("target", {}).get("stamina")) is not None:
            shot["down"] = self.sta_lost >= stamina
        return shot

    def _land(self, shot: FrontiersShot) -> None:
        roll, content = shot["roll"], self._content
        rolled = next(place for place in content.hit_locations if roll % 10 in place.digits)
        location = self._moved(rolled)
        shot["location"] = location.name
        if location is not rolled:
            shot["moved_from"] = rolled.name
        extra = shot["extra_dice"] = min(_tens(roll), self._cap())
        shot["dice"], shot["damage"] = self._rolled_damage(extra)
        lost, half_steps, penalty = injury(shot["damage"], location, content)
        if half_steps:
            shot["wound"] = (
                "light" if half_steps < 2 else "moderate" if half_steps < 4 else "serious"
            )
        shot["sta_lost"], shot["wound_steps"], shot["penalty"] = (
            lost,
            tidy(half_steps / 2),
            -penalty,
        )
        self.hits += 1
        shot["total_sta_lost"] = self.sta_lost = self.sta_lost + lost
        shot["penalties"] = self.penalties = with_wound(self.penalties, location, penalty)

    def _cap(self) -> int:
        request = self._request
        return max(request.get("max_extra_dice", 9), _tens(request.get("knowledge_roll", 0)))

    def _moved(self, location: HitLocation) -> HitLocation:
        rules, request = self._content.combat, self._request
        levels = request.get("skill_level", 0) - rules.levels_lost_per_band * _bands(request)
        for _ in range(min(levels // rules.levels_per_move, len(self._steps))):
            location = self._steps.get(location, location)
        return location

    def _rolled_damage(self, extra: int) -> tuple[str, int]:
        weapon, sides = self._damage, self._content.combat.extra_die_sides
        parts = [weapon, Dice(extra, sides)] if extra else [weapon]
        if weapon.sides == sides:
            parts = [Dice(weapon.count + extra, sides, weapon.bonus)]
        dice, own = " + ".join(map(str, parts)), self._request.get("damage_rolls", [])
        if self.hits >= len(own):
            return dice, max(0, sum(part.roll(self._damage_dice) for part in parts))
        lowest = max(0, sum(part.lowest for part in parts))
        highest = max(0, sum(part.highest for part in parts))
        if not lowest <= own[self.hits] <= highest:
            detail = f"This hit rolls {dice}, which gives {lowest} to {highest}."
            raise InvalidInput.at(f"/damage_rolls/{self.hits}", detail)
        return dice, own[self.hits]
