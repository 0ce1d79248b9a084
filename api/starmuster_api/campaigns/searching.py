"""The labels that a character is found by, and the pages that they give."""

import re
from collections.abc import Mapping
from typing import TYPE_CHECKING, Any

from starmuster import InvalidInput
from starmuster.core.text import name_key
from starmuster_api.campaigns.access import audience_of
from starmuster_api.campaigns.shapes import USUAL_PAGE, Summary
from starmuster_api.campaigns.visit import Visit

if TYPE_CHECKING:
    from starmuster_api.storage.tables import CharacterRow

EVERYONE = "any"
_LETTERS_COMPARED = 24
_MAX_WORDS = 8


def _words(name: str) -> list[str]:
    return [name_key(word)[:_LETTERS_COMPARED] for word in name.split()]


def labels_of(summary: Summary) -> set[str]:
    words = _words(summary["name"]) + _words(re.sub(r"[-_\"(]", " ", summary["name"]))
    labels = {
        EVERYONE,
        f"audience:{audience_of(summary)}",
        f"verdict:{summary['verdict']}",
        f"edition:{summary['edition']}",
        f"race:{name_key(summary['race'])}",
        *(f"tag:{name_key(tag)}" for tag in summary["tags"]),
        *(f"name:{word[:end]}" for word in words for end in range(1, len(word) + 1)),
    }
    if summary["role"]:
        labels.add(f"role:{name_key(summary['role'])}")
    if summary["member"]:
        labels.add(f"member:{summary['member']}")
    return {f"deleted {label}" for label in labels} if summary["deleted"] else labels


def labels_asked(visit: Visit) -> list[str]:
    query = visit.query
    words = list(dict.fromkeys(_words(query.get("name", ""))))
    if len(words) > _MAX_WORDS:
        raise InvalidInput.at("/name", f"Search for at most {_MAX_WORDS} words of a name.")
    labels = [
        *(f"name:{word}" for word in words),
        *(f"tag:{name_key(tag)}" for tag in query.get("tag", ())),
        *(f"{field}:{query[field]}" for field in ("verdict", "member") if field in query),
    ]
    for field in ("race", "role"):
        if field in query:
            book = visit.edition().book
            labels.append(
                f"{field}:{name_key(book.ruleset.spelling(field, query[field], book.content))}"
            )
    return labels


def find_page(
    visit: Visit, labels: list[str], query: Mapping[str, Any]
) -> tuple[list["CharacterRow"], str | None]:
    """Of the characters that the caller may see, those with every label; and the next cursor."""
    db, campaign, most = visit.db, visit.campaign.id, query.get("limit", USUAL_PAGE)
    after = 0
    if "cursor" in query:
        # An id and not a position, which would tell how many characters are hidden.
        last = db.characters.find(id=query["cursor"])
        if last is None or last.campaign_id != campaign:
            raise InvalidInput.at("/cursor", "Use the `next` of the page before as the cursor.")
        after = last.number
    audiences = visit.caller.audiences
    searches = [[*labels, f"audience:{each}"] for each in audiences or ()] or [labels or [EVERYONE]]
    mark = "deleted " if query.get("deleted") else ""
    numbers = sorted(
        number
        for search in searches
        for number in db.labels.numbers(campaign, [mark + s for s in search], after, most + 1)
    )
    rows = db.numbered(campaign, numbers[:most])
    return rows, rows[-1].id if len(numbers) > most else None
