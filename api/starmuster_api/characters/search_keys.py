"""What a character is found by: its names and tags without case, spacing or punctuation."""

import re
from typing import Literal

from starmuster.core.text import name_key
from starmuster_api.characters.schemas import Summary

# Every member sees a character that is `shown`. Only GMs and its own member see the others.
Visibility = Literal["shown", "hidden", "deleted"]

_NAME_LETTERS_COMPARED = 24
# Short enough for an index of PostgreSQL's.
_MAX_KEY_LENGTH = 200


def visibility_of(summary: Summary) -> Visibility:
    if summary["deleted"]:
        return "deleted"
    return "hidden" if summary["hidden"] else "shown"


def search_key(text: str) -> str:
    return name_key(text)[:_MAX_KEY_LENGTH]


def name_words(name: str) -> list[str]:
    return [name_key(word)[:_NAME_LETTERS_COMPARED] for word in name.split()]


def name_prefixes(summary: Summary) -> set[str]:
    """Each start of each word. `Vor-Tak` is one word, and also two."""
    words = name_words(summary["name"]) + name_words(re.sub(r"[-_\"(]", " ", summary["name"]))
    return {word[:end] for word in words for end in range(1, len(word) + 1)}


def tag_keys(summary: Summary) -> set[str]:
    return {search_key(tag) for tag in summary["tags"]}
