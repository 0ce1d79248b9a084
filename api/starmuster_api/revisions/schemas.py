"""The JSON of a character's history."""

from starmuster.core.shapes import Shape
from starmuster_api.characters.schemas import Difference


class RevisionDiff(Shape):
    """Pointers lead into the stored character: its document is at `/character`."""

    before: int
    after: int
    differences: list[Difference]
