"""What a document becomes when someone saves it. Every way of saving comes through here."""

from collections.abc import Mapping, Sequence
from typing import Any, cast

from starmuster.core.errors import FieldError
from starmuster.core.reading import read
from starmuster.core.text import as_json
from starmuster_api.campaigns import review
from starmuster_api.campaigns.access import forbidden
from starmuster_api.campaigns.editions import Edition
from starmuster_api.campaigns.revisions import Revision
from starmuster_api.campaigns.shapes import Detail, EntryMark, StoredFinding
from starmuster_api.campaigns.stamps import timestamp
from starmuster_api.campaigns.visit import Visit
from starmuster_api.web.problems import HttpProblem

Json = Mapping[str, Any]

_MAX_ERRORS_LISTED = 50
_NOTHING_YET: Json = {
    "marks": [],
    "approvals": [],
    "acceptance": None,
    "dice": None,
    "witnessed": None,
    "secret_seed": False,
}


def evaluated(edition: Edition, detail: Json, build: Json, document: Json | None = None) -> Detail:
    """`detail` around another build. The document, its own unless given, has `meta` and `seed`."""
    book = edition.book
    build = read(book.ruleset.build_type, build)
    result = book.evaluate({"build": build})
    return cast(
        Detail,
        {
            **detail,
            "character": book.derive(
                {**(detail["character"] if document is None else document), "build": build},
                result.sheet,
            ),
            "findings": review.identified(result.findings.items, build, book.ruleset),
            **review.digests(build, book.ruleset),
        },
    )


def saved(visit: Visit, edition: Edition, sent: Json, before: Revision | None = None) -> Detail:
    """A checked document, as a new character or in place of `before`.

    The ledger and `meta` stay as they were if the document leaves them out.
    """
    is_gm, ruleset = visit.caller.is_gm, edition.book.ruleset
    old: Json = before.detail if before else _NOTHING_YET
    build = edition.book.build_of(sent)
    build = with_figures(edition, build, _figures_for(visit, edition, sent, before))

    old_play = before.play if before else []
    play = build.get("play", old_play)
    kept = _shared_start(old_play, play)
    if kept < len(old_play) and not is_gm:
        detail = "A player can only add to the ledger. Undo takes back their last purchase."
        raise forbidden(detail, f"/build/play/{kept}")
    for index, event in enumerate(play[kept:], kept):
        admit(visit, event, f"/build/play/{index}")
    marks = old["marks"][:kept] + [mark(visit)] * (len(play) - kept)
    if play:
        build["play"] = play

    if before and "meta" not in sent:
        sent = {**sent, "meta": old["character"]["meta"]}
    document, secret_seed = _with_seed(sent, old, is_gm)
    result = evaluated(
        edition, {**old, "marks": marks, "secret_seed": secret_seed}, build, document
    )
    if is_gm:
        _vouch_for_own_changes(result, before, on_paper=ruleset.paper_field in build)
    else:
        # A player could never take such an entry out again.
        added = [e for e in review.errors_in(result) if review.entry_of(e["pointer"]) >= kept]
        refuse("illegal-event", "An event in `play` breaks a rule.", added)
    return result


def _figures_for(visit: Visit, edition: Edition, sent: Json, before: Revision | None) -> Json:
    """A GM may give one character its own level or XP. A player's figures are ignored."""
    standing = before.build if before else edition.terms["fields"]
    return {**standing, **sent.get("build", {})} if visit.caller.is_gm else standing


def with_figures(edition: Edition, build: Json, source: Json) -> dict[str, Any]:
    """The build with the level or XP of `source`. A default that it leaves out stays out."""
    changed, book = dict(build), edition.book
    for name, default in book.ruleset.campaign_defaults(book.content).items():
        if name in build or source.get(name, default) != default:
            changed[name] = source.get(name, default)
    return changed


def overruled(edition: Edition, sent: Json, detail: Detail) -> list[StoredFinding]:
    """A note for each of the document's figures and options that the campaign has replaced."""
    book, build = edition.book, detail["character"]["build"]
    given = {
        "build": {
            k: v for k, v in sent.get("build", {}).items() if k in book.ruleset.campaign_fields
        },
        "options": book.changed_options(sent.get("options", {})),
    }
    in_force = {"build": build, "options": book.options_for(sent)}
    return [
        review.own_finding(
            "house_rule",
            "note",
            f"/{part}/{name}",
            f"The campaign sets {name} to {as_json(in_force[part][name])}, "
            f"so the {as_json(value)} that was sent is ignored.",
        )
        for part, values in given.items()
        for name, value in values.items()
        if value != in_force[part][name]
    ]


def _shared_start(old: Sequence[Any], new: Sequence[Any]) -> int:
    unlike = (index for index, pair in enumerate(zip(old, new, strict=False)) if pair[0] != pair[1])
    return next(unlike, min(len(old), len(new)))


def _with_seed(sent: Json, old: Json, is_gm: bool) -> tuple[Json, bool]:
    """The document to keep, and whether its seed is for GMs only."""
    old_seed = old["character"].get("seed") if "character" in old else None
    if old["secret_seed"] and not is_gm:
        return {**sent, "seed": old_seed}, True
    if sent.get("seed") == old_seed:
        return sent, old["secret_seed"]
    return sent, is_gm and "seed" in sent


def _vouch_for_own_changes(result: Detail, before: Revision | None, *, on_paper: bool) -> None:
    """A GM's edit needs no approval, but does not approve a player's that is waiting."""
    if before is None:
        result["witnessed"] = None if on_paper else result["dice"]
        return
    if not review.is_unwitnessed(before.detail) and (before.detail["witnessed"] or not on_paper):
        result["witnessed"] = result["dice"]
    acceptance = result["acceptance"]
    if acceptance and review.has_changed(result) and not review.has_changed(before.detail):
        revision = before.summary["revision"] + 1
        result["acceptance"] = {**acceptance, "creation": result["creation"], "revision": revision}


def admit(visit: Visit, event: Json, pointer: str) -> None:
    if not (visit.caller.is_gm or visit.ruleset.player_may(event)):
        raise forbidden(f"Only a GM can record this `{event['event']}` event.", pointer)


def mark(visit: Visit) -> EntryMark:
    return {"by": visit.caller.id, "at": timestamp(), "sealed": visit.caller.is_gm}


def refuse(kind: str, lead: str, errors: Sequence[StoredFinding]) -> None:
    if errors:
        listed: list[FieldError] = [
            {"pointer": error["pointer"], "detail": error["message"]}
            for error in errors[:_MAX_ERRORS_LISTED]
        ]
        raise HttpProblem(422, kind, f"{lead} {errors[0]['message']}", errors=listed)


def refuse_if_strict(visit: Visit, errors: Sequence[StoredFinding]) -> None:
    if visit.campaign.strict:
        refuse(
            "illegal-character", "This campaign is strict, and saves no illegal character.", errors
        )
