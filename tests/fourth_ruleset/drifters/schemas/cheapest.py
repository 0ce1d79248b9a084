"""The request and answer of the `cheapest` action."""

from starmuster.core.shapes import ByName, Count, Shape


class DriftersCheapestRequest(Shape):
    """The skill levels to reach."""

    skills: ByName[Count]


class DriftersCheapest(Shape):
    """The least levels that reach them, and their price."""

    levels: dict[str, int]
    cost: int
