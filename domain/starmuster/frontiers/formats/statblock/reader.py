"""The words and figures of a Frontiers or Alpha Dawn stat block."""

from collections.abc import Callable
from typing import Any, get_args

from starmuster.core.arithmetic import tidy
from starmuster.core.rulebook import AnyRulebook
from starmuster.core.text import name_key
from starmuster.formats.statblock.character import CharacterReader
from starmuster.formats.statblock.facts import (
    IS,
    NUMBER,
    SCORE_IS,
    Fact,
    Firmness,
    Match,
    either,
    pattern,
    phrases,
    spellings,
)
from starmuster.formats.statblock.history import MAX_EXPERIENCE
from starmuster.formats.statblock.items import Item, item_of, parts_of
from starmuster.formats.statblock.reader import Form, Section
from starmuster.frontiers.content.model import FrontiersContent
from starmuster.frontiers.schemas.build import ContactKind, Frequency

_FIGURES = {
    "punching": r"ps|punch(?:ing)?(?: score)?",
    "initiative_modifier": r"im|init(?:iative)?(?: mod(?:ifier)?)?",
    "ranged": r"rw|ranged(?: weapons?| base)?",
    # After a score, or too high to be a level of the Melee skill.
    "melee": rf"m|mw|melee base|(?<=[0-9] )melee|melee(?: weapons?)?(?={IS}(?!10\b)[0-9]{{2}})",
    "edge": "edge(?: points)?",
    "friends": "friends",
    "acquaintances": "acquaintances",
    "walking": "walk(?:ing)?",
    "running": "run(?:ning)?",
    "limbs": "limbs",
}
_OLD_PSA = r"military|technological|technical|tech|bio-?social"
_COST = pattern(r"([0-9]++)(\.5)? ?bp")
_CHANCE = pattern(r"([0-9]++) ?%")
_WOUND = pattern(r"([0-9]++) sta(?:, -([0-9]++))?")
_NAME_OF_SKILL = pattern(r"[^0-9(,;]{1,60}")
_FREQUENCIES = {name_key(word): word for word in get_args(Frequency)}


class FrontiersReader(CharacterReader):
    """`lists` holds build entries by field; skills stay as they were written, with their lines."""

    def __init__(self, book: AnyRulebook) -> None:
        super().__init__(book)
        content: FrontiersContent = book.content
        self.content = content
        self.written_skills: list[tuple[int, Item]] = []
        self.payments: dict[str, list[tuple[int, Item]]] = {}
        self.facts = [*self._figures(), *self.common_facts(), *self._names()]
        self.skills = Section(
            f"(?:(?:{_OLD_PSA}) )?skills?", Form.RATED, self._skill, self._is_rated_skill
        )
        self.psas = Section(
            "psas?|primary skill areas?", Form.LISTED, self._psa("psas"), self.among(content.psas)
        )
        abilities = self.among(content.racial_abilities)
        self.sections = [
            self.skills,
            self.psas,
            Section("later psas?", Form.LISTED, self._psa("later_psas")),
            Section("(?:skill )?suites?", Form.RATED, self._suite, self.among(content.suites)),
            Section(
                "(?:(?:special|racial) )?abilities|special", Form.RATED, self._ability, abilities
            ),
            *(
                Section(f"{field}?", Form.LISTED, self._quality(field), self.among(catalog))
                for field, catalog in (
                    ("advantages", content.advantages),
                    ("disadvantages", content.disadvantages),
                )
            ),
            Section("contacts?", Form.LISTED, self._contact, self._is_contact),
            Section("wounds", Form.LISTED, self._wound),
            Section("bp spent", Form.PROSE, self._payment("bp")),
            Section("xp spent", Form.PROSE, self._payment("xp")),
            Section("profession|movement", Form.FACTS),
            *self.common_sections(),
        ]

    def _figures(self) -> list[Fact]:
        name = f"({either(spellings(self.content.attributes))})"
        pair = pattern(rf"{name} ?/ ?{name}{SCORE_IS}{NUMBER}(?: ?/ ?{NUMBER})?")
        xp = r"(?:xp|exp|experience(?: points)?)"
        return [
            Fact(pair, self._pair, scores=True),
            Fact(pattern(rf"current (?:sta|stamina){IS}(-?){NUMBER}"), self._stamina),
            Fact(pattern(rf"{name}{SCORE_IS}{NUMBER}"), self._score, scores=True),
            Fact(
                pattern(rf"walk ?/ ?run{IS}{NUMBER} ?/ ?{NUMBER}"),
                self.figures("walking", "running"),
            ),
            Fact(pattern(rf"{NUMBER} edge given"), self.figures("edge_given")),
            *(
                Fact(
                    pattern(rf"(?:{words}){IS}\+?{NUMBER}(?: ?(?:%|m(?:/turn)?(?! ?[0-9:])))?"),
                    self.figures(key),
                )
                for key, words in _FIGURES.items()
            ),
            Fact(
                pattern(rf"(?:unspent {xp}|{xp} unspent){IS}{NUMBER}"),
                self.figures("unspent", most=MAX_EXPERIENCE),
            ),
            Fact(
                pattern(rf"(?:(?:earned|total) {xp}|{xp}(?: earned)?){IS}{NUMBER}"),
                self.figures("earned", most=MAX_EXPERIENCE),
            ),
            Fact(
                pattern(rf"{NUMBER} (?:{xp} )?unspent"),
                self.figures("unspent", most=MAX_EXPERIENCE),
            ),
            Fact(pattern(rf"{NUMBER} ?{xp}"), self.figures("earned", most=MAX_EXPERIENCE)),
            Fact(pattern(rf"psa{IS}({_OLD_PSA})(?! engineer)|({_OLD_PSA}) psa"), self._old_psa),
        ]

    def _names(self) -> list[Fact]:
        content, loose = self.content, Firmness.LOOSE
        ability = either(spellings(content.racial_abilities))
        return [
            Fact(phrases(spellings(content.professions)), self._profession, loose),
            Fact(
                phrases(spellings(content.psas)),
                lambda m: self._psa("psas")(item_of(m[0])),
                Firmness.WEAK,
            ),
            Fact(pattern(rf"(?:{ability})(?:{IS}\(?[0-9]++ ?%?\)?)?"), self._loose_ability, loose),
            Fact(pattern(f"({_OLD_PSA})"), self._old_psa, Firmness.WEAK),
        ]

    def is_skill(self, line: str, start: int) -> bool:
        name = _NAME_OF_SKILL.match(line, start)
        return name is not None and name[0] in self.content.skills

    def _pair(self, match: Match) -> bool:
        first = self.score(match[1], self.number(match[3]))
        return self.score(match[2], self.number(match[4] or match[3])) and first

    def _score(self, match: Match) -> bool:
        return self.score(match[1], self.number(match[2]))

    def _stamina(self, match: Match) -> bool:
        return self.put("stamina", self.number(match[2], MAX_EXPERIENCE) * (-1 if match[1] else 1))

    def _old_psa(self, match: Match) -> bool:
        return self.put("old_psa", match[match.lastindex or 0].title())

    def _profession(self, match: Match) -> bool:
        entry = self.content.professions.find(match[0])
        return entry is not None and self.put("profession", entry.name)

    def _psa(self, field: str) -> Callable[[Item], bool]:
        def take(item: Item) -> bool:
            name = self.shown(item.bare)
            entry = self.content.psas.find(name or "")
            if entry and entry.name in self.lists.get(field, ()):
                return True
            for note in item.notes:
                if not self.read_facts(note):
                    self.leave_notes(item, [note])
            return name is not None and self.listed(field, entry.name if entry else name)

        return take

    def _is_rated_skill(self, item: Item) -> bool:
        content = self.content
        if item.level is None or len(item.level) > 2:
            return False
        if item.name in content.conversions:
            return int(item.level) <= content.top_level
        return bool(content.skill_index.entry(item.name)) or self.suite_named(item.name) is not None

    def suite_named(self, name: str) -> str | None:
        entry = self.content.suites.find(name)
        return entry.name if entry else None

    def _skill(self, item: Item) -> bool:
        if item.level is None or self.shown(item.name) is None:
            return False
        self.number(item.level)
        notes = [note for note in item.before if "psa" in note.lower() and self.read_facts(note)]
        before = [note for note in item.before if note not in notes]
        self.written_skills.append((self.line, item._replace(before=before)))
        return True

    def chance_in(self, item: Item, notes: list[str]) -> int | None:
        """Hands back any other note."""
        chance = next(filter(None, map(_CHANCE.fullmatch, notes)), None)
        others = [note for note in notes if not (chance and note == chance[0])]
        self.leave_notes(item, [note for note in others if not self.read_facts(note)])
        return self.number(chance[1]) if chance else None

    def _suite(self, item: Item) -> bool:
        name = self.shown(item.name)
        if name is None or item.level is None:
            return False
        name = self.suite_named(name) or name
        if any(suite["name"] == name for suite in self.lists.get("suites", ())):
            return False
        self.leave_notes(item, item.notes)
        return self.listed("suites", {"name": name, "level": self.number(item.level)})

    def _ability(self, item: Item) -> bool:
        entry = self.content.racial_abilities.find(self.literals.show(item.name))
        if entry is None:
            return False
        self.leave_notes(item, item.notes)
        score = {"score": self.number(item.level)} if item.level else {}
        return self.listed("racial_abilities", {"name": entry.name} | score)

    def _loose_ability(self, match: Match) -> bool:
        return self._ability(item_of(match[0].replace("(", " ").replace(")", "")))

    def _quality(self, field: str) -> Callable[[Item], bool]:
        def take(item: Item) -> bool:
            name, notes = self.shown(item.name), item.notes
            catalog = getattr(self.content, field)
            head, _, tail = item.name.partition(":")
            if name and name not in catalog and head in catalog and tail:
                name, notes = head, [tail.strip(), *notes]
            if name is None:
                return False
            entry = catalog.find(name)
            quality: dict[str, Any] = {"name": entry.name if entry else name}
            if item.level:
                quality["level"] = self.number(item.level)
            subject = [note for note in notes if not self._detail(quality, note)]
            if subject and (text := self.shown(", ".join(subject))):
                quality["subject"] = text
            else:
                self.leave_notes(item, subject)
            return self.listed(field, quality)

        return take

    def _detail(self, quality: dict[str, Any], note: str) -> bool:
        if cost := _COST.fullmatch(note):
            quality["cost"] = tidy(self.number(cost[1]) + (0.5 if cost[2] else 0))
        elif name_key(note) in _FREQUENCIES:
            quality["frequency"] = _FREQUENCIES[name_key(note)]
        elif (level := item_of(f"at {note}")).level and name_key(level.name) in (
            "at",
            "atseverity",
        ):
            quality["level"] = self.number(level.level)
        else:
            return False
        return True

    def _is_contact(self, item: Item) -> bool:
        return any(name_key(note) in get_args(ContactKind) for note in item.notes)

    def _contact(self, item: Item) -> bool:
        kinds = [note for note in item.notes if name_key(note) in get_args(ContactKind)]
        if not kinds or (name := self.shown(item.bare)) is None:
            return False
        notes = item.notes
        notes.remove(kinds[0])
        about = {"description": self.literals.show(", ".join(notes))} if notes else {}
        return self.listed("contacts", {"name": name, "kind": name_key(kinds[0])} | about)

    def _wound(self, item: Item) -> bool:
        found = _WOUND.fullmatch(", ".join(item.notes))
        place = self.content.hit_locations.find(self.literals.show(item.bare))
        if found is None or place is None:
            return False
        return self.listed("wounds", (place, self.number(found[1]), self.number(found[2] or "0")))

    def _payment(self, pool: str) -> Callable[[Item], bool]:
        def take(item: Item) -> bool:
            parts = [part for part in parts_of(item.text) if name_key(part) != "none"]
            self.payments.setdefault(pool, []).extend((self.line, item_of(part)) for part in parts)
            return True

        return take
