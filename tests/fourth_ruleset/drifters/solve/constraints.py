"""A generate request, merged with its base and with its names looked up."""

from drifters.content.model import DriftersContent
from drifters.schemas.build import DriftersBuild
from drifters.schemas.request import DriftersRequest
from starmuster.core import merging
from starmuster.core.catalog import Catalog, Entry
from starmuster.core.errors import pointer_to


class Constraints:
    def __init__(self, request: DriftersRequest, content: DriftersContent) -> None:
        base = self.base = request.get("base", DriftersBuild())
        self.persona = merging.given_persona(request, base, content.roles)
        self.race = merging.agreed_entry(
            "race", request.get("race"), base.get("race"), content.races
        )
        self.ages = merging.age_range(request, base.get("age"))
        self.pointers = merging.sent_pointers(request, {}, "min_attributes", "min_skills", "base")
        self.targets = [
            *targets_of(request.get("min_attributes", {}), content.attributes, "/min_attributes"),
            *targets_of(request.get("min_skills", {}), content.skills, "/min_skills"),
            *targets_of(base.get("attributes", {}), content.attributes, "/base/attributes"),
            *targets_of(base.get("skills", {}), content.skills, "/base/skills"),
        ]


def targets_of(asked: dict[str, int], catalog: Catalog[Entry], place: str) -> list[tuple[str, int]]:
    return [
        (catalog.require(name, "entry", place + pointer_to(name)).name, level)
        for name, level in asked.items()
    ]
