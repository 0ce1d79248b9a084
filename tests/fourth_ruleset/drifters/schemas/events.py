"""What can happen in play, beyond the events that every ruleset has."""

from typing import Annotated, Literal

from starmuster.core.events import BY_EVENT, AwardEvent, CommonEvent, Event
from starmuster.core.shapes import Name


class DriftersTrainEvent(Event):
    """Points spent on one more level of a skill."""

    event: Literal["train"]
    skill: Name


OwnEvent = AwardEvent | DriftersTrainEvent
DriftersEvent = Annotated[CommonEvent | OwnEvent, BY_EVENT]
