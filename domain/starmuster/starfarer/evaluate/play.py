"""Applies what has happened since creation."""

from dataclasses import dataclass, field

from starmuster.core.belongings import Belongings
from starmuster.core.findings import Findings, remove
from starmuster.core.ledger import Ledger
from starmuster.core.play import DamageEvent, HealEvent
from starmuster.starfarer.character import Character, Effects, trait_key
from starmuster.starfarer.entries import TraitField
from starmuster.starfarer.evaluate.advancement import BrokenRule, Purchase, banking, spending
from starmuster.starfarer.evaluate.body import essence_too_low
from starmuster.starfarer.events import StarfarerEvent, StarfarerStoryEvent
from starmuster.starfarer.held import HeldTrait
from starmuster.starfarer.prices import LOWEST_ATTRIBUTE
from starmuster.starfarer.reading import unknown_trait
from starmuster.starfarer.skill_index import tidied

_POOL = "experience"


@dataclass(slots=True)
class Life:
    """A character from the end of creation on."""

    character: Character
    ledger: Ledger
    findings: Findings
    belongings: Belongings
    effects: Effects
    karma: int
    alive: bool = True
    experience: int = 0
    damage: dict[str, int] = field(default_factory=dict)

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
            self.ledger.bases[_POOL] = self.ledger.bases.get(_POOL, 0) + event["amount"]
        elif event["event"] == "spend":
            self._pay_for(spending(self.character, event), pointer)
        elif event["event"] == "bank":
            self._pay_for(banking(self.character, event), pointer)
        elif event["event"] == "gain" or event["event"] == "lose":
            self._change_by_story(event, pointer)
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
        self.ledger.bases.setdefault(_POOL, 0)
        self.ledger.charge(_POOL, cost, pointer, label, level)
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

    def _change_by_story(self, event: StarfarerStoryEvent, pointer: str) -> None:
        character = self.character
        kind: TraitField = (
            "abilities" if "ability" in event else "perks" if "perk" in event else "flaws"
        )
        name = event.get("ability") or event.get("perk") or event["flaw"]
        entry = character.content.trait_catalogs[kind].find(name)
        subject = tidied(event["subject"]) if "subject" in event else None
        key = trait_key(kind, name, entry, subject)
        blank = HeldTrait(kind, entry.name if entry else tidied(name), entry, subject)
        if event["event"] == "lose" and key not in character.traits and entry and not subject:
            key = self._only_one(entry.name) or key
        before = character.traits.get(key, blank)
        after = _gained(before, event) if event["event"] == "gain" else _lost(before, event)
        effects = self._effects_with(before, after)
        essence = character.attributes["ESS"] + effects.essence
        if essence < LOWEST_ATTRIBUTE and after.essence < before.essence:
            raise BrokenRule("essence", essence_too_low(essence))
        if "essence" in event or "size" in event:
            message = f"{after.label} brings figures of its own."
            self.findings.approval("custom_entry", pointer, message)
        elif entry is None and not before.level:
            message = f"{unknown_trait(character.content, kind, name)} It changes no figure."
            self.findings.note("story_change", pointer, message)
        character.traits[key] = after
        if not after.level:
            del character.traits[key]
        self.effects = effects
        self._change_karma(0)

    def _only_one(self, name: str) -> str | None:
        """The key of a trait that is held under just one subject."""
        keys = (key for key, trait in self.character.traits.items() if trait.name == name)
        first, second = next(keys, None), next(keys, None)
        if second:
            raise BrokenRule("story_change", f"{name} is held more than once; give its subject.")
        return first

    def _effects_with(self, before: HeldTrait, after: HeldTrait) -> Effects:
        """Age and starting credits were settled at creation, and stay."""
        effects, per_level = self.effects, after.entry.strength if after.entry else 0
        return effects._replace(
            size=effects.size + after.size - before.size,
            essence=effects.essence + after.essence - before.essence,
            strength=effects.strength + per_level * (after.level - before.level),
        )


def _at_level(trait: HeldTrait, level: int) -> HeldTrait:
    after = HeldTrait(trait.kind, trait.name, trait.entry, trait.subject)
    if level:
        after.level, after.size, after.essence = trait.level, trait.size, trait.essence
        after.set_level(level)
    return after


def _gained(trait: HeldTrait, event: StarfarerStoryEvent) -> HeldTrait:
    level = trait.level + event.get("levels", 1)
    if trait.entry and level > trait.entry.max_level:
        message = f"{trait.label} would be level {level}; the most is {trait.entry.max_level}."
        raise BrokenRule("trait_level", message)
    after = _at_level(trait, level)
    after.size, after.essence = event.get("size", after.size), event.get("essence", after.essence)
    return after


def _lost(trait: HeldTrait, event: StarfarerStoryEvent) -> HeldTrait:
    levels = event.get("levels", trait.level)
    if not 0 < levels <= trait.level:
        has = f"only level {trait.level} of" if trait.level else "no"
        raise BrokenRule("story_change", f"The character has {has} {trait.label}.")
    return _at_level(trait, trait.level - levels)
