"""The `ranged-attack` route: resolves one shot or a burst, shot by shot."""

from typing import NamedTuple

from starmuster.core.action import Action
from starmuster.core.arithmetic import tidy
from starmuster.core.dice import Dice
from starmuster.core.errors import InvalidInput
from starmuster.core.stream import Stream, fresh_seed
from starmuster.core.text import counted, name_key, suggestion
from starmuster.frontiers.content.model import FrontiersContent, FrontiersRulebook
from starmuster.frontiers.rules import attacks, figures, wounds
from starmuster.frontiers.schemas.ranged_attack import (
    MAX_SHOTS,
    FrontiersAttack,
    FrontiersAttackRequest,
    FrontiersShot,
)

# The fields that adjust a chance to hit, and so do not go with a final one.
_ADJUSTMENTS = ("ranged_base", "cover", "careful_aim", "modifier")


class _Weapon(NamedTuple):
    name: str
    damage: Dice
    most_shots: int


def run(book: FrontiersRulebook, request: FrontiersAttackRequest) -> FrontiersAttack:
    content, seed = book.content, request.get("seed") or fresh_seed()
    chance, weapon = _chance(request, content), _weapon(request, content)
    rolls = _attack_rolls(request, weapon, seed)
    burst = _Burst(request, content, weapon, Stream(seed, "damage"))
    shots = [burst.shoot(roll, chance) for roll in rolls]
    if len(request.get("damage_rolls", ())) > burst.hits:
        detail = f"The attack has {counted(burst.hits, 'hit')}; send one total for each hit."
        raise InvalidInput.at("/damage_rolls", detail)
    target = request.get("target", {}).copy()
    target["sta_lost"], target["penalties"] = burst.sta_lost, burst.penalties
    return {
        "seed": seed,
        "weapon": weapon.name,
        "chance": chance,
        "hit": burst.hits > 0,
        "sta_lost": sum(shot["sta_lost"] for shot in shots),
        "shots": shots,
        "target": target,
    }


def _chance(request: FrontiersAttackRequest, content: FrontiersContent) -> int:
    if "chance" in request:
        if clash := next((field for field in _ADJUSTMENTS if field in request), None):
            detail = f"`chance` is final, so {clash} would do nothing. Send `ranged_base` instead."
            raise InvalidInput.at(f"/{clash}", detail)
        return request["chance"]
    if "ranged_base" not in request:
        raise InvalidInput.at("/chance", "Send the chance to hit, or the attacker's ranged_base.")
    chance = figures.skill_chance(request["ranged_base"], request.get("skill_level", 0), content)
    distance, cover = request.get("range", "point blank"), request.get("cover", "none")
    chance += attacks.hit_modifier(distance, cover, request.get("careful_aim", False), content)
    return chance + request.get("modifier", 0)


def _weapon(request: FrontiersAttackRequest, content: FrontiersContent) -> _Weapon:
    """A weapon of the catalog, or bare dice."""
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
    return _Weapon(name, attacks.damage_at_energy(dice, energy), item.shots if item else MAX_SHOTS)


def _attack_rolls(request: FrontiersAttackRequest, weapon: _Weapon, seed: str) -> list[int]:
    """The caller's own d100 rolls, and then the seed's."""
    own = request.get("rolls", [])
    count = request.get("shots", len(own) or 1)
    if len(own) > count:
        raise InvalidInput.at("/rolls", f"That is more rolls than {counted(count, 'shot')}.")
    if count > weapon.most_shots:
        detail = f"{weapon.name} fires at most {counted(weapon.most_shots, 'shot')} in a turn."
        raise InvalidInput.at("/shots" if "shots" in request else "/rolls", detail)
    stream = Stream(seed)
    return [roll or 100 for roll in own] + [stream.between(1, 100) for _ in range(count - len(own))]


class _Burst:
    """The shots of one attack, and the running state of their target."""

    def __init__(
        self,
        request: FrontiersAttackRequest,
        content: FrontiersContent,
        weapon: _Weapon,
        damage_dice: Stream,
    ) -> None:
        self._request, self._content = request, content
        self._weapon, self._damage_dice = weapon, damage_dice
        self._goal = None
        if "move_to" in request:
            self._goal = content.hit_locations.require(
                request["move_to"], "hit location", "/move_to"
            )
        target = request.get("target", {})
        uses = {name_key(use): use for place in content.hit_locations for use in place.hinders}
        self.hits = 0
        self.sta_lost = target.get("sta_lost", 0)
        # A penalty is negative, whichever sign it was typed with.
        self.penalties = {
            uses.get(name_key(use), use): -abs(n) for use, n in target.get("penalties", {}).items()
        }

    def shoot(self, roll: int, chance: int) -> FrontiersShot:
        shot: FrontiersShot = {
            "roll": roll,
            "hit": attacks.hits(roll, chance),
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
        request, content = self._request, self._content
        location = rolled = attacks.hit_location(shot["roll"], content)
        if self._goal:
            distance = request.get("range", "point blank")
            moves = attacks.moves_allowed(request.get("skill_level", 0), distance, content)
            location = attacks.moved_towards(self._goal, rolled, moves, content)
        shot["location"] = location.name
        if location is not rolled:
            shot["moved_from"] = rolled.name
        cap, knowledge_roll = request.get("max_extra_dice"), request.get("knowledge_roll", 0)
        shot["extra_dice"] = attacks.extra_dice(shot["roll"], cap, knowledge_roll)
        dice = attacks.damage_dice(self._weapon.damage, shot["extra_dice"], content)
        shot["dice"] = " + ".join(map(str, dice))
        shot["damage"] = self._damage(dice, shot["dice"])
        injury = wounds.injury(shot["damage"], location, content)
        if injury.half_steps:
            shot["wound"] = wounds.severity(injury.half_steps)
        shot["sta_lost"] = injury.sta_lost
        shot["wound_steps"] = tidy(injury.half_steps / 2)
        shot["penalty"] = -injury.penalty
        self.hits += 1
        self.sta_lost += injury.sta_lost
        self.penalties = wounds.penalties_after(self.penalties, location, injury.penalty)
        shot["total_sta_lost"], shot["penalties"] = self.sta_lost, self.penalties

    def _damage(self, dice: list[Dice], label: str) -> int:
        """The caller's own total for this hit, or else a roll."""
        own = self._request.get("damage_rolls", [])
        if self.hits >= len(own):
            return max(0, sum(part.roll(self._damage_dice) for part in dice))
        lowest = max(0, sum(part.lowest for part in dice))
        highest = max(0, sum(part.highest for part in dice))
        if not lowest <= own[self.hits] <= highest:
            detail = f"This hit rolls {label}, which gives {lowest} to {highest}."
            raise InvalidInput.at(f"/damage_rolls/{self.hits}", detail)
        return own[self.hits]


ACTION: Action[FrontiersRulebook] = Action(
    name="ranged-attack",
    summary="Resolve a ranged attack",
    description=(
        "Rolls each shot to hit, adds damage dice for the roll's tens digit, finds the location "
        "from its ones digit, and gives the STA lost, the wound and the target's running "
        "penalties. Bring your own dice, or send a seed."
    ),
    request_type=FrontiersAttackRequest,
    answer_type=FrontiersAttack,
    example={
        "chance": 32,
        "weapon": "Gyrojet Pistol",
        "rolls": [29, 37, 8],
        "damage_rolls": [18, 10],
        "target": {"stamina": 45},
    },
    run=run,
)
