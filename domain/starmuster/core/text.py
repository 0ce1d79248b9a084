"""Matching names as people type them."""

import functools
import re
import unicodedata
from collections.abc import Iterable, Sequence

import orjson

from starmuster.core import effort

_NOT_ALPHANUMERIC = re.compile(r"[\W_]+")
_NEAR_ENOUGH = 62
_MOST_LISTED = 24
_STEPS_TO_SEARCH = 10


def name_key(name: str) -> str:
    """What is left of a name once case, spacing, accents and punctuation are gone."""
    folded = unicodedata.normalize("NFKD", name).casefold()
    return _NOT_ALPHANUMERIC.sub("", folded) or folded.strip()


@functools.lru_cache(maxsize=64)
def _keys_of(names: tuple[str, ...]) -> list[str]:
    """One request may misspell hundreds of names from the same catalog."""
    return [name_key(name) for name in names]


def near_names(name: str, known: Iterable[str], most: int = 3, *, whole: bool = False) -> list[str]:
    """The known names that a misspelt one most resembles: in any part, or as a `whole`."""
    from rapidfuzz import fuzz, process  # Only mistakes need it, so start-up does not pay for it.

    names = tuple(known)
    effort.spend(_STEPS_TO_SEARCH + len(names))
    matches = process.extract(
        name_key(name[:64]),
        _keys_of(names),
        scorer=fuzz.ratio if whole else fuzz.WRatio,
        limit=most,
        score_cutoff=_NEAR_ENOUGH,
    )
    return [names[index] for _, _, index in matches]


def suggestion(name: str, known: Iterable[str], *, whole: bool = False) -> str:
    """A sentence, with a leading space, that says what would be right; empty if nothing would."""
    names = list(known)
    if near := near_names(name, names, whole=whole):
        return f" Did you mean {listed(near, 'or')}?"
    return f" Use one of: {', '.join(names)}." if 0 < len(names) <= _MOST_LISTED else ""


def listed(words: Sequence[str], conjunction: str = "and") -> str:
    """`a`, `a and b`, `a, b and c`."""
    if len(words) < 2:
        return "".join(words)
    return f"{', '.join(words[:-1])} {conjunction} {words[-1]}"


def counted(number: float, noun: str) -> str:
    """`1 term`, `2 terms`."""
    return f"{number} {noun}" if number == 1 else f"{number} {noun}s"


def as_json(value: object) -> str:
    """A value in a message, as the user would have written it, and cut short if it is long."""
    return orjson.dumps(value).decode()[:200]
