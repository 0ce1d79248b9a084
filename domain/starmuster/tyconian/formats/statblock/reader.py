"""The words and figures of a Tyconian stat block."""

import re

from starmuster.core.shapes import MAX_AMOUNT, MAX_LIST_LENGTH, JsonObject
from starmuster.core.text import name_key
from starmuster.formats.statblock.character import CharacterReader
from starmuster.formats.statblock.facts import (
    AMOUNT,
    IS,
    NUMBER,
    SCORE_IS,
    Certainty,
    Fact,
    Match,
    either,
    pattern,
    phrases,
    scan,
    spellings,
)
from starmuster.formats.statblock.items import Item, item_of
from starmuster.formats.statblock.reader import Form, Section
from starmuster.tyconian.content.model import TyconianRulebook
from starmuster.tyconian.formats.statblock.careers import Careers
from starmuster.tyconian.formats.statblock.play_events import with_play
from starmuster.tyconian.formats.statblock.upp import BARE_UPP, UPP, digit_value, upp_in
from starmuster.tyconian.rules.upp import scores_in

_YEARLY = r" ?(?:/ ?|per |a )(?:year|yr|annum)"
_TERMS = {"one": 1, "two": 2, "three": 3, "four": 4, "five": 5, "six": 6, "seven": 7}
# A die modifier, or the score again in the other base: `B/+1`, `A (DM +1)`, `10 (A)`.
_BESIDE_SCORE = r"(?: ?/ ?[+\-]?[0-9]| [+\-][0-9]| ?[(\[](?:DM ?)?[+\-]?[0-9A-F]{1,2}[)\]])?"
_SCHOOL_NOTES: dict[str, dict[str, bool]] = {
    "honours": {"honours": True},
    "honors": {"honours": True},
    "withhonours": {"honours": True},
    "withhonors": {"honours": True},
    "nohonours": {"honours": False},
    "graduated": {},
    "failed": {"graduated": False, "honours": False},
    "droppedout": {"graduated": False, "honours": False},
}
_MOST_DIFFERENCES = 3


class TyconianReader(CharacterReader[TyconianRulebook]):
    """Collects the facts in one block into a sheet with no history."""

    def __init__(self, book: TyconianRulebook) -> None:
        super().__init__(book)
        self.content = book.content
        self.careers = Careers(self.content)
        self.levels: dict[str, dict[str, int]] = {}
        self._specialized: dict[str, JsonObject] = {}
        self.facts = [*self._figures(), *self.common_facts(), *self._names()]
        self.skills = Section("skills?", Form.RATED, self._skill, self._is_skill)
        content = self.content
        self._fields = {
            "skills": self.skills,
            "careers": Section("careers?|service|occupations?|branch", Form.LISTED, self._career),
            "education": Section(
                "education|school(?:s|ing)?", Form.LISTED, self._school, self.among(content.schools)
            ),
            "benefits": Section(
                "(?:muster(?:ing)?[ -]out )?benefits?|muster(?:ing)?[ -]out",
                Form.LISTED,
                self._benefit,
                self.among(content.benefits),
            ),
        }
        self.sections = [
            *self._fields.values(),
            Section("rank", Form.SINGLE, lambda item: self.careers.title(item.text)),
            Section("titles?", Form.PROSE, lambda item: self._texts("titles", item)),
            Section("traits", Form.PROSE, lambda item: self._texts("traits", item)),
            Section("maximums", Form.PROSE, lambda item: self._by_score("maximums", item)),
            Section("damage", Form.PROSE, lambda item: self._by_score("damage", item)),
            Section("(?:service )?record", Form.PROSE, self.prose("service_record")),
            *self.common_sections(),
        ]

    def _figures(self) -> list[Fact]:
        names = either(spellings(self.content.attributes))
        letter = rf"(?<=[ :=\-])[A-F](?! (?!{names}|age)[a-z])"
        score = pattern(rf"({names}){SCORE_IS}([0-9]++|{letter}){_BESIDE_SCORE}")
        credits = rf"(?:cr\.? ?)?{AMOUNT}(?: ?(?:cr|credits))?"
        terms = rf"(?:terms(?: of service| served)?|tos){IS}"
        add, pension = self.careers.add, self.figures("pension", most=MAX_AMOUNT)
        return [
            Fact(score, lambda m: self.score(m[1], self._score(m[2])), scores=True),
            Fact(pattern(rf"rolled(?: upp)?{IS}({UPP})"), self._rolled),
            Fact(pattern(rf"upp{IS}({UPP})"), self._upp, scores=True),
            Fact(pattern(rf"(?:pension|retirement pay){IS}{credits}(?:{_YEARLY})?"), pension),
            Fact(
                pattern(rf"{credits}(?:{_YEARLY}(?: pension)?| pension(?!{IS}(?:cr|[0-9]|none)))"),
                pension,
            ),
            Fact(pattern(rf"pension{IS}none|no pension"), lambda _: self.put("pension", 0)),
            Fact(
                pattern(r"([0-9]{1,3})[ \-]?terms?(?! ?:)"), lambda m: add(terms=self.number(m[1]))
            ),
            Fact(pattern(terms + NUMBER), lambda m: add(terms=self.number(m[1]))),
            Fact(pattern(rf"({either(_TERMS)})[ \-]terms?"), self._terms_in_words),
            Fact(pattern(rf"(?:(officer|enlisted) )?rank{IS}(o-?)?{NUMBER}"), self._rank),
            Fact(pattern(rf"(?=\w{{0,6}}[a-f])({BARE_UPP})(?! ?cr)"), self._upp, scores=True),
        ]

    def _names(self) -> list[Fact]:
        content, careers, loose = self.content, self.careers, Certainty.LOOSE
        benefit = either(spellings(content.benefits))
        count = r"(?: ?x ?[0-9]{1,3}| ?\(x? ?[0-9]{1,3}\))?(?![ :\-]{0,3}[0-9])"
        nobles = tuple(content.procedure.noble_titles.values())
        titles = tuple(careers.titles.values())
        return [
            # Six digits are a UPP only where nothing says that they are money.
            Fact(pattern(f"({BARE_UPP})"), self._upp, loose, scores=True),
            Fact(phrases(spellings(content.schools)), lambda m: self._school(item_of(m[0])), loose),
            Fact(
                pattern(rf"(?:[0-9]{{1,3}} ?x? )?(?:{benefit})s?{count}"),
                self._loose_benefit,
                loose,
            ),
            Fact(phrases(spellings(content.occupations)), self._occupation, loose),
            Fact(phrases(titles), lambda m: careers.title(m[0]), Certainty.WEAK),
            Fact(phrases(nobles), lambda m: self.listed("titles", m[0].title()), Certainty.WEAK),
            Fact(pattern("mishap"), lambda _: careers.add(mishap=True), loose),
            Fact(pattern(r"retired|ret\.|former|ex(?=[ \-])"), lambda _: True, loose),
        ]

    def document(self) -> JsonObject:
        sheet = self.picked("name", "race", "gender", "role", "description", "alive", "age", "upp")
        sheet |= self.picked("rolled_attributes", "pension", "service_record")
        from_upp = scores_in(sheet.get("upp", ""))
        if (
            sum(self.scores.get(name, score) != score for name, score in from_upp.items())
            > _MOST_DIFFERENCES
        ):
            raise self.two_characters("scores that are not those of the UPP")
        if scores := from_upp | self.scores:
            sheet["attributes"] = scores
        sheet |= {field: [] for field, section in self._fields.items() if section in self.empty}
        sheet |= self.lists | self.levels
        for field, held in (("careers", self.careers.listed()), ("gear", self.held_gear())):
            sheet |= {field: held} if held else {}
        if "credits" in self.found:
            sheet["cash"] = self.found["credits"]
        if "race" not in sheet:
            self.assumed.append("The block names no race, so it is left unknown.")
        return with_play(self, sheet) if self.at_creation else {"sheet": sheet}

    def _score(self, text: str) -> int:
        return self.number(text) if text.isdigit() else digit_value(text)

    def _upp(self, match: Match) -> bool:
        if "upp" in self.found:
            raise self.two_characters("a second UPP")
        return self.put("upp", upp_in(match[1]))

    def _rolled(self, match: Match) -> bool:
        return self.put("rolled_attributes", scores_in(upp_in(match[1])))

    def _terms_in_words(self, match: Match) -> bool:
        terms = _TERMS.get(name_key(match[1]))
        return terms is not None and self.careers.add(terms=terms)

    def _rank(self, match: Match) -> bool:
        ladder = {"officer": name_key(match[1] or "") != "enlisted"} if match[1] or match[2] else {}
        return self.careers.add(rank=self.number(match[3]), **ladder)

    def _occupation(self, match: Match) -> bool:
        return self.careers.occupation_or_title(match[0])

    def _career(self, item: Item) -> bool:
        """Reads a career such as `Navy 3`, or one in an occupation that the catalog lacks."""
        if item.level and item.name in self.content.occupations and not item.notes:
            occupation = self.content.occupations[item.name].name
            return self.careers.add(occupation=occupation, terms=self.number(item.level))
        pieces, _ = scan(item.text, self.facts)
        named = any(found and found[1][0] in self.content.occupations for _, _, found in pieces)
        if pieces and not named and not pieces[0].found:
            name = self.shown(item.text[pieces[0].start : pieces[0].end])
            if name is None or (len(pieces) == 1 and self.careers.has_occupation()):
                return False
            self.careers.add(occupation=name)
            pieces = pieces[1:]
        self.take_pieces(item.text, pieces)
        return True

    def _is_skill(self, item: Item) -> bool:
        return item.name in self.content.skills or item.name in self.content.cascades

    def _skill(self, item: Item) -> bool:
        """Reads a skill. `Gun Combat (Rifle)-2` is Rifle; an unknown one keeps its brackets."""
        skills, name, notes = self.content.skills, self.shown(item.name), item.notes
        if name is None or item.level is None:
            return False
        entry = skills.find(name)
        if entry is None and notes and name in self.content.cascades and notes[0] in skills:
            entry = skills[notes.pop(0)]
        elif entry is None and item.before:
            name, notes = self.shown(f"{item.name} ({item.before[0]})") or name, item.after
        self.mark_notes_unread(item, notes)
        name = entry.name if entry else name
        skill: JsonObject = {"name": name, "level": self.number(item.level)}
        # Specialities of one skill, which this game lacks, give it the highest of their levels.
        held = self._specialized.setdefault(name, skill) if entry and notes else skill
        held["level"] = max(held["level"], skill["level"])
        return held is not skill or self.listed("skills", skill)

    def _school(self, item: Item) -> bool:
        schools, name = self.content.schools, self.shown(item.bare)
        if name is None:
            return False
        by_degree = {
            name_key(degree): (each, degree) for each in schools for degree in each.degrees
        }
        entry, notes = schools.find(name), item.notes
        if name_key(name) in by_degree:
            entry, notes = by_degree[name_key(name)][0], [name, *notes]
        if entry is None:
            return False
        schooling: JsonObject = {"school": entry.name, "graduated": True}
        schooling |= {} if entry.honours else {"honours": False}
        unknown = []
        for note in notes:
            key = name_key(self.literals.show(note))
            if key in by_degree:
                schooling["degree"] = by_degree[key][1]
            elif key in _SCHOOL_NOTES:
                schooling |= _SCHOOL_NOTES[key]
            else:
                unknown.append(note)
        self.mark_notes_unread(item, unknown)
        return self.listed("education", schooling)

    def _benefit(self, item: Item) -> bool:
        name, count, notes = self.counted(item, self.content.benefits)
        self.mark_notes_unread(item, notes)
        return self.listed("benefits", *[name] * self.number(count, MAX_LIST_LENGTH))

    def _loose_benefit(self, match: Match) -> bool:
        """Reads an unlabelled benefit. `Free Trader` is a Merchant, unless a career is known."""
        if match[0] in self.content.occupations and not self.careers.has_occupation():
            return self._occupation(match)
        return self._benefit(item_of(match[0]))

    def _texts(self, field: str, item: Item) -> bool:
        if field == "titles" and self.careers.title(item.text):
            return True
        return self.listed(field, *map(self.literals.show, re.split(" ?[,;] ?", item.text)))

    def _by_score(self, field: str, item: Item) -> bool:
        entries = [item_of(part) for part in re.split(" ?[,;] ?", item.text)]
        attributes = self.content.attributes
        if field in self.levels or not all(
            each.level and each.name in attributes for each in entries
        ):
            return False
        self.levels[field] = {attributes[e.name].name: self.number(e.level or "") for e in entries}
        return True
