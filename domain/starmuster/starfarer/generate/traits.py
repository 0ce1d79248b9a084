"""Draws abilities, perks, psionics and flaws that suit a role and each other."""

from starmuster.core.stream import Stream
from starmuster.starfarer.content.entries import TraitEntry
from starmuster.starfarer.generate.roles import Profile, Tables
from starmuster.starfarer.rules.character import Character
from starmuster.starfarer.rules.prices import level_for, specialization_cap, triangle

_DRAWS = 10
_SWEEPS = 8
_ADULT = 16
# Cyberware that is drawn leaves at least this much Essence.
_LEAST_ESSENCE = 2


class Picker:
    """Never changes an entry of the base. Each method returns the points that it used."""

    __slots__ = (
        "age",
        "barred",
        "character",
        "essence",
        "profile",
        "spare_essence",
        "stream",
        "tables",
    )

    def __init__(
        self, character: Character, profile: Profile, tables: Tables, stream: Stream, age: int
    ) -> None:
        self.age = age
        self.character = character
        self.profile = profile
        self.tables = tables
        self.stream = stream
        self.barred = set(profile.avoids)
        self.essence = self.spare_essence = 0
        for trait in character.traits.values():
            if trait.entry:
                self.barred |= tables.excluded[trait.name]
            self.essence += trait.essence

    def allow_cyberware(self, least_essence: int, karma: int) -> None:
        """As much as leaves this Essence, and room for this karma."""
        character, spare = self.character, 0
        most = character.attributes["ESS"] + self.essence - max(least_essence, _LEAST_ESSENCE)
        while spare < most and character.karma_room(self.essence - spare - 1) >= karma:
            spare += 1
        self.spare_essence = spare

    def signature(self, points: int, *, flaws: bool) -> int:
        left = points
        for entry in self.profile.signature:
            if (entry.kind == "flaws") == flaws and self._most(entry, left):
                left -= self._take(entry, 1)
        return points - left

    def draw(
        self, deck: list[TraitEntry], points: int, count: int = _DRAWS, enough: int = 0
    ) -> int:
        """Up to `count` new traits, within `points`; it stops with `enough` left."""
        below, left, barred, size = self.stream.below, points, self.barred, len(deck)
        for _ in range(_DRAWS if deck else 0):
            entry = deck[below(size)]
            if (
                entry.cost <= left
                and entry.name not in barred
                and (most := self._most(entry, left))
            ):
                # High levels are rare unless there are many points to place.
                left -= self._take(entry, 1 + below(min(most, 2 + left // 40)) if most > 1 else 1)
                count -= 1
                if not count or left <= enough:
                    break
        return points - left

    def deepen(self, points: int, *, flaws: bool) -> int:
        """One more level of each trait that is held, if that moves no figure."""
        left = points
        for trait in self.character.traits.values():
            entry = trait.entry
            if (
                entry
                and (trait.kind == "flaws") == flaws
                and trait.level < entry.max_level
                and entry.cost <= left
                and not (
                    trait.pointer or entry.years or entry.essence or entry.size or entry.strength
                )
                and trait.level < self._earned(entry)
            ):
                trait.set_level(trait.level + 1)
                left -= entry.cost
        return points - left

    def sweep(self, points: int, most: int, *, flaws: bool) -> int:
        """Goes through the whole catalog until `points` are placed; never past `most`."""
        entries = self.tables.plain_flaws if flaws else self.tables.plain_advantages
        placed = 0
        for _ in range(_SWEEPS):
            before = placed
            placed += self.deepen(points - placed, flaws=flaws)
            for entry in entries:
                if placed >= points:
                    return placed
                if entry.cost <= points - placed and (level := self._most(entry, points - placed)):
                    placed += self._take(entry, level)
            if placed == before:
                break
        fitting = (entry for entry in entries if self._most(entry, most - placed))
        if placed < points and (last := min(fitting, key=lambda e: e.cost, default=None)):
            placed += self._take(last, 1)
        return placed

    def _most(self, entry: TraitEntry, points: int) -> int:
        """The highest level at which a new trait can be taken; 0 if it cannot."""
        if entry.name in self.barred:
            return 0
        most = self._earned(entry) if entry.years_to_earn else entry.max_level
        if most * entry.cost > points:
            most = points // entry.cost if points > 0 else 0
        return min(most, self.spare_essence // -entry.essence) if entry.essence else most

    def _earned(self, entry: TraitEntry) -> int:
        if not entry.years_to_earn:
            return entry.max_level
        return min(entry.max_level, max(1, (self.age - _ADULT) // entry.years_to_earn))

    def _take(self, entry: TraitEntry, level: int) -> int:
        subject = self.stream.pick(entry.subjects) if entry.subjects else None
        trait = self.character.add_trait(entry, subject)
        trait.set_level(level)
        self.barred |= self.tables.excluded[trait.name]
        self.essence += trait.essence
        self.spare_essence += trait.essence
        return trait.cost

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
