"""One request, as a handler sees it."""

import tempfile
from collections.abc import AsyncIterator
from typing import IO, TYPE_CHECKING, Any

from starlette.requests import ClientDisconnect, Request
from starlette.types import Receive, Scope

from starmuster.core.errors import InvalidInput, MalformedInput
from starmuster.core.reading import read
from starmuster.core.shapes import fields_of, is_list_field
from starmuster_api.web.operation import Operation
from starmuster_api.web.problems import HttpProblem
from starmuster_api.web.responses import JSON

if TYPE_CHECKING:
    from starmuster_api.services import Services

_SPOOLED_IN_MEMORY = 1_000_000
# An upload that trickles in more slowly than this each time counts as stalled.
_PROGRESS_BYTES = 16_000


class Call(Request):
    """`query` holds the query parameters, checked against the operation's shape."""

    def __init__(
        self, scope: Scope, receive: Receive, operation: Operation, services: "Services"
    ) -> None:
        super().__init__(scope, receive)
        self.services = services
        self.request_id: str = scope["request_id"]
        self.query: dict[str, Any] = {}
        if scope["query_string"] or operation.query.__required_keys__:
            self.query = self._read_query(operation)

    def _read_query(self, operation: Operation) -> dict[str, Any]:
        shape = operation.query
        given: dict[str, Any] = {}
        for name in self.query_params:
            values = self.query_params.getlist(name)
            if name in operation.blank_is_absent and not "".join(values).strip():
                continue
            if is_list_field(shape, name):
                given[name] = values
            elif len(set(values)) > 1:
                raise InvalidInput(f"In the query: {name[:80]} is given more than once.")
            else:
                given[name] = values[0]
        try:
            return dict(read(shape, given))
        except InvalidInput as error:
            detail = f"In the query: {error.detail.lstrip('/')}"
            if JSON in operation.takes and given.keys() - fields_of(shape):
                detail += " The request's own fields go in the body, as JSON."
            raise InvalidInput(detail, error.errors) from None

    async def _chunks(self, limit: int | None) -> AsyncIterator[bytes]:
        """The body as it arrives, refused as soon as it is known to pass the limit."""
        self._refuse_past(limit, int(self.headers.get("content-length", 0)))
        size = 0
        async for chunk in self.stream():
            if not size:
                self._refuse_form(chunk)
            size += len(chunk)
            self._refuse_past(limit, size)
            yield chunk

    async def body(self) -> bytes:
        """The whole body, whatever its Content-Type, so that a bare `curl -d` works."""
        limit = self.services.settings.max_body_bytes
        parts: list[bytes] = []
        size = 0
        while True:
            message = await self.receive()
            if message["type"] == "http.disconnect":
                raise ClientDisconnect
            parts.append(message.get("body", b""))
            size += len(parts[-1])
            self._refuse_past(limit, size)
            if not message.get("more_body"):
                self._refuse_form(parts[0])
                return b"".join(parts)
            if len(parts) == 1:
                self._refuse_past(limit, int(self.headers.get("content-length", 0)))

    async def spooled_body(self, limit: int | None) -> IO[bytes]:
        """A large body in a temporary file, which the caller closes.

        Most clients read no answer until they have sent everything, so answering while reading
        would leave both sides waiting.
        """
        spool = tempfile.SpooledTemporaryFile(_SPOOLED_IN_MEMORY)  # noqa: SIM115
        try:
            chunks = self._chunks(limit)
            while await self.services.workload.unless_stalled(_copy_some(chunks, spool)):
                pass
        except BaseException:
            spool.close()
            raise
        spool.seek(0)
        return spool

    def _refuse_form(self, opening: bytes) -> None:
        if opening[:2] == b"--" and "multipart/" in self.headers.get("content-type", ""):
            raise MalformedInput("Send the file itself as the body, and not inside a form.")

    @staticmethod
    def _refuse_past(limit: int | None, size: int) -> None:
        if limit is not None and size > limit:
            raise HttpProblem(413, "too-large", f"The body may hold {limit:,} bytes.")


async def _copy_some(chunks: AsyncIterator[bytes], file: IO[bytes]) -> bool:
    """Whether more may follow."""
    enough = file.tell() + _PROGRESS_BYTES
    async for chunk in chunks:
        file.write(chunk)
        if file.tell() >= enough:
            return True
    return False
