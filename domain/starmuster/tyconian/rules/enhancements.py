"""The rolls on a race's enhancement table, which add to some of the rolled attributes."""

from typing import NamedTuple

from starmuster.tyconian.content.entries import Enhancements


class Progress(NamedTuple):
    """The attributes enhanced so far, and how many are due in all. No roll follows `is_over`."""

    enhanced: frozenset[str] = frozenset()
    due: int = 1
    is_over: bool = False


def after_roll(table: Enhancements, progress: Progress, face: int) -> Progress:
    """Some faces give two further rolls, a repeat changes nothing, and a blank ends the rolling."""
    enhanced, due = progress.enhanced, progress.due
    if face in table.twice:
        return Progress(enhanced, min(due + 1, len(table.faces)))
    if (name := table.attribute_at(face)) is None:
        return Progress(enhanced, due, is_over=True)
    enhanced |= {name}
    return Progress(enhanced, due, is_over=len(enhanced) == due)
