"""Walks a stat block, handing its facts and labelled lists to one game's reader."""

import re
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator
from enum import Enum, auto
from typing import NamedTuple

from starmuster.core import effort
from starmuster.core.errors import InvalidInput
from starmuster.core.shapes import MAX_LIST_LENGTH, MAX_NUMBER
from starmuster.formats.statblock import naming, tables
from starmuster.formats.statblock.facts import Certainty, Fact, Piece, fact_at, pattern, scan
from starmuster.formats.statblock.items import Item, items_of, outline, parts_of
from starmuster.formats.statblock.lines import Literals, has_content, rows_of, tidied

# A line with more unknown words than this, and no scores, is prose: its figures are not facts.
_MOST_STRAY_WORDS = 5
_STEPS_PER_CHARACTER = 2
_FILLER = pattern(r"(?:(?:and|with|an?|the|of|in|as|is|was|has)(?: |$))++$")
_NOTHING = pattern(r"(?:none|nil|n/a)\.?$")
_FIRST_RATING = re.compile(r"[^0-9,;]{1,80}+[0-9]")
# `2 Pilot` is a skill that the catalog knows, but `74 kg` is no skill.
_QUANTITY = re.compile(r"[0-9]++ ")
_NEXT_LABEL = re.compile(r" [^\W\d_]++ ?: ")


class Form(Enum):
    RATED = auto()  # Items with levels.
    LISTED = auto()  # Items without.
    SINGLE = auto()  # One value, which facts may follow.
    PROSE = auto()  # The rest of the line.
    FACTS = auto()  # The label is only a heading.


class Section(NamedTuple):
    """A labelled part of a block, such as `Skills:`.

    `labels` is a pattern. `take` records an item, or gives False. `knows` says whether an item
    certainly belongs here, even with no label.
    """

    labels: str
    form: Form
    take: Callable[[Item], bool] = lambda item: False
    knows: Callable[[Item], bool] = lambda item: False


class LineReader(ABC):
    """Reads one text. A subclass sets `facts`, `sections` and `skills` when it is made."""

    facts: list[Fact]
    sections: list[Section]
    # The section that needs no label.
    skills: Section

    def __init__(self) -> None:
        self.literals = Literals()
        self.line = 0
        self.recognised = False
        self.scored = False
        self.candidates: list[naming.Candidate] = []
        self.unread: list[tuple[int, str]] = []
        # The lists that are given as `none`.
        self.empty: list[Section] = []
        self._open: Section | None = None
        self._runs_on = False
        self._one_a_line = False
        self._counts: dict[str, int] = {}

    @abstractmethod
    def is_score_name(self, word: str) -> bool: ...

    def walk(self, text: str) -> None:
        effort.spend(_STEPS_PER_CHARACTER * len(text))
        rows = tables.without_columns(rows_of(text, self.literals), self._is_heading)
        lines = ((number, line) for number, row in rows if has_content(line := tidied(row)))
        for number, line in tables.joined(lines, self.is_score_name):
            self.line = number
            for section, body in self._segments(line):
                if section:
                    self._open, self._one_a_line = section, not has_content(body)
                    self._read_section(section, body.lstrip(" -"))
                else:
                    self._read_unlabelled(body)
            self._runs_on = line.endswith((",", ";"))

    def is_only_a_name(self, line: str) -> bool:
        """Whether a first line that held just this would be read as the name."""
        pieces, end = scan(line, self.facts, self._starts_skills)
        found = naming.candidate(1, line)
        whole = end == len(line) and pieces == [Piece(0, end)] and not _FILLER.match(line)
        plain = whole and list(self._segments(line)) == [(None, line)]
        return plain and found is not None and found.name == line and not naming.is_title(line)

    def mark_unread(self, text: str) -> None:
        """Lists text as unread."""
        if has_content(text) and not _FILLER.match(text):
            self.unread.append((self.line, text))

    def mark_notes_unread(self, item: Item, notes: list[str]) -> None:
        if notes:
            self.mark_unread(f"{item.name} ({', '.join(notes)})")

    def number(self, digits: str, most: int = MAX_NUMBER) -> int:
        plain = re.sub(r"[^0-9]", "", digits).lstrip("0") or "0"
        if len(plain) > len(str(most)) or int(plain) > most:
            shown = digits if len(digits) < 20 else f"{digits[:20]}..."
            raise InvalidInput(
                f"Line {self.line}: {shown} is too large there; the most is {most:,}."
            )
        return int(plain)

    def two_characters(self, what: str) -> InvalidInput:
        return InvalidInput(
            f"Line {self.line} gives {what}, so the text seems to hold two characters. "
            "Send one at a time."
        )

    def read_facts(self, text: str) -> bool:
        """Records the facts of a text that holds nothing else; gives False for any other text."""
        pieces, _ = scan(text, self.facts)
        if not any(piece.found for piece in pieces) or _stray(text, pieces):
            return False
        self.take_pieces(text, pieces)
        return True

    def _is_heading(self, cell: str) -> bool:
        """Whether a cell could be the heading of a table's column."""
        labelled = any(section for section, _ in self._segments(f"{cell}:"))
        return labelled or bool(fact_at(f"{cell}: 777777", 0, self.facts, Certainty.FIRM))

    def _segments(self, line: str) -> Iterator[tuple[Section | None, str]]:
        """Splits a line at each section's label."""
        labels = "|".join(f"({section.labels})" for section in self.sections)
        section, start = None, 0
        for label in pattern(rf"(?<![\w'])(?:{labels})(?: ?[:=]|(?= |$))").finditer(outline(line)):
            found = self.sections[(label.lastindex or 1) - 1]
            if not self._is_label(found, line, label):
                continue
            if section or label.start():
                yield section, line[start : label.start()].strip()
            section, start = found, label.end()
            if section.form is Form.PROSE:
                break
        yield section, line[start:].strip()

    def _is_label(self, section: Section, line: str, label: re.Match[str]) -> bool:
        """Whether words are a label. It needs a colon, unless it opens a line of its own items."""
        if label[0].endswith((":", "=")):
            return not self._is_no_label(line, label.start())
        if label.start():
            return False
        rest = line[label.end() :].lstrip(" -")
        first = next(items_of(rest, rated=section.form is Form.RATED), None)
        return first is None or (section.knows(first) and not self._is_no_label(line, 0))

    def _is_no_label(self, line: str, start: int) -> bool:
        """Whether what looks like a label starts a fact or a skill, as in `Education: 9`."""
        return bool(fact_at(line, start, self.facts, Certainty.FIRM)) or self.is_skill(line, start)

    def is_skill(self, line: str, start: int) -> bool:
        """Whether a skill starts here. Override it if skills look like labels: `Weapons: Bow`."""
        return False

    def _starts_skills(self, line: str, start: int) -> bool:
        if not _FIRST_RATING.match(line, start):
            return False
        first = next(items_of(line[start : start + 100], rated=True), None)
        return first is not None and first.level is not None and self.skills.knows(first)

    def _read_section(self, section: Section, body: str) -> None:
        if not has_content(body):
            return
        if section.form is Form.FACTS:
            self._read_line(body, named=False)
        elif section.form is Form.PROSE:
            self._give_to(section, Item(body, body, body, None, [], []))
        elif section.form is Form.SINGLE:
            self._read_single(section, body)
        elif not _NOTHING.match(body):
            for item in items_of(body, rated=section.form is Form.RATED):
                self._read_item(section, item)
        else:
            self.empty.append(section)

    def _read_item(self, section: Section, item: Item) -> None:
        if section.knows(item):
            self._give_to(section, item)
        elif self.read_facts(item.text):
            return
        elif section.form is Form.RATED and _QUANTITY.match(item.text):
            self.mark_unread(item.text)
        else:
            self._give_to(section, item)

    def _give_to(self, section: Section, item: Item) -> None:
        if not (has_content(item.name) and section.take(item)):
            self.mark_unread(item.text)
            return
        self.recognised |= section.form in (Form.RATED, Form.LISTED)
        count = self._counts[section.labels] = self._counts.get(section.labels, 0) + 1
        if count > MAX_LIST_LENGTH:
            raise InvalidInput(f"Line {self.line}: a list may hold {MAX_LIST_LENGTH} entries.")

    def _read_single(self, section: Section, body: str) -> None:
        """Reads one value, up to the next label or the first fact that is clearly separate."""
        label = _NEXT_LABEL.search(body)
        self._open, end = None, label.start() if label else len(body)
        for start, _, found in scan(body, self.facts)[0]:
            set_apart = body[max(0, start - 2) : start].strip().endswith((",", ";", "("))
            if (
                start
                and found
                and (found.fact.certainty is Certainty.FIRM or found.fact.scores or set_apart)
            ):
                end = min(end, start)
                break
        value = body[:end].rstrip(" ,;(-")
        self._give_to(section, Item(value, value, value, None, [], []))
        self._read_line(body[end:], named=False)

    def _read_unlabelled(self, line: str) -> None:
        section = self._open
        if section and self._continues(section, line):
            self._read_section(section, line)
        else:
            self._open = None
            self._read_line(line, named=not self.scored)

    def _continues(self, section: Section, line: str) -> bool:
        first = next(items_of(line, rated=section.form is Form.RATED), None)
        if first is None or section.form is Form.FACTS:
            return False
        if section.form is not Form.SINGLE and section.knows(first):
            return True
        pieces, _ = scan(line, self.facts)
        if any(found and found.fact.scores for _, _, found in pieces) or not _stray(line, pieces):
            return False
        if section.form is Form.PROSE:
            return self._one_a_line
        if ":" in first.name or first.name.count(" ") > _MOST_STRAY_WORDS:
            return False
        if section is not self.skills or not first.level:
            return self._one_a_line or self._runs_on
        # `Xenobotany 2` may be a skill outside the catalog, but `owes 3 favours` is a sentence.
        return all(item.level for item in items_of(parts_of(line)[0], rated=True))

    def _read_line(self, line: str, *, named: bool) -> None:
        pieces, end = scan(line, self.facts, self._starts_skills)
        found = [piece.found.fact for piece in pieces if piece.found]
        stray, with_scores = _stray(line, pieces), any(fact.scores for fact in found)
        if end < len(line) and not found and pieces and line[pieces[0].end - 1].isdigit():
            pieces, stray, end = [], [], 0  # Skills outside the catalog lead the list.
        prose = not with_scores and sum(run.count(" ") + 1 for run in stray) > _MOST_STRAY_WORDS
        if prose or not (found or end < len(line)):
            pieces, found, end = [Piece(0, len(line))], [], len(line)
        if named:
            pieces = self._without_name(line, pieces)
        self.take_pieces(line, pieces)
        if end < len(line):
            self._open, self._one_a_line = self.skills, False
            self._read_section(self.skills, line[end:])

    def _without_name(self, line: str, pieces: list[Piece]) -> list[Piece]:
        """Sets aside a line's first unknown words as a possible name, unless a figure is first."""
        for index, piece in enumerate(pieces):
            if piece.found and piece.found.fact.certainty is Certainty.FIRM:
                break
            if not piece.found and not _FILLER.match(words := _run(line, piece)):
                later = (each.found.fact for each in pieces[index:] if each.found)
                before = max(later, key=lambda fact: fact.scores, default=None)
                found = naming.candidate(self.line, words, after_facts=index > 0, before=before)
                if found is None or (
                    self.is_score_name(words.partition(" ")[0]) and not words[-1].isalpha()
                ):
                    break
                self.candidates.append(self.extend_name(found, line[: piece.start]))
                return pieces[:index] + pieces[index + 1 :]
        return pieces

    def extend_name(self, found: naming.Candidate, before: str) -> naming.Candidate:
        """Lets a game count the words before a name as part of it."""
        return found

    def take_pieces(self, line: str, pieces: list[Piece]) -> None:
        for piece in pieces:
            if piece.found and piece.found.fact.take(piece.found.match):
                self.recognised |= (
                    piece.found.fact.certainty is Certainty.FIRM or piece.found.fact.scores
                )
                self.scored |= piece.found.fact.scores
            else:
                self.mark_unread(_run(line, piece))


def _run(line: str, piece: Piece) -> str:
    """A piece's text, with the bracket that closes one it opened."""
    text = line[piece.start : piece.end]
    return f"{text})" if line.startswith(")", piece.end) and "(" in text else text


def _stray(line: str, pieces: list[Piece]) -> list[str]:
    runs = (_run(line, piece) for piece in pieces if not piece.found)
    return [run for run in runs if has_content(run) and not _FILLER.match(run)]
