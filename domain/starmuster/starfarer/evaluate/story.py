"""Abilities, perks and flaws that the story gives or takes away. No CP move."""

from starmuster.core.findings import Findings
from starmuster.starfarer.content.entries import TraitField
from starmuster.starfarer.content.indexes import tidied
from starmuster.starfarer.evaluate.advancement import BrokenRule
from starmuster.starfarer.evaluate.body import essence_too_low
from starmuster.starfarer.evaluate.reading import unknown_trait
from starmuster.starfarer.rules.character import Character, Effects, trait_key
from starmuster.starfarer.rules.prices import LOWEST_ATTRIBUTE
from starmuster.starfarer.rules.traits import HeldTrait
from starmuster.starfarer.schemas.events import StarfarerStoryEvent


class Story:
    def __init__(self, character: Character, findings: Findings) -> None:
        self._character = character
        self._findings = findings
        # The keys that each trait is held under, one for each subject.
        self._keys: dict[str, dict[str, None]] = {}
        for key, trait in character.traits.items():
            self._keys_of(trait)[key] = None

    def _keys_of(self, trait: HeldTrait) -> dict[str, None]:
        return self._keys.setdefault(trait_key(trait.kind, trait.name, trait.entry, None), {})

    def change(self, event: StarfarerStoryEvent, pointer: str, effects: Effects) -> Effects:
        """Returns the effects afterwards. Age and starting credits stay as they were."""
        character = self._character
        key, before = self._named(event)
        after = _gained(before, event) if event["event"] == "gain" else _lost(before, event)
        strength = after.entry.strength if after.entry else 0
        effects = effects._replace(
            size=effects.size + after.size - before.size,
            essence=effects.essence + after.essence - before.essence,
            strength=effects.strength + strength * (after.level - before.level),
        )
        essence = character.attributes["ESS"] + effects.essence
        if essence < LOWEST_ATTRIBUTE and after.essence < before.essence:
            raise BrokenRule("essence", essence_too_low(essence))
        if event["event"] == "gain" and ("essence" in event or "size" in event):
            message = f"{after.label} brings figures of its own."
            self._findings.approval("custom_entry", pointer, message)
        elif after.entry is None and not before.level:
            unknown = unknown_trait(character.content, after.kind, after.name)
            self._findings.note("story_change", pointer, f"{unknown} It changes no figure.")
        if after.level:
            character.traits[key], self._keys_of(after)[key] = after, None
        else:
            del character.traits[key], self._keys_of(after)[key]
        return effects

    def _named(self, event: StarfarerStoryEvent) -> tuple[str, HeldTrait]:
        """A loss needs no subject if the trait is held only once."""
        character = self._character
        kind: TraitField = (
            "abilities" if "ability" in event else "perks" if "perk" in event else "flaws"
        )
        name = event.get("ability") or event.get("perk") or event["flaw"]
        entry = character.content.trait_catalogs[kind].find(name)
        subject = tidied(event["subject"]) if "subject" in event else None
        blank = HeldTrait(kind, entry.name if entry else tidied(name), entry, subject)
        key, held = trait_key(kind, name, entry, subject), self._keys_of(blank)
        if event["event"] == "lose" and subject is None and held and key not in held:
            if len(held) > 1:
                message = f"{blank.name} is held more than once; give its subject."
                raise BrokenRule("story_change", message)
            key = next(iter(held))
        return key, character.traits.get(key, blank)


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
