"""What can happen to a character in play, beyond the events that every ruleset has."""

from typing import Annotated, Literal, NotRequired

from pydantic import Field

from starmuster.core.events import BY_EVENT, AwardEvent, CommonEvent, Event
from starmuster.core.shapes import Count, Name, Number, about

EdgeUse = Literal["reroll", "contact", "equipment"]
OneOrMore = Annotated[Count, Field(ge=1)]
LevelToReach = Annotated[Number, about("The level to reach. Left out, it is the next one.")]


class FrontiersRaiseSkillEvent(Event):
    """XP spent on a skill, at the price that the character's PSAs give at that moment."""

    event: Literal["raise_skill"]
    name: Name
    subject: NotRequired[Name]
    level: NotRequired[LevelToReach]


class FrontiersRaiseSuiteEvent(Event):
    """XP spent on a skill suite."""

    event: Literal["raise_suite"]
    name: Name
    level: NotRequired[LevelToReach]


class FrontiersRaiseAbilityEvent(Event):
    """XP spent on an ability score or a racial ability, one XP for each point."""

    event: Literal["raise_ability"]
    name: Name
    points: NotRequired[OneOrMore]


class FrontiersAddPsaEvent(Event):
    """A free PSA slot filled, with no refund and no profession bonus."""

    event: Literal["add_psa"]
    name: Name


class FrontiersGainEdgeEvent(Event):
    """Edge that the GM gives, beyond what XP earn."""

    event: Literal["gain_edge"]
    amount: NotRequired[OneOrMore]


class FrontiersSpendEdgeEvent(Event):
    """Edge spent to re-roll dice, find a contact or find equipment."""

    event: Literal["spend_edge"]
    amount: NotRequired[OneOrMore]
    use: NotRequired[EdgeUse]


FrontiersOwnEvent = (
    AwardEvent
    | FrontiersRaiseSkillEvent
    | FrontiersRaiseSuiteEvent
    | FrontiersRaiseAbilityEvent
    | FrontiersAddPsaEvent
    | FrontiersGainEdgeEvent
    | FrontiersSpendEdgeEvent
)
FrontiersEvent = Annotated[CommonEvent | FrontiersOwnEvent, BY_EVENT]

# The events that build on the choices made at creation.
ADVANCES = ("raise_skill", "raise_suite", "raise_ability", "add_psa")
