"""Shares out awards among the things that need them, so that as many as possible are met."""

from collections.abc import Sequence


class Matching:
    """A maximum flow, one need at a time. A later need never takes from an earlier one."""

    __slots__ = ("_left", "_sources", "_taken", "spent")

    def __init__(self, sizes: Sequence[int]) -> None:
        self._left = list(sizes)
        self._sources: list[Sequence[int]] = []
        # For each source, how much of it each need has taken.
        self._taken: list[dict[int, int]] = [{} for _ in sizes]
        # Sources that are used up by needs with nowhere else to go.
        self.spent: set[int] = set()

    def meet(self, amount: int, sources: Sequence[int]) -> int:
        """Takes the amount from any of the sources, and returns how much could not be found."""
        need, left = len(self._sources), self._left
        self._sources.append(sources)
        for source in sources:
            if left[source]:
                taken = self._taken[source][need] = min(amount, left[source])
                left[source] -= taken
                amount -= taken
                if not amount:
                    return 0
        while amount and (moved := self._make_room(need, amount)):
            amount -= moved
        return amount

    def taken_from(self, source: int) -> dict[int, int]:
        """How much of a source each need has taken, by the order in which they were met."""
        return self._taken[source]

    def _make_room(self, need: int, amount: int) -> int:
        """Moves earlier needs along a chain that ends at a source with something left."""
        taken, left = self._taken, self._left
        reached_by = {s: (need, -1) for s in self._sources[need] if s not in self.spent}
        queue = list(reached_by)
        for source in queue:
            if left[source]:
                break
            for other, held in taken[source].items():
                for onward in self._sources[other] if held else ():
                    if onward not in reached_by and onward not in self.spent:
                        reached_by[onward] = other, source
                        queue.append(onward)
        else:
            self.spent.update(queue)
            return 0
        chain, amount, end = [], min(amount, left[source]), source
        while source >= 0:
            mover, vacated = reached_by[source]
            chain.append((mover, vacated, source))
            amount = amount if vacated < 0 else min(amount, taken[vacated][mover])
            source = vacated
        left[end] -= amount
        for mover, vacated, entered in chain:
            taken[entered][mover] = taken[entered].get(mover, 0) + amount
            if vacated >= 0:
                taken[vacated][mover] -= amount
        return amount
