"""Moving house: a whole campaign out as one file, and in again."""

import functools
import hashlib
import io
from collections.abc import AsyncIterator
from contextlib import ExitStack, suppress
from datetime import timedelta
from typing import IO, TYPE_CHECKING, cast

from starlette.responses import Response

from starmuster import InvalidInput, registry
from starmuster_api.campaigns import contract
from starmuster_api.campaigns.access import OWNER, Credential
from starmuster_api.campaigns.archive import ArchiveLine, archive_of
from starmuster_api.campaigns.editions import digest_of
from starmuster_api.campaigns.receipts import Receipt, once
from starmuster_api.campaigns.routes.campaigns import answer_with
from starmuster_api.campaigns.serving import CAMPAIGN, Gate, respond, stored_operation
from starmuster_api.campaigns.stamps import fingerprint, new_id, timestamp
from starmuster_api.campaigns.unpacking import Unpacking
from starmuster_api.campaigns.visit import Answer, Visit, conflict
from starmuster_api.campaigns.writes import NO_CAMPAIGN
from starmuster_api.storage.errors import Duplicate, Overloaded, Unavailable
from starmuster_api.web.call import Call
from starmuster_api.web.operation import Operation
from starmuster_api.web.responses import JSON, JSON_LINES, content_disposition, json_line
from starmuster_api.web.workload import HeldStream

if TYPE_CHECKING:
    from starmuster_api.storage.records import Records

_EXPORT = Gate(f"{CAMPAIGN}/export", "gm")
_IMPORT = Gate("/v1/campaigns/import", "owner")
_CHUNK_BYTES = 250_000
# An import that has written nothing for this long died with its process.
_ABANDONED_AFTER = timedelta(hours=1)


async def _export(call: Call, credential: Credential) -> Response:
    """One snapshot is held to the end, so the file is the campaign at one moment."""
    store = call.services.store
    await store.read(lambda db: _EXPORT.admit(call, credential, db))
    with ExitStack() as held:
        held.enter_context(call.services.workload.streams.take())
        db = await store.on_thread(lambda: held.enter_context(store.snapshot()))
        campaign = (await store.on_thread(lambda: _EXPORT.admit(call, credential, db))).campaign
        lines = archive_of(db, campaign)

        def next_chunk() -> bytes:
            chunk = io.BytesIO()
            while chunk.tell() < _CHUNK_BYTES and chunk.write(next(lines, b"")):
                pass
            return chunk.getvalue()

        async def chunks() -> AsyncIterator[bytes]:
            while chunk := await store.on_thread(next_chunk):
                yield chunk

        named = {"Content-Disposition": content_disposition(campaign.name, "jsonl", "attachment")}
        return HeldStream(chunks(), JSON_LINES, held, named)


async def _import(call: Call, credential: Credential) -> Response:
    store, workload = call.services.store, call.services.workload
    await store.read(lambda db: _IMPORT.admit(call, credential, db))
    with ExitStack() as held:
        held.enter_context(workload.streams.take())
        try:
            file = held.enter_context(await call.spooled_body(None))
        except OSError as error:
            raise Unavailable(f"Cannot hold the upload: {error.strerror}.") from None
        receipt = await workload.on_thread(
            lambda: Receipt.asked_for(call, OWNER, NO_CAMPAIGN, lambda: _digest(file))
        )
        if receipt and (replayed := await store.read(receipt.replay)):
            return respond(replayed, 201)
        unpacking = await workload.on_thread(lambda: Unpacking(file))
        await _erase_abandoned(call)
        await store.write(NO_CAMPAIGN, lambda db: _reserve(db, unpacking))
        try:
            return respond(await _unpack(call, unpacking, receipt), 201)
        finally:
            # If this fails too, a later import clears what is left.
            with suppress(Unavailable, Overloaded):
                await _erase_unfinished(call, unpacking.campaign)


def _digest(file: IO[bytes]) -> str:
    digest = hashlib.file_digest(cast(io.BufferedReader, file), "sha256").hexdigest()
    file.seek(0)
    return digest


def _reserve(db: "Records", unpacking: Unpacking) -> None:
    """Ids are kept, so that links go on working, unless the campaign is here already."""
    if db.campaigns.find(id=unpacking.campaign):
        unpacking.campaign = new_id()
    row = {k: value for k, value in unpacking.header.items() if k not in ("kind", "format")}
    row |= {"id": unpacking.campaign, "ruleset": registry.ruleset(row["ruleset"]).id}
    db.campaigns.add(**row, status="importing", revision=1, updated_at=timestamp())


async def _unpack(call: Call, unpacking: Unpacking, receipt: Receipt | None) -> Answer:
    """Parts are small, so as to hold up no other write. None shows until the last is in."""
    store, campaign = call.services.store, unpacking.campaign
    while not unpacking.ended:
        part = await call.services.workload.on_thread(unpacking.next_part)
        try:
            await store.write(campaign, functools.partial(unpacking.store, part=part))
        except Duplicate:
            raise InvalidInput("The file holds an id twice, or one that is taken here.") from None

    def finish(db: "Records") -> Answer:
        if db.campaigns.find(id=campaign, status="importing") is None:
            raise conflict("abandoned", "The import stalled for too long. Send the file again.")
        db.campaigns.change({"id": campaign}, status="live")
        return answer_with(Visit(call, db, OWNER, b""), campaign)

    return await store.write(NO_CAMPAIGN, lambda db: once(db, receipt, lambda: finish(db)))


async def _erase_unfinished(call: Call, campaign: str) -> None:
    def erase_some(db: "Records") -> bool:
        row = db.campaigns.find(id=campaign)
        if row is None or row.status not in ("importing", "erasing"):
            return False
        db.campaigns.change({"id": campaign}, status="erasing")
        return db.erase_some(campaign)

    while await call.services.store.write(NO_CAMPAIGN, erase_some):
        pass


async def _erase_abandoned(call: Call) -> None:
    def unfinished(db: "Records") -> list[str]:
        rows = [*db.campaigns.all(status="importing"), *db.campaigns.all(status="erasing")]
        return [row.id for row in rows if row.updated_at < timestamp(_ABANDONED_AFTER)]

    for campaign in await call.services.store.read(unfinished):
        await _erase_unfinished(call, campaign)


def _example() -> str:
    """An empty campaign. Content that lacks a kind takes this release's."""
    digest = digest_of({})
    content = {"version": "example", "digest": digest}
    terms = {"ruleset": "starfarer", "content": content, "packs": [], "options": {}, "fields": {}}
    campaign = {
        "kind": "campaign",
        "format": 1,
        "id": "065dd0c2a41b80c1f6e27a9b3d44",
        "ruleset": "starfarer",
        "edition": fingerprint(terms),
        "name": "Rim Runners",
        "description": "",
        "strict": False,
        "created_at": "2027-01-01T00:00:00.000Z",
    }
    lines = [
        campaign,
        {"kind": "content", "digest": digest, "data": {}},
        {"kind": "edition", "id": fingerprint(terms), "terms": terms},
        {"kind": "end", "lines": 3},
    ]
    return b"".join(map(json_line, lines)).decode()


def operations() -> list[Operation]:
    return [
        stored_operation(
            _EXPORT,
            _export,
            method="GET",
            id="export_campaign",
            summary="Stream a whole campaign as one file, without keys",
            gives={JSON_LINES: ArchiveLine},
            response_headers={"Content-Disposition": "A file name."},
        ),
        stored_operation(
            _IMPORT,
            _import,
            method="POST",
            id="import_campaign",
            summary="Import an exported campaign of any size, all or nothing",
            description="Members come without keys: replace each one's to let them in.",
            takes={JSON_LINES: ArchiveLine},
            examples={JSON_LINES: _example},
            status=201,
            gives={JSON: contract.any_campaign()},
            response_headers={"ETag": "The revision.", "Location": "Where it now is."},
            other_statuses=(409,),
        ),
    ]
