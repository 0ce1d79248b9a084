"""The choices that make a character."""

from drifters.schemas.events import DriftersEvent
from starmuster.core.document import BuildBase
from starmuster.core.events import Events
from starmuster.core.shapes import ByName, Count, Name


class DriftersBuild(BuildBase, total=False):
    """A Drifter's choices. An attribute or skill that is left out is 0."""

    race: Name
    age: Count
    attributes: ByName[Count]
    skills: ByName[Count]
    play: Events[DriftersEvent]
