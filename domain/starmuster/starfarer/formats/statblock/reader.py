"""Recognises the labels, figures and lists of a Starfarer stat block."""

import re
from collections.abc import Callable
from typing import Literal

from starmuster.core.shapes import JsonObject
from starmuster.core.text import name_key
from starmuster.formats.statblock.character import CharacterReader
from starmuster.formats.statblock.facts import (
    IS,
    NUMBER,
    SCORE_IS,
    Fact,
    Match,
    either,
    pattern,
    spellings,
)
from starmuster.formats.statblock.items import Item, items_of
from starmuster.formats.statblock.play_events import MAX_EXPERIENCE
from starmuster.formats.statblock.reader import Form, Section
from starmuster.starfarer.content.entries import TraitField
from starmuster.starfarer.content.model import StarfarerRulebook
from starmuster.starfarer.formats.statblock.entries import (
    add_specialization,
    ref_of_entry,
    skill_from,
    trait_from,
)
from starmuster.starfarer.schemas.options import AREAS

FreeCategory = Literal["native_language", "home_planet", "home_region", "free_vehicle"]
FREE_CATEGORIES: tuple[FreeCategory, ...] = (
    "native_language",
    "home_planet",
    "home_region",
    "free_vehicle",
)

_FIGURES = {
    "proficiency_level": r"pl|proficiency(?: level)?",
    "mass": "mass",
    "resilience": "resilience",
    "initiative": "init(?:iative)?",
    "stun_limit": "stun(?: limit)?",
    "move_bonus": "move bonus",
    "walking": "walk(?:ing)?",
    "running": "run(?:ning)?",
    "sprinting": "sprint(?:ing)?",
    "encumbrance": "enc(?:umbrance)?",
    "karma_limit": "karma limit",
}
_TRAIT_LABELS: dict[TraitField, str] = {
    "abilities": "(?:special )?abilities",
    "perks": "perks?|advantages?|cyberware",
    "flaws": "flaws?|disadvantages?",
}
_SERIES = r"((?: ?/ ?[0-9]++){0,6})"
_NAME_OF_SKILL = pattern(r"[^0-9(,;]{1,60}")


class StarfarerReader(CharacterReader[StarfarerRulebook]):
    """Collects what a block says. `lists` holds build entries, by the build's field."""

    def __init__(self, book: StarfarerRulebook) -> None:
        super().__init__(book)
        self.content = content = book.content
        # The second figure of a score written as `ESS 2 (5)`.
        self.second_scores: dict[str, int] = {}
        self._last_skill: JsonObject | None = None
        self.facts = [*self._figures(), *self.common_facts()]
        self.skills = Section("skills?|psionics?", Form.RATED, self._skill, self._is_skill)
        self.sections = [
            self.skills,
            *(
                Section(labels, Form.LISTED, self._trait(kind), self._is_trait)
                for kind, labels in _TRAIT_LABELS.items()
            ),
            Section(
                "templates?|archetypes?",
                Form.LISTED,
                self._named_template,
                self.among(content.templates),
            ),
            Section("priorities", Form.PROSE, self._priorities),
            Section("damage|wounds", Form.PROSE, self._damage),
            *(
                Section(name.replace("_", " "), Form.SINGLE, self.text(name))
                for name in FREE_CATEGORIES
            ),
            Section("figured(?: values)?", Form.FACTS),
            *self.common_sections(),
        ]

    def _figures(self) -> list[Fact]:
        names = either(spellings(self.content.attributes))
        second = r"(?: ?/ ?([0-9]++)| ?\((?:base |modified )?([0-9]++)\))?"
        xp = rf"(?:experience|xp){IS}"
        return [
            Fact(pattern(rf"({names}){SCORE_IS}{NUMBER}{second}"), self._score, scores=True),
            Fact(
                pattern(rf"move(?:ment)?{IS}{NUMBER} ?/ ?{NUMBER} ?/ ?{NUMBER}"),
                self.figures("walking", "running", "sprinting"),
            ),
            Fact(
                pattern(rf"karma{IS}{NUMBER}(?: ?(?:/|of) ?{NUMBER})?"),
                self.figures("karma", "karma_limit"),
            ),
            Fact(pattern(rf"shock{IS}([0-9]++)(\.[0-9]{{1,20}}| [12]/3)?{_SERIES}"), self._shock),
            Fact(pattern(rf"wound levels{IS}([0-9]++){_SERIES}"), self._wound_levels),
            *(
                Fact(pattern(rf"(?:{words}){IS}\+?{NUMBER}"), self.figures(key))
                for key, words in _FIGURES.items()
            ),
            Fact(
                pattern(rf"{xp}{NUMBER}(?: ?cp)? earned"),
                self.figures("earned", most=MAX_EXPERIENCE),
            ),
            Fact(
                pattern(rf"{xp}{NUMBER}(?: ?cp)?(?: unspent)?"),
                self.figures("experience", most=MAX_EXPERIENCE),
            ),
            Fact(
                pattern(rf"{NUMBER}(?: ?cp)? unspent"),
                self.figures("experience", most=MAX_EXPERIENCE),
            ),
        ]

    def is_skill(self, line: str, start: int) -> bool:
        name = _NAME_OF_SKILL.match(line, start)
        if name is None or not line[name.end() : name.end() + 2].strip(" ,;"):
            return False
        return self.content.skill_index.find(name[0].strip(" :-")) is not None and (
            name[0].rstrip(" :") in self.content.skills
            or not name_key(name[0]).startswith("native")
        )

    def race(self, match: Match) -> bool:
        """A character may be of two races, with a template for each."""
        entry = self.content.races.find(match[0])
        if entry and entry.template:
            self.found.setdefault("race", entry.name)
            return self._add_template(entry.template)
        return super().race(match)

    def _score(self, match: Match) -> bool:
        entry = self.content.attributes.find(match[1])
        if entry and (second := match[3] or match[4]):
            self.second_scores.setdefault(entry.name, self.number(second))
        return self.score(match[1], self.number(match[2]))

    def _series(self, text: str) -> list[int]:
        return [self.number(digits) for digits in re.findall("[0-9]+", text)]

    def _shock(self, match: Match) -> bool:
        part = match[2] or ".0"
        fraction = float(part) if part[0] == "." else int(part[1]) / 3
        return self.put("shock", [self.number(match[1]) + fraction, *self._series(match[3])])

    def _wound_levels(self, match: Match) -> bool:
        return self.put("wound_levels", self._series(match[1] + match[2]))

    def _add_template(self, name: str) -> bool:
        entry = self.content.templates.find(name)
        name = entry.name if entry else name
        return name in self.lists.get("templates", ()) or self.listed("templates", name)

    def _named_template(self, item: Item) -> bool:
        name = self.shown(item.text)
        return name is not None and self._add_template(name)

    def _priorities(self, item: Item) -> bool:
        words = re.findall(r"[^\W\d_]+", item.text.lower())
        areas = [word for word in words if word not in ("then", "and")]
        return sorted(areas) == sorted(AREAS) and self.put("priorities", areas)

    def _damage(self, item: Item) -> bool:
        for each in items_of(item.text, rated=True):
            region = self.content.regions.find(self.literals.show(each.name))
            if region is None or each.level is None:
                self.mark_unread(each.text)
                continue
            wound = {"wound": self.literals.show(", ".join(each.notes))} if each.notes else {}
            damage = self.number(each.level, MAX_EXPERIENCE)
            self.listed("damage_tracks", {"name": region.name, "damage": damage} | wound)
        return True

    def _specializes_last_skill(self, item: Item) -> bool:
        ref = self._last_skill and ref_of_entry(self.content, self._last_skill)
        return bool(ref and item.level and ref.specialization_named(item.name))

    def _is_skill(self, item: Item) -> bool:
        known = item.name in self.content.psionics or self.content.skill_index.find(item.name)
        return item.level is not None and (bool(known) or self._specializes_last_skill(item))

    def _skill(self, item: Item) -> bool:
        """A specialization may stand as an item of its own, after its skill."""
        named = item.name in self.content.skills or item.name in self.content.psionics
        if self._last_skill and not named and self._specializes_last_skill(item):
            add_specialization(self, self._last_skill, item)
            return True
        entry = skill_from(self, item)
        if entry is None:
            return False
        self._last_skill = entry
        return self.listed(
            "psionics" if entry["name"] in self.content.psionics else "skills", entry
        )

    def _is_trait(self, item: Item) -> bool:
        """`Age 2` is a flaw, and `Age 24` is not."""
        entry = self.content.traits.find(item.name)
        return entry is not None and len(item.level or "") <= len(str(entry.max_level))

    def _trait(self, kind: TraitField) -> Callable[[Item], bool]:
        def take(item: Item) -> bool:
            if item.name in self.content.psionics:
                return self._skill(item)
            found = trait_from(self, item, kind)
            if found and found[1].get("level") != 0:
                return self.listed(*found)
            return False

        return take
