"""The options: house rules that a document, a request or a campaign can set."""

from itertools import permutations
from typing import Annotated, Literal

from pydantic import AfterValidator, Field

from starmuster.core.shapes import Name, Shape, about

MAX_TEMPLATES = 8

Area = Literal["skills", "attributes", "advantages"]
Order = tuple[Area, ...]
Rounding = Literal["down", "up"]

AREAS: Order = ("skills", "attributes", "advantages")
# The first is the default.
ORDERS: tuple[Order, ...] = tuple(permutations(AREAS))

# Pydantic would deep-copy a `default=[]` for every document that it reads.
_EMPTY: object = Field(default_factory=list, json_schema_extra={"default": []})


def _each_area_once(order: list[Area]) -> list[Area]:
    if tuple(order) not in ORDERS:
        raise ValueError("List skills, attributes and advantages, each once")
    return order


Ranking = Annotated[list[Area], Field(min_length=3, max_length=3), AfterValidator(_each_area_once)]
TemplateNames = Annotated[list[Name], Field(max_length=MAX_TEMPLATES)]


class StarfarerOptions(Shape, total=False):
    """House rules, and the other reading of each ruling that has one."""

    limiting_counts_free_levels: Annotated[
        bool,
        about("A limiting attribute counts its free levels, not only its price.", default=True),
    ]
    half_pool_cap: Annotated[
        bool, about("No skill may take more than half the skills area's base.", default=False)
    ]
    psionics: Annotated[bool, about("Psionics exist in this setting.", default=True)]
    damage_rounding: Annotated[
        Rounding,
        about("How wound spans round for an odd Mass.", default="down"),
    ]
    allowed_priorities: Annotated[
        list[Ranking],
        about("The orders of priorities allowed; empty allows all.", max_length=6),
        _EMPTY,
    ]
    template_required: Annotated[
        bool, about("Every character must take an archetype template.", default=False)
    ]
    required_templates: Annotated[
        TemplateNames, about("Templates that every character must take."), _EMPTY
    ]
