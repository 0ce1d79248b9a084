"""Randomness drawn from a seed: the same on every machine and Python version."""

import secrets
from bisect import bisect_right
from collections.abc import Callable, Iterator, Sequence
from hashlib import shake_128
from itertools import accumulate, chain, count
from typing import Annotated, TypeVar

from pydantic import BeforeValidator, Field, WithJsonSchema

T = TypeVar("T")

MAX_SEED_LENGTH = 128
_BLOCK_BYTES = 168  # One SHAKE-128 permutation.
_BYTE_LIMITS = [0, *(256 - 256 % sides for sides in range(1, 257))]

Seed = Annotated[
    str,
    Field(min_length=1, max_length=MAX_SEED_LENGTH),
    BeforeValidator(lambda seed: str(seed) if type(seed) is int else seed),
    WithJsonSchema(
        {
            "anyOf": [
                {"type": "string", "minLength": 1, "maxLength": MAX_SEED_LENGTH},
                {"type": "integer"},
            ],
            "description": "Any text; an integer is taken as its digits.",
        },
        mode="validation",
    ),
]


def fresh_seed() -> str:
    return secrets.token_hex(6)


def nth_seed(seed: str, index: int) -> str:
    """The seed of one character in a batch or crew, which reproduces it alone."""
    derived = f"{seed}.{index}"
    if len(derived) <= MAX_SEED_LENGTH:
        return derived
    return shake_128(derived.encode()).hexdigest(16)


def _blocks(key: bytes) -> Iterator[bytes]:
    for number in count():
        yield shake_128(b"%d:%b" % (number, key)).digest(_BLOCK_BYTES)


class Faces:
    """Up to 256 equally likely results from 0 to 255, ready for `Stream.roller`."""

    __slots__ = ("rejected", "table")

    def __init__(self, results: Sequence[int]) -> None:
        self.table = bytes(results[byte % len(results)] for byte in range(256))
        self.rejected = bytes(range(_BYTE_LIMITS[len(results)], 256))


class Stream:
    """Unbiased draws. Streams of one seed with different purposes are independent."""

    __slots__ = ("_blocks", "byte")

    def __init__(self, seed: str, purpose: str = "dice") -> None:
        self._blocks = _blocks(f"{purpose}:{seed}".encode())
        self.byte: Callable[[], int] = chain.from_iterable(self._blocks).__next__

    def roller(self, faces: Faces) -> Callable[[], int]:
        """The quickest way to roll the same dice often: a call runs no Python code."""
        table, rejected = faces.table, faces.rejected
        return chain.from_iterable(b.translate(table, rejected) for b in self._blocks).__next__

    def below(self, bound: int) -> int:
        """0 to bound - 1, for a bound of any size."""
        byte = self.byte
        if bound <= 256:
            limit = _BYTE_LIMITS[bound]
            if not limit:
                raise ValueError("There is nothing to draw from.")
            while (value := byte()) >= limit:
                pass
            return value % bound
        width = bound.bit_length() // 8 + 1
        limit = (1 << 8 * width) // bound * bound
        while True:  # Each pass succeeds more than half the time.
            value = 0
            for _ in range(width):
                value = value << 8 | byte()
            if value < limit:
                return value % bound

    def between(self, lowest: int, highest: int) -> int:
        return lowest + self.below(highest - lowest + 1)

    def chance(self, times: int, out_of: int) -> bool:
        return self.below(out_of) < times

    def pick(self, options: Sequence[T]) -> T:
        return options[self.below(len(options))]

    def weighted(self, options: Sequence[T], weights: Sequence[int]) -> T:
        totals = list(accumulate(weights))
        return options[bisect_right(totals, self.below(totals[-1]))]

    def sample(self, options: Sequence[T], size: int) -> list[T]:
        """Up to `size` different options in random order; the whole length shuffles."""
        left = list(options)
        return [left.pop(self.below(len(left))) for _ in range(min(size, len(left)))]
