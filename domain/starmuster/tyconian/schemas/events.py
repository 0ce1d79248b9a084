"""What can happen to a Tyconian character in play."""

from typing import Annotated, Literal, NotRequired

from starmuster.core.events import BY_EVENT, CommonEvent, Event
from starmuster.core.shapes import ByName, Items, Number, about
from starmuster.tyconian.schemas.bounds import MAX_YEARS_AT_ONCE

AgingRolls = Annotated[
    Items[ByName[Number]], about("For each critical age passed, the 2d6 save by attribute.")
]


class TyconianYearsEvent(Event):
    """Years pass, with the aging saves that fall in them."""

    event: Literal["years"]
    years: Annotated[int, about("How many.", ge=1, le=MAX_YEARS_AT_ONCE)]
    aging: NotRequired[AgingRolls]


TyconianEvent = Annotated[CommonEvent | TyconianYearsEvent, BY_EVENT]
