"""Finds facts such as `Age 26` or `Yazirian` in a line, in one pass from left to right.

Every pattern is tried only where a word starts, and runs on without a bound only within that
word, so the time grows with the line's length and no faster.
"""

import functools
import re
from collections.abc import Callable, Iterable, Sequence
from enum import IntEnum
from typing import NamedTuple

from starmuster.core.catalog import Catalog, Entry
from starmuster.core.text import name_key

Match = re.Match[str]

# Parts of patterns: what stands between a word and its figure, a number, and a sum of money.
IS = r"\.? ?[:=]? ?(?:- )?"
# `Str-7` too, where a hyphen cannot be a minus.
SCORE_IS = rf"(?:-|{IS})"
NUMBER = r"([0-9]++)(?![.,][0-9]{3}|\.[0-9])"
AMOUNT = r"([0-9]{1,3}(?:[,.' ][0-9]{3}(?![0-9])(?!\w{3})){1,4}+|[0-9]++)(?![.,][0-9])"

_BETWEEN = re.compile(r"[ ,;()\[\]/.:=&\-]*+")
_WORD = re.compile(r"[^ ,;()\[\]:]++ ?:|[^ ,;()\[\]:]++")
_NEXT_WORD = re.compile(r"[ '/&.\-]{0,3}(\+?[^\W_]++)")
_JOINED = re.compile(r"['\-][^\W\d_]")
_ANYTHING = re.compile(r".*")


class Certainty(IntEnum):
    """How certain a match is. A less certain one is ignored in some places."""

    # Not straight after an unknown word: `Ila Knight` is a name.
    WEAK = 0
    # Not under an unknown label: `Ship: Scout` is no career.
    LOOSE = 1
    FIRM = 2


class Phrases:
    """Matches the longest of some names, in any case, spacing or punctuation."""

    def __init__(self, names: Iterable[str]) -> None:
        self._keys = {name_key(name) for name in names}
        self._starts = {key[:end] for key in self._keys for end in range(1, len(key) + 1)}

    def match(self, line: str, start: int) -> Match | None:
        key, end, longest = "", start, 0
        while (word := _NEXT_WORD.match(line, end)) and (key := key + name_key(word[1])):
            if key not in self._starts:
                break
            end = word.end()
            if key in self._keys and not _JOINED.match(line, end):
                longest = end
        return _ANYTHING.match(line, start, longest) if longest else None


phrases: Callable[[tuple[str, ...]], Phrases] = functools.lru_cache(64)(Phrases)


def spellings(*catalogs: Catalog[Entry]) -> tuple[str, ...]:
    return tuple(name for each in catalogs for e in each for name in (e.name, *e.aliases))


def either(names: Iterable[str]) -> str:
    """A pattern for any one of the names."""
    return "|".join(map(re.escape, sorted(names, key=len, reverse=True)))


@functools.lru_cache(512)
def pattern(source: str) -> re.Pattern[str]:
    """Compiles a pattern that ignores letter case and must end where a word ends."""
    return re.compile(rf"(?:{source})(?!(?<=\w)\w)", re.IGNORECASE)


class Fact(NamedTuple):
    """One kind of fact: how to find it, and how to record it.

    `take` gives False if it cannot use the match. `scores` is set for attribute scores.
    """

    finder: re.Pattern[str] | Phrases
    take: Callable[[Match], bool]
    certainty: Certainty = Certainty.FIRM
    scores: bool = False


class Found(NamedTuple):
    fact: Fact
    match: Match


class Piece(NamedTuple):
    """A stretch of a line: a fact with its match, or a run of words that are none."""

    start: int
    end: int
    found: Found | None = None


def fact_at(line: str, start: int, facts: Sequence[Fact], least: Certainty) -> Found | None:
    for fact in facts:
        if fact.certainty >= least and (match := fact.finder.match(line, start)):
            return Found(fact, match)
    return None


def scan(
    line: str, facts: Sequence[Fact], stop: Callable[[str, int], bool] | None = None
) -> tuple[list[Piece], int]:
    """Splits a line into pieces until `stop` holds; gives them and the place where it stopped."""
    pieces: list[Piece] = []
    end, least = 0, Certainty.WEAK
    while (gap := _BETWEEN.match(line, end)) and (start := gap.end()) < len(line):
        if gap[0].strip(" ") and (least < Certainty.FIRM or gap[0].strip(" ")[0] in ",;"):
            least = Certainty.WEAK
        found = fact_at(line, start, facts, least)
        settled = (found.fact.certainty if found else least) is Certainty.FIRM
        if stop and not settled and stop(line, start):
            return pieces, start
        if found:
            end, least = found.match.end(), Certainty.WEAK
            pieces.append(Piece(start, end, found))
        elif word := _WORD.match(line, start):
            end = word.end()
            least = Certainty.FIRM if word[0].endswith(":") else max(least, Certainty.LOOSE)
            if pieces and not pieces[-1].found:
                start = pieces.pop().start
            pieces.append(Piece(start, end))
    return pieces, len(line)
