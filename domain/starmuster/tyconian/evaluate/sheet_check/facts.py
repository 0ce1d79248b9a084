"""What a sheet tells about a life. None, or a missing key, is always unknown."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass, field
from typing import Any, TypeVar

from starmuster.core.catalog import Catalog, Entry
from starmuster.core.findings import Findings, Patch, remove, replace
from starmuster.core.text import near_names
from starmuster.tyconian.content.entries import Occupation, Race, School
from starmuster.tyconian.content.model import TyconianContent
from starmuster.tyconian.schemas.bounds import MAX_TERMS
from starmuster.tyconian.schemas.build import Paper
from starmuster.tyconian.schemas.options import TyconianOptions

PAPER = "/build/paper"
STAND_INS = ("project", "base_game")
AFTER_PLAY = " If play added it, send the sheet as `build.paper` and the rest as `build.play`."

E = TypeVar("E", bound=Entry)


@dataclass(slots=True)
class Stint:
    """One career. It ran from `fewest` to `most` completed terms."""

    entry: dict[str, Any]
    pointer: str
    occupation: Occupation | None = None
    fewest: int = 0
    most: int = MAX_TERMS
    mishap: bool | None = None
    # The highest that it can have reached on each ladder.
    enlisted_rank: int = MAX_TERMS
    officer_rank: int = MAX_TERMS
    rank_at_fault: bool = False
    # It stands for a career that the sheet may have left out.
    optional: bool = False


@dataclass(frozen=True, slots=True)
class Route:
    """One way through schooling: the schools completed, and the years that it all took."""

    schools: tuple[School, ...]
    years: int
    commissions: tuple[Occupation, ...] = ()
    # Each (school, attribute, least score) that it asks for.
    needs: tuple[tuple[School, str, int], ...] = ()


@dataclass(slots=True)
class Held:
    """A skill on the sheet. With no name it is outside the catalog, and any award could give it."""

    name: str | None
    label: str
    level: int
    index: int

    def comes_from(self, awards: Collection[str], content: TyconianContent) -> bool:
        """Whether one of these awards gives it, itself or as part of an inclusive skill."""
        return self.name is None or any(way in awards for way in content.ways_to_learn[self.name])


@dataclass(slots=True)
class Case:
    """Facts hold only figures that are in range, so that one fault makes one finding."""

    paper: Paper
    content: TyconianContent
    options: TyconianOptions
    findings: Findings
    sheet: dict[str, Any]
    race: Race | None = None
    age: int | None = None
    scores: dict[str, int] = field(default_factory=dict)
    rolled: dict[str, int] = field(default_factory=dict)
    maximums: dict[str, int] = field(default_factory=dict)
    # By (the sheet's field, attribute), where the score is written.
    places: dict[tuple[str, str], str] = field(default_factory=dict)
    upp: dict[str, int] = field(default_factory=dict)
    skills: list[Held] = field(default_factory=list)
    skills_known: bool = False
    stints: list[Stint] = field(default_factory=list)
    routes: list[Route] = field(default_factory=list)
    routes_known: bool = False
    # Where each benefit that took a roll is listed; None for one outside the catalog.
    benefits: dict[str | None, list[int]] = field(default_factory=dict)
    # The sheet shows wounds or a death, so time and money may have come in play.
    played: bool = False

    def most_rolls(self) -> int:
        """How many mustering-out rolls its terms can have given."""
        return self.content.mustering.rolls(sum(stint.most for stint in self.stints))

    def look_up(self, catalog: Catalog[E], name: str, noun: str, pointer: str) -> E | None:
        """A blank name is unknown; one that the catalog lacks is an error, and then unknown."""
        if entry := catalog.find(name):
            return entry
        if name.strip():
            near = near_names(name, catalog.by_name, 1)
            fix = replace(pointer, near[0]) if near else remove(pointer)
            self.findings.error("unknown_name", pointer, catalog.unknown(name, noun), [fix])
        return None


def doubt(
    findings: Findings,
    rule: str,
    pointer: str,
    message: str,
    fix: Patch | None,
    origins: Iterable[str],
) -> None:
    """A fault by tables of these origins: the GM decides, unless none of them is a stand-in."""
    resting_on = list(origins)
    for origin in STAND_INS:
        if origin in resting_on:
            findings.approval(rule, pointer, message, fix, origin)
            return
    findings.error(rule, pointer, message, fix, resting_on[0] if resting_on else "")


def removals(name: str, indexes: Iterable[int]) -> Patch:
    """Takes entries out of one of the sheet's lists, last first so that no index moves."""
    return [remove(f"{PAPER}/{name}/{index}") for index in sorted(indexes, reverse=True)]


def candidates(stint: Stint, content: TyconianContent) -> tuple[Occupation, ...]:
    return (stint.occupation,) if stint.occupation else content.occupations.entries
