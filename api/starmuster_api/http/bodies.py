"""Reads request bodies as bytes, whatever their Content-Type, so that a bare `curl -d` works.

The rules check the bytes, with the code that the command line and the library also use.
"""

import tempfile
from collections.abc import AsyncIterator
from typing import IO, Annotated

from fastapi import Depends, Request

from starmuster.core.errors import MalformedInput
from starmuster_api.http.problems import too_large
from starmuster_api.http.streaming import Streams
from starmuster_api.services import services_of

_SPOOLED_IN_MEMORY = 1_000_000
# An upload that trickles in more slowly than this each time counts as stalled.
_PROGRESS_BYTES = 16_000


async def read_body(request: Request) -> bytes:
    """The whole body. It is kept, so this can be asked twice."""
    if "starmuster.body" not in request.scope:
        limit = services_of(request).settings.max_body_bytes
        parts = [chunk async for chunk in _chunks(request, limit)]
        request.scope["starmuster.body"] = b"".join(parts)
    body: bytes = request.scope["starmuster.body"]
    return body


# List it after the caller, so that a stranger's body is never read.
BodyDep = Annotated[bytes, Depends(read_body)]


async def spool_body(request: Request, streams: Streams, limit: int | None) -> IO[bytes]:
    """A large body in a temporary file, which the caller closes.

    Most clients read no answer until they have sent everything, so answering while reading
    would leave both sides waiting.
    """
    spool = tempfile.SpooledTemporaryFile(_SPOOLED_IN_MEMORY)  # noqa: SIM115
    try:
        chunks = _chunks(request, limit)
        while await streams.unless_stalled(_copy_some(chunks, spool)):
            pass
    except BaseException:
        spool.close()
        raise
    spool.seek(0)
    return spool


async def _chunks(request: Request, limit: int | None) -> AsyncIterator[bytes]:
    """The body as it arrives, refused as soon as it is known to pass the limit."""
    _refuse_past(limit, int(request.headers.get("content-length", 0)))
    size = 0
    async for chunk in request.stream():
        if not size and chunk[:2] == b"--":
            _refuse_form(request)
        size += len(chunk)
        _refuse_past(limit, size)
        yield chunk


def _refuse_form(request: Request) -> None:
    if "multipart/" in request.headers.get("content-type", ""):
        raise MalformedInput("Send the file itself as the body, and not inside a form.")


def _refuse_past(limit: int | None, size: int) -> None:
    if limit is not None and size > limit:
        raise too_large(f"The body may hold {limit:,} bytes.")


async def _copy_some(chunks: AsyncIterator[bytes], file: IO[bytes]) -> bool:
    """Whether more may follow."""
    enough = file.tell() + _PROGRESS_BYTES
    async for chunk in chunks:
        file.write(chunk)
        if file.tell() >= enough:
            return True
    return False
