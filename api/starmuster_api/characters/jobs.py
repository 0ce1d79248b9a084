"""Jobs that save, describe, delete and export one stored character."""

import orjson

from starmuster import InvalidInput
from starmuster.core.rulebook import Checked
from starmuster.core.shapes import JsonObject
from starmuster_api.campaigns.editions import Edition
from starmuster_api.characters import review, saving
from starmuster_api.characters.revision import (
    Change,
    Editor,
    Revision,
    drafts_of,
    first_revision,
    next_revision,
)
from starmuster_api.characters.schemas import Detail, StoredFinding
from starmuster_api.http.answers import Answer
from starmuster_api.http.problems import forbidden
from starmuster_api.members.caller import Caller
from starmuster_api.rulesets.jobs import exported


def create(editor: Editor, edition: Edition, body: bytes, placement: JsonObject) -> Change:
    detail, notes = _saved(editor, edition, body, None)
    first = first_revision(editor, edition.id, detail, placement)
    change = Change.showing(editor, first, notes)
    location = {"Location": f"/v1/characters/{first.summary['id']}"}
    change.answer.headers = {**change.answer.headers, **location}
    return change


def replace(editor: Editor, edition: Edition, before: Revision, body: bytes) -> Change:
    detail, notes = _saved(editor, edition, body, before)
    return Change.showing(editor, next_revision(editor, before, "replace", detail), notes)


def describe(editor: Editor, before: Revision, change: JsonObject) -> Change:
    return Change.showing(editor, next_revision(editor, before, "describe", **change))


def delete(editor: Editor, before: Revision) -> Change:
    # Otherwise deleting it and saving it anew would shed its wounds and debts.
    if not editor.caller.is_gm and (before.summary["accepted"] or before.play):
        raise forbidden("Only a GM can delete a character that is accepted or has been played.")
    return Change(Answer(), drafts_of(next_revision(editor, before, "delete", deleted=True)))


def undelete(editor: Editor, before: Revision) -> Change:
    by_another = before.summary["deleted"] and before.summary["by"] != editor.caller.id
    if by_another and not editor.caller.is_gm:
        raise forbidden("A GM deleted this character, so only a GM can bring it back.")
    return Change.showing(editor, next_revision(editor, before, "undelete", deleted=False))


def export(edition: Edition, revision: Revision, caller: Caller, format_name: str) -> Answer:
    # Derived afresh: a format may need more of a sheet than the release that stored it gave.
    document = orjson.dumps(revision.document_for(caller) | {"sheet": {}})
    return exported(edition, document, format_name)


def catalog_spelling(edition: Edition, field: str, name: str) -> str:
    book = edition.rulebook
    return book.ruleset.spelling(field, name, book.content)


def _saved(
    editor: Editor, edition: Edition, body: bytes, before: Revision | None
) -> tuple[Detail, list[StoredFinding]]:
    """With notes for this answer alone, on what the campaign has overruled."""
    sent = _document_in(edition, body)
    detail = saving.saved(editor, edition, sent, before)
    notes = saving.overruled(edition, sent, detail)
    if errors := review.errors_in(detail):
        saving.refuse_if_strict(editor, notes + errors)
    return detail, notes


def _document_in(edition: Edition, body: bytes) -> Checked:
    try:
        return edition.rulebook.read_document(body)
    except InvalidInput as error:
        if any(fault["pointer"] == "/character" for fault in error.errors):
            detail = "Send the document alone: it is the `character` of what you read."
            raise InvalidInput.at("/character", detail) from None
        raise
