"""Reads the characters in a user's file: a document, JSON Lines, a stat block or an actor."""

import contextlib
import itertools
import json
import re
import sys
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import IO, Any

import orjson

from starmuster import RULESET_IDS, InvalidInput, StarmusterError
from starmuster.core.reading import BLANK, filled_lines, read
from starmuster.core.rulebook import AnyRulebook, Checked
from starmuster.core.text import listed
from starmuster_api.cli.output import complain
from starmuster_api.rulebooks import Rulebooks

STANDARD_INPUT = Path("-")
MAX_CHARACTER_BYTES = 2_000_000
_LIST_OF_OBJECTS = re.compile(rb"\[\s*\{")
_CODE_FENCE = re.compile(rb"```\w*")


@dataclass
class Entry:
    """One character's text. `line` is set if the file holds a character a line."""

    path: Path
    text: bytes
    line: int | None = None

    @cached_property
    def _fields(self) -> dict[str, Any] | None:
        """The top-level fields, or None for a stat block."""
        if len(self.text) > MAX_CHARACTER_BYTES:
            raise InvalidInput(f"A character may hold {MAX_CHARACTER_BYTES:,} bytes.")
        if self.line or self.path.suffix.lower() == ".json" or _opens_an_object(self.text):
            return read(dict[str, Any], self.text)
        return None

    @property
    def is_document(self) -> bool:
        return self._fields is not None and "system" not in self._fields

    def members(self) -> list["Entry"]:
        """If this is a list or a crew, its characters, numbered as lines are."""
        if self.line or len(self.text) > MAX_CHARACTER_BYTES:
            return []
        if _LIST_OF_OBJECTS.match(self.text.lstrip(BLANK)):
            members: Any = read(list[Any], self.text)
        else:
            members = b'"characters"' in self.text and (self._fields or {}).get("characters")
        numbered = enumerate(members if isinstance(members, list) else (), 1)
        return [Entry(self.path, json.dumps(member).encode(), n) for n, member in numbered]

    def rulebook(self, rulebooks: Rulebooks, ruleset: str | None) -> AnyRulebook:
        fields = self._fields or {}
        with contextlib.suppress(KeyError, TypeError):
            fields = fields["flags"]["starmuster"]
        name = ruleset or (fields.get("ruleset") if isinstance(fields, dict) else None)
        if not isinstance(name, str):
            choices = listed(RULESET_IDS, "or")
            raise InvalidInput(f"The file does not name its ruleset. Add --ruleset {choices}.")
        return rulebooks[name]

    def document(self, book: AnyRulebook) -> Checked:
        """What an import assumed or could not read goes to standard error."""
        if self.is_document:
            return book.read_document(self.text)
        from starmuster.formats.importing import import_character

        imported = import_character(book, self.text)
        for assumed in imported["assumed"]:
            complain(f"assumed: {assumed}")
        for line in imported["unread"]:
            complain(f"not understood: {line}")
        return imported["character"]


def _opens_an_object(text: bytes) -> bool:
    return text.lstrip(BLANK).startswith(b"{")


def _is_a_whole_object(line: bytes) -> bool:
    try:
        return isinstance(orjson.loads(line.strip(BLANK)), dict)
    except orjson.JSONDecodeError:
        return False


@contextlib.contextmanager
def _opened(path: Path) -> Iterator[IO[bytes]]:
    try:
        with (
            contextlib.nullcontext(sys.stdin.buffer)
            if path == STANDARD_INPUT
            else path.open("rb") as file
        ):
            yield file
    except OSError as error:
        raise InvalidInput(f"{error.strerror}.") from None


def entries_in(path: Path) -> Iterator[Entry]:
    for entry in _texts_in(path):
        yield from entry.members() or [entry]


def _texts_in(path: Path) -> Iterator[Entry]:
    """Reads JSON Lines a line at a time, so a file of any length fits in memory."""
    with _opened(path) as file:
        lines: Iterator[tuple[int, bytes]] = (
            (number, line)
            for number, line in filled_lines(file, MAX_CHARACTER_BYTES)
            if not _CODE_FENCE.fullmatch(line.strip(BLANK))
        )
        head = list(itertools.islice(lines, 2))
        if not head:
            raise InvalidInput("The file is empty.")
        lines = itertools.chain(head, lines)
        if len(head) > 1 and _is_json_lines(path, head[0][1], head[1][1]):
            yield from (Entry(path, text, number) for number, text in lines)
        else:
            yield Entry(path, _rejoined(lines))


def _is_json_lines(path: Path, first: bytes, second: bytes) -> bool:
    """The second line decides too, so that a bad first line does not hide all the others."""
    if path.suffix.lower() in (".jsonl", ".ndjson") or _is_a_whole_object(first):
        return True
    return not first.lstrip(BLANK).startswith(b"[") and _is_a_whole_object(second)


def _rejoined(lines: Iterable[tuple[int, bytes]]) -> bytes:
    """The blank lines go back in, so that an error's line number is the file's."""
    text, last = bytearray(), 0
    for number, line in lines:
        text += b"\n" * (number - last - 1) + line
        last = number
        if len(text) > MAX_CHARACTER_BYTES:
            break
    return bytes(text)


@contextlib.contextmanager
def blaming(place: str | Path) -> Iterator[None]:
    """Names the file in any error raised inside."""
    try:
        yield
    except StarmusterError as error:
        raise InvalidInput(f"{place}: {error.detail}", error.errors) from None


def only_entry(path: Path) -> Entry:
    first, *others = itertools.islice(entries_in(path), 2)
    if others:
        raise InvalidInput("The file holds several characters; this command takes one.")
    return first


def json_in(path: Path) -> dict[str, Any]:
    with blaming(path):
        return read(dict[str, Any], only_entry(path).text)
