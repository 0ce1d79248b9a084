"""Picks the character's name from the unrecognised words at the head of a block."""

import re
from typing import NamedTuple

from starmuster.core.shapes import MAX_NAME_LENGTH
from starmuster.formats.statblock.facts import Fact

_MOST_WORDS = 7
_END_OF_NAME = re.compile(r"[,;(\[]| - |:| (?:is|was|has) ", re.IGNORECASE)
_TITLE_WORDS = re.compile(
    r"\b(?:characters?|sheet|n?pcs?|stats?|statblock|roster|report|export(?:ed)?|session|campaign"
    r"|traveller|frontiers|starfarer|alpha dawn|generated|posted|pregens?|here|my)\b|[0-9]{4}",
    re.IGNORECASE,
)
_ARTICLE = re.compile(r"(?:an?|the) ", re.IGNORECASE)


class Rank(NamedTuple):
    """The signs that words are a name, the strongest first."""

    is_not_a_title: bool
    has_no_article: bool
    comes_before_scores: bool
    opens_its_line: bool


class Candidate(NamedTuple):
    """Words that may be the name. `rest` is whatever follows the name among them."""

    line: int
    words: str
    name: str
    rest: str
    rank: Rank


def candidate(
    line: int, words: str, *, after_facts: bool = False, before: Fact | None = None
) -> Candidate | None:
    """The words as a possible name; None if they are a sentence, or a label and its value.

    `before` is a fact that follows the words on their line: a score, if any does.
    """
    end = _END_OF_NAME.search(words)
    name, rest = (words[: end.start()].strip(), words[end.start() :]) if end else (words, "")
    labels = rest.startswith(":") and (rest != ":" or before is None)
    if labels or not 0 < len(name) <= MAX_NAME_LENGTH or name.count(" ") >= _MOST_WORDS:
        return None
    if name.isdigit():
        return None
    heads_scores = before is not None and before.scores
    rank = Rank(not is_title(words), not _ARTICLE.match(name), heads_scores, not after_facts)
    return Candidate(line, words, name, rest.lstrip(" ,;:-"), rank)


def is_title(words: str) -> bool:
    return bool(_TITLE_WORDS.search(words))


def likeliest(candidates: list[Candidate]) -> Candidate | None:
    """The best candidate. A tie goes to the later one, since a title comes above a name."""
    best = max(reversed(candidates), key=lambda each: each.rank, default=None)
    return best if best and (best.rank.is_not_a_title or best.rank.comes_before_scores) else None
