"""Disadvantages taken for their BP, when nothing else meets a request."""

from collections.abc import Sequence

from starmuster.core.arithmetic import Points
from starmuster.frontiers.content import FrontiersContent
from starmuster.frontiers.entries import Quality
from starmuster.frontiers.options import FrontiersOptions
from starmuster.frontiers.prices import Held, quality_points

# The rules set no cap, but an NPC who is a heap of phobias is of no use at a table.
MOST_BURDEN = 12


def room_for_disadvantages(taken: Sequence[Held], options: FrontiersOptions) -> Points:
    cap = options["max_disadvantage_points"]
    had = sum(held.points for held in taken)
    return max(0, MOST_BURDEN if cap is None else min(MOST_BURDEN, cap - had))


def burdens(
    taken: Sequence[Held], content: FrontiersContent, options: FrontiersOptions
) -> dict[Points, tuple[tuple[Quality, int], ...]]:
    """For each sum of BP within reach, disadvantages that touch no figure and give just that."""
    room = room_for_disadvantages(taken, options)
    spoken_for = {held.entry for held in taken} | {
        content.disadvantages[entry.excludes] for entry in content.advantages if entry.excludes
    }
    sums: dict[Points, tuple[tuple[Quality, int], ...]] = {0: ()}
    for entry in content.disadvantages:
        harmless = not (entry.bars or entry.language_levels) and entry.contacts_percent == 100
        if entry.subject == "text" and entry.examples and harmless and entry not in spoken_for:
            for had, picks in list(sums.items()):
                for level in range(1, len(entry.points) + 1):
                    if (total := had + quality_points(entry, level, None)) <= room:
                        sums.setdefault(total, (*picks, (entry, level)))
    return dict(sorted(sums.items()))
