"""Exporting and importing a whole campaign."""

import hashlib
import tempfile
from collections.abc import AsyncGenerator, Iterator
from contextlib import ExitStack, contextmanager, suppress
from functools import partial
from typing import IO

from fastapi import Response
from fastapi.concurrency import run_in_threadpool
from sqlmodel import Session

from starmuster import InvalidInput
from starmuster_api.campaigns import repository as campaigns
from starmuster_api.campaigns.access import Access, CampaignAccess
from starmuster_api.campaigns.service import answer_with
from starmuster_api.campaigns.writes import Written, replay, write_now
from starmuster_api.database.errors import Duplicate, Unavailable
from starmuster_api.http.answers import BYTES, JSON_LINES, NO_STORE, Answer, content_disposition
from starmuster_api.http.bodies import spool_body
from starmuster_api.http.headers import preferred
from starmuster_api.http.streaming import HeldStream
from starmuster_api.idempotency.service import Receipt
from starmuster_api.transfer import repository
from starmuster_api.transfer.reading import ArchiveReader
from starmuster_api.transfer.writing import archive_of

_CHUNK_BYTES = 250_000


async def export(access: CampaignAccess) -> Response:
    """One snapshot is written to a temporary file first, so no slow client holds a connection."""
    services = access.services

    def write_out(session: Session, file: IO[bytes]) -> str:
        campaign = campaigns.visible_campaign(session, access.caller, access.campaign.id)
        for line in archive_of(session, campaign):
            file.write(line)
        file.seek(0)
        return campaign.name

    with ExitStack() as held, _temporary_space():
        held.enter_context(services.transfers.slot())
        file = held.enter_context(tempfile.SpooledTemporaryFile(_CHUNK_BYTES))
        # One at a time, so that exports never take all the database's connections. That is
        # limit enough, and the campaign's GMs need not wait for it.
        access.session.lane = None
        async with services.exporting:
            name = await access.session.read(write_out, file)
        headers = NO_STORE | {
            "Content-Disposition": content_disposition(name, "jsonl", "attachment")
        }
        media_type = preferred(access.request, [JSON_LINES, BYTES])
        return HeldStream(_chunks(file), services.transfers, held, media_type, headers)


async def _chunks(file: IO[bytes]) -> AsyncGenerator[bytes]:
    while chunk := await run_in_threadpool(file.read, _CHUNK_BYTES):
        yield chunk


async def import_(access: Access) -> Answer:
    transfers = access.services.transfers
    with (
        transfers.slot(),
        _temporary_space(),
        await spool_body(access.request, transfers, None) as file,
    ):
        digest = await run_in_threadpool(_digest, file)
        receipt = Receipt.of(access.request, access.caller, access.lock, digest)
        if replayed := await replay(access, receipt):
            return replayed
        reader = await run_in_threadpool(ArchiveReader, file)
        for campaign in await access.session.read(repository.abandoned_imports):
            await _erase_if_unfinished(access, campaign)
        await access.session.write(access.lock, partial(repository.reserve, reader=reader))
        try:
            await _store_parts(access, reader)
            return await write_now(access, partial(_reveal, access, reader.campaign), digest)
        finally:
            with suppress(Unavailable):  # A later import then clears what is left.
                await _erase_if_unfinished(access, reader.campaign)


async def _store_parts(access: Access, reader: ArchiveReader) -> None:
    """Parts are small, so as to hold up no other write. None shows until the last is in."""
    while not reader.ended:
        part = await run_in_threadpool(reader.next_part)
        store = partial(repository.store_part, campaign=reader.campaign, part=part)
        try:
            await access.session.write(reader.campaign, store)
        except Duplicate:
            raise InvalidInput("The file holds an id twice, or one that is taken here.") from None


def _reveal(access: Access, campaign: str, session: Session) -> Written:
    row = repository.being_imported(session, campaign)
    row.status = "live"
    return Written(answer_with(session, access.caller, row, is_new=True))


async def _erase_if_unfinished(access: Access, campaign: str) -> None:
    while await access.session.write(
        access.lock, partial(repository.erase_some, campaign=campaign)
    ):
        pass


def _digest(file: IO[bytes]) -> str:
    digest = hashlib.sha256()
    while block := file.read(_CHUNK_BYTES):
        digest.update(block)
    file.seek(0)
    return digest.hexdigest()


@contextmanager
def _temporary_space() -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise Unavailable(f"Cannot use a temporary file: {error.strerror}.") from None
