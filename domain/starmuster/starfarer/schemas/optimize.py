"""The request of the optimize action."""

from typing import Annotated, NotRequired

from pydantic import Field

from starmuster.core.document import ContentVersion
from starmuster.core.shapes import Name, Number, Shape, about
from starmuster.starfarer.schemas.build import StarfarerBuild
from starmuster.starfarer.schemas.events import Level
from starmuster.starfarer.schemas.options import StarfarerOptions

MAX_TARGETS = 30


class StarfarerTarget(Shape):
    """A level to reach in a skill or psionic; with a specialization, the effective level."""

    skill: Name
    category: NotRequired[Annotated[Name, about("May be left out if the specialization tells.")]]
    specialization: NotRequired[Name]
    level: Level


class StarfarerOptimizeRequest(Shape):
    """Nothing in `build` is lowered, and its priorities, if it states them, are kept."""

    targets: Annotated[list[StarfarerTarget], Field(min_length=1, max_length=MAX_TARGETS)]
    build: NotRequired[Annotated[StarfarerBuild, about("A build to add to.")]]
    proficiency_level: NotRequired[Annotated[Number, about("In place of the build's.")]]
    options: NotRequired[StarfarerOptions]
    content: NotRequired[ContentVersion]
