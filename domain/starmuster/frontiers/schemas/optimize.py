"""The request of `optimize`. Its answer has the same shape in every ruleset."""

from typing import Annotated, NotRequired

from starmuster.core.document import ContentVersion
from starmuster.core.shapes import Count, Name, Shape, about
from starmuster.frontiers.schemas.build import FrontiersBuild
from starmuster.frontiers.schemas.options import FrontiersOptions

MAX_TARGETS = 20


class FrontiersTarget(Shape):
    """A skill and the least level that it must reach. Level 0 asks that it be known."""

    skill: Name
    subject: NotRequired[Name]
    level: Count


class FrontiersOptimizeRequest(Shape):
    """Skill levels to reach, from nothing or from a build to add to."""

    targets: Annotated[
        list[FrontiersTarget], about("The levels.", min_length=1, max_length=MAX_TARGETS)
    ]
    build: NotRequired[
        Annotated[FrontiersBuild, about("Kept whole. If it has `play`, the plan is more events.")]
    ]
    options: NotRequired[FrontiersOptions]
    content: NotRequired[ContentVersion]
