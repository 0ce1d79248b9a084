"""Counts the steps of work whose cost depends on its input, so that a caller can bound it.

The server tries each request under a small limit, and moves one that passes it to another process.
With no limit in force, counting does nothing. A step is roughly a microsecond of work.
"""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass


class TooManySteps(Exception):
    """The work passed its limit. Nothing in the rules may catch this."""


@dataclass(slots=True)
class _Allowance:
    steps: int
    renew: Callable[[], int]


_allowance: ContextVar[_Allowance | None] = ContextVar("allowance", default=None)


def spend(steps: int) -> None:
    """Counts work that is about to be done. Call it in each round of a search."""
    allowance = _allowance.get()
    if allowance is not None:
        allowance.steps -= steps
        if allowance.steps < 0:
            allowance.steps = allowance.renew()
            if not allowance.steps:
                raise TooManySteps


@contextmanager
def limited_to(steps: int, renew: Callable[[], int] = lambda: 0) -> Iterator[None]:
    """Makes `spend` raise TooManySteps once the work inside has taken this many steps.

    `renew` is asked first for more, so a caller can use it to look at the clock now and then.
    """
    token = _allowance.set(_Allowance(steps, renew))
    try:
        yield
    finally:
        _allowance.reset(token)
