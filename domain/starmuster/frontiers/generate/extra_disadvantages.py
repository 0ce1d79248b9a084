"""Disadvantages taken for their BP, when nothing else meets a request."""

from collections.abc import Iterator, Sequence
from itertools import count
from math import inf

from starmuster.core.arithmetic import Points
from starmuster.core.shapes import MAX_LIST_LENGTH
from starmuster.core.stream import Stream
from starmuster.core.text import name_key
from starmuster.frontiers.content.entries import Quality
from starmuster.frontiers.content.model import FrontiersContent
from starmuster.frontiers.generate.draft import held_at
from starmuster.frontiers.rules.prices import Held
from starmuster.frontiers.schemas.options import FrontiersOptions

# The most BP of disadvantages that still leave an NPC fit for a table.
LIGHT_BURDEN = 12


def room_for_disadvantages(taken: Sequence[Held], options: FrontiersOptions) -> Points:
    cap = options["max_disadvantage_points"]
    return inf if cap is None else max(0, cap - sum(held.points for held in taken))


class Burdens:
    """Disadvantages that touch no figure and may repeat with another subject.

    `sums` lists the BP that they can give, from 0 up. A burden that is not `light` repeats the
    one worth most, as far as the options and the length of a list allow.
    """

    def __init__(
        self,
        taken: Sequence[Held],
        content: FrontiersContent,
        options: FrontiersOptions,
        *,
        light: bool,
    ) -> None:
        self._taken = taken
        entries = _harmless_entries(content)
        room = room_for_disadvantages(taken, options)
        self._mixes: dict[Points, tuple[Held, ...]] = {0: ()}
        for entry in entries:
            choices = [held_at(entry, level + 1) for level in range(len(entry.points))]
            for had, picks in list(self._mixes.items()):
                for held in choices:
                    if had + held.points <= min(room, LIGHT_BURDEN):
                        self._mixes.setdefault(had + held.points, (*picks, held))
        self._repeats = dict.fromkeys(self._mixes, 0)
        if entries and not light:
            self._worst = max(map(_at_its_worst, entries), key=lambda held: held.points)
            for mixed, picks in self._mixes.items():
                for times in range(1, MAX_LIST_LENGTH - len(taken) - len(picks) + 1):
                    if (total := mixed + times * self._worst.points) <= room:
                        self._repeats[total] = min(times, self._repeats.get(total, times))
        self.sums = sorted(self._repeats)

    def worth(self, points: Points, stream: Stream) -> list[Held]:
        """Disadvantages that give one of the `sums`, no two with one subject."""
        times = self._repeats[points]
        repeated = [self._worst] * times if times else []
        mix = self._mixes[points - sum(held.points for held in repeated)]
        used = {name_key(held.subject) for held in self._taken}
        subjects = {held.entry: _subjects(held.entry, used, stream) for held in (*mix, *repeated)}
        return [held._replace(subject=next(subjects[held.entry])) for held in (*mix, *repeated)]


def _harmless_entries(content: FrontiersContent) -> list[Quality]:
    opposed = {content.disadvantages[a.excludes] for a in content.advantages if a.excludes}
    return [
        entry
        for entry in content.disadvantages
        if entry.subject == "text"
        and any(entry.points)
        and entry.contacts_percent == 100
        and not (entry.bars or entry.language_levels or entry in opposed)
    ]


def _at_its_worst(entry: Quality) -> Held:
    frequency = max(sorted(entry.frequencies), key=entry.frequencies.__getitem__, default=None)
    return held_at(entry, len(entry.points), frequency=frequency)


def _subjects(entry: Quality, used: set[str], stream: Stream) -> Iterator[str]:
    """The entry's examples, and then blanks for the GM to fill."""
    examples = stream.sample(entry.examples, len(entry.examples))
    for number in count(1):
        subject = examples.pop() if examples else f"GM's choice {number - len(entry.examples)}"
        if name_key(subject) not in used:
            used.add(name_key(subject))
            yield subject
