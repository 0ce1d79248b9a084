"""The ways in which the database can refuse."""

from collections.abc import Iterator
from contextlib import contextmanager

from starmuster_api.errors import StartupError


class Unavailable(Exception):
    """The database is lost, full or locked. The text is for the operator, not for clients."""


class Duplicate(Exception):
    """A row's key is taken, or it refers to a row that is not there."""


class Outdated(Exception):
    """What a write was prepared from has changed since it was read."""


@contextmanager
def stopping() -> Iterator[None]:
    """For a command, which cannot wait for the database to come back."""
    try:
        yield
    except Unavailable as error:
        raise StartupError(str(error)) from None


def first_line(error: BaseException) -> str:
    return (str(error).strip() or type(error).__name__).splitlines()[0].rstrip(".")
