"""The ways a request can fail. An illegal character is not one of them: it gets findings."""

from collections.abc import Sequence

from typing_extensions import TypedDict


class FieldError(TypedDict):
    """What is wrong at one place in the input, and what would be right."""

    pointer: str
    detail: str


class StarmusterError(Exception):
    """A fault in what the caller sent."""

    def __init__(self, detail: str, errors: Sequence[FieldError] = ()) -> None:
        super().__init__(detail)
        self.detail = detail
        self.errors = list(errors)

    def __reduce__(self) -> tuple[object, ...]:
        """Pickles the fields, since each kind's constructor takes different arguments."""
        return _blank, (type(self), self.args), self.__dict__


def _blank(kind: type[StarmusterError], args: tuple[object, ...]) -> StarmusterError:
    return kind.__new__(kind, *args)


class InvalidInput(StarmusterError):
    """The input has the wrong shape, or names something that does not exist."""

    @classmethod
    def at(cls, pointer: str, detail: str) -> "InvalidInput":
        return cls(detail, [{"pointer": pointer, "detail": detail}])

    @classmethod
    def of(cls, errors: Sequence[FieldError]) -> "InvalidInput":
        first = errors[0]
        place = f"{first['pointer']}: " if first["pointer"] else ""
        more = f" (and {len(errors) - 1} more)" if len(errors) > 1 else ""
        return cls(f"{place}{first['detail']}{more}", errors)


class MalformedInput(InvalidInput):
    """The input is not JSON, TOML or text at all."""


class Unsatisfiable(StarmusterError):
    """No legal character meets the request; `pointers` name the constraints that clash."""

    def __init__(self, detail: str, *pointers: str) -> None:
        super().__init__(detail, [{"pointer": pointer, "detail": detail} for pointer in pointers])


def pointer_to(*parts: str | int) -> str:
    """A JSON Pointer (RFC 6901). Use it wherever a part is a user's text."""
    pointer = ""
    for part in parts:
        pointer += "/" + str(part).replace("~", "~0").replace("/", "~1")
    return pointer
