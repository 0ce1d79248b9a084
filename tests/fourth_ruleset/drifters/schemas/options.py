"""House rules."""

from typing import Annotated

from starmuster.core.shapes import Shape, about


class DriftersOptions(Shape, total=False):
    """House rules for Drifters."""

    heroic: Annotated[bool, about("Doubles the points at creation.", default=False)]
