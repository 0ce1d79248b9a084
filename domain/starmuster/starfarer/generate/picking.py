"""Draws abilities, perks, psionics and flaws that suit a role and each other."""

from starmuster.core.stream import Stream
from starmuster.starfarer.character import Character
from starmuster.starfarer.entries import TraitEntry
from starmuster.starfarer.generate.tables import Profile, Tables
from starmuster.starfarer.prices import level_for, specialization_cap, triangle

_DRAWS = 14
_SWEEPS = 8
# Cyberware that is drawn leaves at least this much Essence.
_LEAST_ESSENCE = 2


class Picker:
    """Never changes an entry of the base. Each method returns the points that it used."""

    __slots__ = ("barred", "character", "essence", "profile", "spare_essence", "stream", "tables")

    def __init__(
        self, character: Character, profile: Profile, tables: Tables, stream: Stream
    ) -> None:
        self.character = character
        self.profile = profile
        self.tables = tables
        self.stream = stream
        self.barred = set(profile.avoids)
        self.essence = self.spare_essence = 0
        for trait in character.traits.values():
            self.barred |= tables.excluded[trait.name]
            self.essence += trait.essence

    def allow_cyberware(self, least_essence: int, karma: int) -> None:
        """As much as leaves this Essence, and room for this karma."""
        character, spare = self.character, 0
        most = character.attributes["ESS"] + self.essence - max(least_essence, _LEAST_ESSENCE)
        while spare < most and character.karma_room(self.essence - spare - 1) >= karma:
            spare += 1
        self.spare_essence = spare

    def draw(self, deck: list[TraitEntry], points: int, count: int = _DRAWS) -> int:
        """Up to `count` new traits, within `points`."""
        below, left, barred = self.stream.below, points, self.barred
        for _ in range(_DRAWS if deck else 0):
            entry = deck[below(len(deck))]
            if entry.cost > left or entry.name in barred:
                continue
            most = min(entry.max_level, left // entry.cost)
            if entry.essence:
                most = min(most, self.spare_essence // -entry.essence)
            if most:
                # High levels are rare unless there are many points to place.
                level = 1 + below(min(most, 2 + left // 40)) if most > 1 else 1
                left -= self._take(entry, level)
                count -= 1
                if not count or not left:
                    break
        return points - left

    def sweep(self, entries: list[TraitEntry], points: int, most: int) -> int:
        """Raises what is held, then takes more, until `points` are placed; never past `most`."""
        placed = 0
        for _ in range(_SWEEPS):
            before = placed
            for trait in self.character.traits.values():
                entry = trait.entry
                if (
                    entry
                    and trait.level < entry.max_level
                    and entry.cost <= points - placed
                    and not trait.pointer
                    and entry in entries
                ):
                    trait.set_level(trait.level + 1)
                    placed += entry.cost
            for entry in entries:
                if placed >= points:
                    return placed
                if entry.cost <= points - placed and entry.name not in self.barred:
                    placed += self._take(
                        entry, min(entry.max_level, (points - placed) // entry.cost, 3)
                    )
            if placed == before:
                break
        if placed < points < most:
            fitting = (
                e
                for e in entries
                if points <= placed + e.cost <= most and e.name not in self.barred
            )
            if entry := min(fitting, key=lambda entry: entry.cost, default=None):
                placed += self._take(entry, 1)
        return placed

    def _take(self, entry: TraitEntry, level: int) -> int:
        subject = self.stream.pick(entry.subjects) if entry.subjects else None
        self.character.trait(entry.kind, entry.name, entry, subject).set_level(level)
        self.barred |= self.tables.excluded[entry.name]
        self.essence += entry.essence * level
        self.spare_essence += entry.essence * level
        return entry.cost * level

    def psionics(self, points: int) -> int:
        """One primary with what specializations the points allow, or more for one already held."""
        character, stream = self.character, self.stream
        prices, left = character.content.prices, points
        held = list(character.psionics.values())
        if not held:
            level = min(level_for(points * 3 // 5 // prices.psionic_factor), prices.normal_limit)
            if not (level and self.tables.psionics):
                return 0
            held = [character.psionic(stream.pick(self.tables.psionics))]
            character.raise_skill(held[0], triangle(level))
            left -= held[0].cost
        uses = character.content.psionic_specializations
        for psionic in held:
            names = [n for n in psionic.ref.specializations if uses[n].minimum <= psionic.level]
            for name in stream.sample(names, 0 if psionic.specializations else 3):
                affordable = (
                    max(0, left - uses[name].minimum) // prices.psionic_specialization_factor
                )
                most = min(specialization_cap(psionic.level), level_for(affordable))
                if most:
                    special = character.specialization(psionic, name)
                    special.level = max(1, most - stream.below(2))
                    left -= special.price(special.level)
        return points - left
