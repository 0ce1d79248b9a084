"""The working state of one evaluation."""

from collections.abc import Callable, Hashable, Iterable, Sequence
from typing import Any, NamedTuple, TypeVar

from starmuster.core.arithmetic import Points
from starmuster.core.belongings import Belongings
from starmuster.core.costs import CostBreakdown
from starmuster.core.errors import pointer_to
from starmuster.core.findings import Findings, Patch, remove
from starmuster.frontiers.content.entries import HitLocation, Race, Suite
from starmuster.frontiers.content.indexes import SkillRef
from starmuster.frontiers.content.model import FrontiersContent
from starmuster.frontiers.rules.prices import Held, Training
from starmuster.frontiers.rules.scores import Scores
from starmuster.frontiers.schemas.build import FrontiersBuild
from starmuster.frontiers.schemas.options import FrontiersOptions

T = TypeVar("T")
# A field of the build, and an index or key in it.
Place = tuple[str, int | str]


class Purchase(NamedTuple):
    """A listed skill. BP paid for the levels above `free` up to `by_bp`."""

    place: int
    ref: SkillRef
    free: int
    by_bp: int
    level: int


class Character:
    """Each step of `examine` fills in its own part."""

    race: Race
    # False if the build names a race that the catalog lacks, so that its limits are unknown.
    race_is_known: bool
    age: int
    years: int
    starting: Scores
    # By field, then by score or racial ability: the build's key and its number.
    numbers: dict[str, dict[str, tuple[str, int]]]
    after_bp: Scores
    # The eight scores, then the racial abilities that have one.
    scores: Scores
    advantages: list[tuple[int, Held]]
    disadvantages: list[tuple[int, Held]]
    qualities: list[Held]
    training: Training
    profession: str | None
    profession_bonus: int
    listed_suites: list[tuple[int, Suite, int]]
    purchases: list[Purchase]
    # What each pool has left; negative if it is overspent.
    left: dict[str, Points]
    friends: int
    acquaintances: int
    belongings: Belongings

    def __init__(
        self,
        build: FrontiersBuild,
        content: FrontiersContent,
        options: FrontiersOptions,
        unfinished: bool,
    ) -> None:
        self.unfinished = unfinished
        self.build = build
        self.content = content
        self.options = options
        self.findings = Findings(content.rules)
        self.breakdown = CostBreakdown({"bp": 0, "skill_points": 0, "xp": 0})
        # Repeats, which do not count. A fix that weakens an entry removes them, or one would.
        self.ignored: list[Place] = []
        self.earned_xp = build.get("earned_xp", 0)
        self.edge_change = 0
        self.alive = True
        # STA lost and penalty, by where the damage was taken, if anywhere.
        self.wounds: dict[HitLocation | None, tuple[int, int]] = {}

    @property
    def edge(self) -> int:
        if not self.options["edge"]:
            return 0
        bought = sum([held.entry.edge_per_level * held.level for held in self.qualities])
        earned = self.earned_xp // self.options["xp_per_edge"]
        return self.content.budgets.base_edge + bought + earned + self.edge_change

    @property
    def bought_suites(self) -> dict[Suite, int]:
        return {suite: level for _, suite, level in self.listed_suites if level}

    def given(self, field: str) -> Scores:
        """The build's `attributes`, `bp_raises` or `xp_raises`, in the catalog's spelling."""
        return {name: number for name, (_, number) in self.numbers[field].items()}

    def patch(self, changes: Patch, removals: Iterable[Place], *fields: str) -> Patch:
        """The changes, then the removals with the repeats in `fields`, last index first."""
        gone = {*removals, *(place for place in self.ignored if place[0] in fields)}
        return [*changes, *(remove(pointer_to("build", *at)) for at in sorted(gone, reverse=True))]

    def without_repeats(
        self,
        field: str,
        listed: list[tuple[Any, T]],
        keys: Sequence[Hashable],
        rank: Callable[[T], Any],
        label: Callable[[T], str],
        allowed: Callable[[T], int] | None = None,
    ) -> list[tuple[Any, T]]:
        """Of entries with one key, the highest ranked counts, whatever the order they came in."""
        if len(keys) < 2 or len(set(keys)) == len(keys):
            return listed
        alike: dict[Hashable, list[tuple[Any, T]]] = {}
        for key, pair in zip(keys, listed, strict=True):
            alike.setdefault(key, []).append(pair)
        kept = []
        for group in alike.values():
            group.sort(key=lambda pair: rank(pair[1]), reverse=True)
            most = allowed(group[0][1]) if allowed else 1
            kept += group[:most]
            if extra := [(field, place) for place, _ in group[most:]]:
                self.ignored += extra
                times = "once" if most == 1 else f"{most} times"
                message = f"{label(group[0][1])} is listed {len(group)} times; it counts {times}."
                pointer = pointer_to("build", *extra[0])
                self.findings.error("duplicate", pointer, message, self.patch([], extra))
        return kept
