"""Picks a block's name from the words at its head that are nothing else."""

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


class Candidate(NamedTuple):
    """Words that open a line. `rest` is what follows the name among them."""

    line: int
    words: str
    name: str
    rest: str
    rank: tuple[bool, ...]


def candidate(
    line: int, words: str, *, after_facts: bool = False, before: Fact | None = None
) -> Candidate | None:
    """None for words that cannot be a name: a sentence, or a label with its value.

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
    rank = not is_title(words), not _ARTICLE.match(name), heads_scores, not after_facts
    return Candidate(line, words, name, rest.lstrip(" ,;:-"), rank)


def is_title(words: str) -> bool:
    return bool(_TITLE_WORDS.search(words))


def likeliest(candidates: list[Candidate]) -> Candidate | None:
    """Between equals, the one nearest the figures: a title stands above a name."""
    best = max(reversed(candidates), key=lambda each: each.rank, default=None)
    return best if best and (best.rank[0] or best.rank[2]) else None
