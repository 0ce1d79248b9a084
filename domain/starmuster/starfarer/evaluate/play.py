"""Applies what has happened since creation."""

from dataclasses import dataclass, field

from starmuster.core.belongings import Belongings
from starmuster.core.costs import CostBreakdown
from starmuster.core.findings import Findings, remove
from starmuster.core.play import DamageEvent, HealEvent
from starmuster.starfarer.evaluate.advancement import BrokenRule, Purchase, banking, spending
from starmuster.starfarer.evaluate.story import Story
from starmuster.starfarer.rules.character import Character, Effects
from starmuster.starfarer.schemas.events import StarfarerEvent

_POOL = "experience"


@dataclass(slots=True)
class Life:
    """A character from the end of creation on."""

    character: Character
    breakdown: CostBreakdown
    findings: Findings
    belongings: Belongings
    effects: Effects
    karma: int
    alive: bool = True
    experience: int = 0
    damage: dict[str, int] = field(default_factory=dict)
    story: Story | None = None

    def apply(self, event: StarfarerEvent, pointer: str) -> None:
        try:
            if event["event"] in ("credits", "buy", "gear"):
                self.belongings.apply(event, pointer)
            elif self.alive:
                self._live_through(event, pointer)
            else:
                raise BrokenRule("dead", "The character is dead; only belongings can change.")
        except BrokenRule as broken:
            self.findings.error(broken.rule, pointer, broken.message, [remove(pointer)])

    def _live_through(self, event: StarfarerEvent, pointer: str) -> None:
        if event["event"] == "award":
            self.experience += event["amount"]
            self.breakdown.bases[_POOL] = self.breakdown.bases.get(_POOL, 0) + event["amount"]
        elif event["event"] == "spend":
            self._pay_for(spending(self.character, event), pointer)
        elif event["event"] == "bank":
            self._pay_for(banking(self.character, event), pointer)
        elif event["event"] == "gain" or event["event"] == "lose":
            self.story = self.story or Story(self.character, self.findings)
            self.effects = self.story.change(event, pointer, self.effects)
            self._change_karma(0)
        elif event["event"] == "karma":
            self._change_karma(event["amount"])
        elif event["event"] == "damage":
            region = self._region(event)
            self.damage[region] = self.damage.get(region, 0) + event["amount"]
        elif event["event"] == "heal":
            self._heal(event)
        else:
            self.alive = False

    def _pay_for(self, purchase: Purchase, pointer: str) -> None:
        label, level, cost, make = purchase
        if cost > self.experience:
            message = f"This costs {cost} CP for {label}, and {self.experience} are unspent."
            raise BrokenRule("experience", message)
        self.experience -= cost
        self.breakdown.bases.setdefault(_POOL, 0)
        self.breakdown.charge(_POOL, cost, pointer, label, level)
        make(pointer, self.findings)

    def _change_karma(self, amount: int) -> None:
        if -amount > self.karma:
            message = f"This spends {-amount} karma, and the character has {self.karma}."
            raise BrokenRule("karma_spent", message)
        self.karma = min(self.karma + amount, self.character.karma_limit(self.effects.essence))

    def _region(self, event: DamageEvent | HealEvent) -> str:
        content = self.character.content
        name = event.get("location", content.body.default_region)
        region = content.regions.find(name)
        if region is None:
            raise BrokenRule("unknown_name", content.regions.unknown(name, "region"))
        return region.name

    def _heal(self, event: HealEvent) -> None:
        """With no location, the points go to vital regions first and the worst hurt first."""
        regions, damage, left = self.character.content.regions, self.damage, event["amount"]
        if "location" in event:
            hurt = [self._region(event)]
        else:
            hurt = sorted(damage, key=lambda name: (not regions[name].vital, -damage[name], name))
        for name in hurt:
            healed = min(left, damage.get(name, 0))
            damage[name] = damage.get(name, 0) - healed
            left -= healed
