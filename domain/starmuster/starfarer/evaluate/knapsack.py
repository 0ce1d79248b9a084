"""Chooses cuts that save enough and give up as little more as they can."""

from bisect import bisect_left
from collections.abc import Callable
from dataclasses import dataclass

from starmuster.core.findings import Patch

# Above this many points, whole traits go, dearest first; the rest is solved exactly.
_EXACT_POINTS = 60


@dataclass(slots=True, eq=False)
class Cuttable:
    """One trait that can be cut by 1 to `steps` steps; each step saves more."""

    label: str
    steps: int
    saving: Callable[[int], int]
    patch: Callable[[int], Patch]

    @property
    def most(self) -> int:
        return self.saving(self.steps)

    def steps_saving(self, points: int) -> int:
        """The fewest steps that save this much, or all of them."""
        return min(self.steps, bisect_left(range(self.steps + 1), points, lo=1, key=self.saving))


def capacity(traits: list[Cuttable]) -> int:
    return sum(trait.most for trait in traits)


def cheapest_cuts(traits: list[Cuttable], points: int) -> Patch:
    """Everything is cut if that is not enough. The steps are not yet in a safe order."""
    patch: Patch = []
    left = sorted(traits, key=lambda trait: (trait.most, trait.label))
    while left and points > _EXACT_POINTS:
        trait = left.pop()
        steps = trait.steps_saving(points)
        points -= trait.saving(steps)
        patch += trait.patch(steps)
    # For each total saved, the fewest traits and then the fewest steps that save it.
    ways: dict[int, tuple[int, int, tuple[tuple[Cuttable, int], ...]]] = {0: (0, 0, ())}
    for trait in left[-_EXACT_POINTS:] if points > 0 else ():
        options = [(n, trait.saving(n)) for n in range(1, trait.steps_saving(points) + 1)]
        for saved, (count, depth, cuts) in list(ways.items()):
            for steps, saving in options if saved < points else ():
                known = ways.get(saved + saving)
                if known is None or (count + 1, depth + steps) < known[:2]:
                    ways[saved + saving] = (count + 1, depth + steps, (*cuts, (trait, steps)))
    total = min((saved for saved in ways if saved >= points), default=max(ways))
    for trait, steps in ways[total][2]:
        patch += trait.patch(steps)
    return patch
