"""Chooses cuts that mend overspending and give up as little more as they can."""

from bisect import bisect_left
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from starmuster.core import effort
from starmuster.core.arithmetic import Points
from starmuster.core.findings import Patch

# The search is exact up to this many points and this many entries.
_EXACT_LIMIT = 60


@dataclass(slots=True, eq=False)
class Cuttable:
    """An entry of a build that can be lowered by 1 to `steps` steps."""

    # Breaks ties, so that the choice does not depend on the order of the build.
    label: str
    steps: int
    # What so many steps save in all. More steps never save less.
    saving: Callable[[int], Points]
    patch: Callable[[int], Patch]

    @property
    def most(self) -> Points:
        return self.saving(self.steps)

    def steps_saving(self, points: Points) -> int:
        """The fewest steps that save this much, or all of them."""
        return min(self.steps, bisect_left(range(self.steps + 1), points, lo=1, key=self.saving))


class Cut(NamedTuple):
    entry: Cuttable
    steps: int


class _Selection(NamedTuple):
    """Some cuts, with the steps that they take in all."""

    cuts: tuple[Cut, ...]
    steps: int


def capacity(entries: Iterable[Cuttable]) -> Points:
    """What cutting everything would save."""
    return sum(entry.most for entry in entries)


def cut_patch(points: Points, *tiers: Sequence[Cuttable]) -> Patch:
    """The patch of `choose_cuts`. Pass it, with any other steps, through `in_safe_order`."""
    return [step for cut in choose_cuts(points, *tiers) for step in cut.entry.patch(cut.steps)]


def choose_cuts(points: Points, *tiers: Sequence[Cuttable]) -> list[Cut]:
    """Cuts that save at least `points`, or every cut if nothing does.

    A tier is touched only when all of the one before is cut. Within a tier the choice wastes the
    fewest points, then cuts the fewest entries, then takes the fewest steps. That is exact up to
    60 points and 60 entries; above that, the dearest entries go first.
    """
    cuts: list[Cut] = []
    for tier in tiers:
        entries = sorted((e for e in tier if e.steps > 0), key=lambda e: (e.most, e.label))
        if points <= 0:
            break
        if capacity(entries) >= points:
            return cuts + _dearest_first(entries, points)
        cuts += [Cut(entry, entry.steps) for entry in entries]
        points -= capacity(entries)
    return cuts


def _saved_by(cuts: Iterable[Cut]) -> Points:
    return sum(cut.entry.saving(cut.steps) for cut in cuts)


def _dearest_first(entries: list[Cuttable], points: Points) -> list[Cut]:
    """Cuts from the end of `entries` until what is left is small enough to solve exactly."""
    taken: list[Cut] = []
    endings: list[list[Cut]] = []
    left = points
    while entries and (left > _EXACT_LIMIT or capacity(entries[-_EXACT_LIMIT:]) < left):
        effort.spend(_EXACT_LIMIT)
        entry = entries.pop()
        steps = entry.steps_saving(left)
        if entry.saving(steps) >= left:
            # This would finish the job. Cheaper entries may finish it with less waste.
            endings.append([*taken, Cut(entry, steps)])
            steps -= 1
        if steps:
            taken.append(Cut(entry, steps))
            left -= entry.saving(steps)
    if entries:
        endings.append([*taken, *_exact(entries[-_EXACT_LIMIT:], left)])
    return min(endings, key=_saved_by)


def _exact(entries: list[Cuttable], points: Points) -> tuple[Cut, ...]:
    """A knapsack that keeps the best selection for each total saved."""
    best: dict[Points, _Selection] = {0: _Selection((), 0)}
    for entry in entries:
        savings = [entry.saving(steps) for steps in range(1, entry.steps_saving(points) + 1)]
        effort.spend(len(best) * len(savings))
        for saved, so_far in list(best.items()):
            if saved >= points:
                continue
            for steps, saving in enumerate(savings, 1):
                rival = best.get(saved + saving)
                size = (len(so_far.cuts) + 1, so_far.steps + steps)
                if rival is None or size < (len(rival.cuts), rival.steps):
                    best[saved + saving] = _Selection((*so_far.cuts, Cut(entry, steps)), size[1])
    return best[min(saved for saved in best if saved >= points)].cuts
