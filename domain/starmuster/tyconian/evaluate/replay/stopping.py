"""Stops a replay at the first roll or choice that is not recorded."""

from typing import NoReturn

from starmuster.tyconian.content.indexes import Menu
from starmuster.tyconian.rules.life import Career
from starmuster.tyconian.rules.source import Source, Step


class EndOfRecord(Exception):
    """The lifepath has asked for something that the steps do not hold."""


class Stopping(Source):
    """A continuation that supplies nothing, but goes on while the rules leave no choice."""

    def _stop(self, *asked: object, **named: object) -> NoReturn:
        raise EndOfRecord

    school = occupation = scores = enhancement = throw = education = saves = muster = _stop

    def term(self, career: Career) -> Step | None:
        if career.status.may_stay:
            raise EndOfRecord
        return None

    def award(self, step: Step, menu: Menu) -> None:
        if self.life.able_to_rise(menu):
            raise EndOfRecord
