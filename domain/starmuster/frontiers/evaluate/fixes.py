"""A cheap set of cuts that brings an overspent pool within its budget."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from heapq import heapify, heappop, heappush
from math import ceil

from starmuster.core.arithmetic import Points
from starmuster.core.errors import pointer_to
from starmuster.core.findings import Patch, add, remove, replace
from starmuster.frontiers.evaluate.qualities import has_catalog_price
from starmuster.frontiers.evaluate.state import Character, Place, Purchase
from starmuster.frontiers.rules.prices import Held, quality_points


@dataclass(slots=True)
class Ladder:
    """One entry that can be lowered step by step."""

    place: Place
    # What each step down saves, from the top.
    savings: Sequence[Points]
    # Given the entry's pointer and the steps taken, the change; None removes the entry.
    lowered: Callable[[str, int], Patch | None]
    # True if every step saves the same, so that many can be taken at once.
    even: bool = False
    taken: int = 0


def _climb_down(ladders: list[Ladder], over: Points) -> Points:
    """Takes ever smaller steps that are not enough, then the last step that wastes the least.

    Gives what is still over, which is above 0 only if every step was taken.
    """
    heap = [(-ladder.savings[0], index) for index, ladder in enumerate(ladders) if ladder.savings]
    heapify(heap)
    # Each ladder that was lowered, and by how many steps.
    path: list[tuple[int, int]] = []
    # The points wasted, how much of the path to keep, and the ladder of the last step.
    endings: list[tuple[Points, int, int]] = []
    while heap:
        less, index = heappop(heap)
        if -less >= over:
            endings.append((-less - over, len(path), index))
            continue
        ladder, steps = ladders[index], 1
        if ladder.even:
            steps = min(len(ladder.savings) - ladder.taken, ceil(over / -less) - 1)
        path.append((index, steps))
        ladder.taken += steps
        over += less * steps
        if ladder.taken < len(ladder.savings):
            heappush(heap, (-ladder.savings[ladder.taken], index))
    if not endings:
        return over
    wasted, kept, last = min(endings)
    for index, steps in path[kept:]:
        ladders[index].taken -= steps
    ladders[last].taken += 1
    return -wasted


def cut(character: Character, over: Points, *tiers: list[Ladder]) -> Patch:
    """A tier is touched only when every ladder of the one before is at its foot."""
    changes: Patch = []
    removals = []
    for tier in tiers:
        if over <= 0:
            break
        over = _climb_down(tier, over)
        for ladder in tier:
            if ladder.taken or over > 0:
                lowered = ladder.lowered(pointer_to("build", *ladder.place), ladder.taken)
                if lowered is None:
                    removals.append(ladder.place)
                changes += lowered or []
    fields = {ladder.place[0] for tier in tiers for ladder in tier}
    return character.patch(changes, removals, *fields)


def counter(place: Place, count: int, each: int, field: str = "") -> Ladder:
    """A number of like things, kept at `field` of the entry or as the entry itself."""

    def lowered(pointer: str, steps: int) -> Patch | None:
        return [replace(pointer + field, count - steps)] if steps < count else None

    return Ladder(place, [each] * count, lowered, even=True)


def _raises(character: Character, field: str) -> list[Ladder]:
    return [counter((field, key), points, 1) for key, points in character.numbers[field].values()]


def _levelled(place: Place, level: int, savings: Sequence[Points], keep: bool = False) -> Ladder:
    def lowered(pointer: str, steps: int) -> Patch | None:
        if steps == len(savings) and not keep:
            return None
        return [add(f"{pointer}/level", level - steps)] if steps else []

    return Ladder(place, savings, lowered)


def _quality(character: Character, field: str, index: int, held: Held) -> Ladder:
    items = character.build["advantages" if field == "advantages" else "disadvantages"]
    savings = [held.points]
    if has_catalog_price(held) and "cost" not in items[index]:
        prices = [quality_points(held.entry, n, held.frequency) for n in range(held.level + 1)]
        savings = [prices[n] - prices[n - 1] for n in range(held.level, 0, -1)]
    return _levelled((field, index), held.level, savings)


def _bp_levels(character: Character, bought: Purchase) -> Ladder:
    """The level falls with each BP level, so that no cost moves on to skill points."""
    count = bought.by_bp - bought.free

    def lowered(pointer: str, steps: int) -> Patch | None:
        if bought.level - steps == bought.free:
            return None
        field = f"{pointer}/bp_levels"
        fewer = replace(field, count - steps) if steps < count else remove(field)
        return [replace(f"{pointer}/level", bought.level - steps), fewer]

    price = character.training.bp_price
    savings = [price(level - 1, level) for level in range(bought.by_bp, bought.free, -1)]
    return Ladder(("skills", bought.place), savings, lowered)


def of_disadvantages(character: Character, over: Points) -> Patch:
    ladders = [_quality(character, "disadvantages", *pair) for pair in character.disadvantages]
    return cut(character, over, ladders)


def of_xp(character: Character, over: Points) -> Patch:
    return cut(character, over, _raises(character, "xp_raises"))


def of_bp(character: Character, over: Points) -> Patch:
    first = _raises(character, "bp_raises")
    first += [_bp_levels(character, p) for p in character.purchases if p.by_bp > p.free]
    # Losing free language levels would reprice the levels above them, so those go first.
    last: list[Ladder] = []
    for index, held in character.advantages:
        tier = last if held.entry.language_levels else first
        tier.append(_quality(character, "advantages", index, held))
    return cut(character, over, first, last)


def of_skills(character: Character, over: Points) -> Patch:
    """A suite is cut only after what stands on it, whose price would otherwise rise."""
    training, content = character.training, character.content
    tiers: list[list[Ladder]] = [[], [], []]
    for place, ref, free, by_bp, level in character.purchases:
        savings = [training.price(ref, n - 1, n) for n in range(level, by_bp, -1)]
        tiers[0].append(_levelled(("skills", place), level, savings, keep=by_bp > free))
    skills = {bought.ref.key for bought in character.purchases}
    holding = {content.outer_suite.get(suite) for _, suite, _ in character.listed_suites}
    for place, suite, level in character.listed_suites:
        outer = content.outer_suite.get(suite)
        free = training.suites.get(outer, 0) if outer else 0
        savings = [training.suite_price(suite, n - 1, n) for n in range(level, free, -1)]
        tier = 2 if suite in holding else 0 if skills.isdisjoint(content.members[suite]) else 1
        tiers[tier].append(_levelled(("suites", place), level, savings))
    return cut(character, over, *tiers)
