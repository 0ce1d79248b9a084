"""Names, gender and a line of looks and manner, built from patterns in content."""

import re
from dataclasses import dataclass, field
from functools import cached_property

from starmuster.core.catalog import Entry, Table
from starmuster.core.shapes import MAX_NAME_LENGTH, Name
from starmuster.core.stream import Stream

_PLACEHOLDER = re.compile(r"\{(\w+)\}")
_ANY_GENDER = "any"
_MAX_LOOKS_LENGTH = 1000

# The words that may stand at each place in a pattern.
_Slots = tuple[tuple[str, ...], ...]


@dataclass(frozen=True, kw_only=True, eq=False)
class NameStyle(Entry):
    """How one people is named and looks. In a pattern, `{part}` stands for one of `parts`.

    `names` holds patterns by gender, or under `any`. `genders` is empty for a people with none.
    """

    genders: tuple[Name, ...] = ()
    names: dict[Name, tuple[Name, ...]]
    looks: tuple[Name, ...]
    parts: dict[Name, tuple[str, ...]] = field(default_factory=dict)

    def __post_init__(self) -> None:
        for gender in self.genders or (_ANY_GENDER,):
            if not (self.names.get(gender) or self.names.get(_ANY_GENDER)):
                raise ValueError(f"{self.name} has no name pattern for {gender}")
        if not self._looks:
            raise ValueError(f"{self.name} needs at least one pattern in looks")
        for slots in self._names[_ANY_GENDER]:
            if not any(all(map(str.strip, words)) for words in slots):
                raise ValueError(f"A name pattern of {self.name} can come out blank")

    def _slots(self, pattern: str, longest: int) -> _Slots:
        pieces = _PLACEHOLDER.split(pattern)
        for part in pieces[1::2]:
            if not self.parts.get(part):
                raise ValueError(f"The pattern {pattern!r} needs the part {part!r}")
        slots = tuple(
            self.parts[piece] if index % 2 else (piece,)
            for index, piece in enumerate(pieces)
            if piece
        )
        if sum(max(map(len, words)) for words in slots) > longest:
            raise ValueError(f"The pattern {pattern!r} can pass {longest} characters")
        return slots

    @cached_property
    def _names(self) -> dict[str, list[_Slots]]:
        by_gender = {
            gender: [self._slots(pattern, MAX_NAME_LENGTH) for pattern in patterns]
            for gender, patterns in self.names.items()
        }
        every = [slots for patterns in by_gender.values() for slots in patterns]
        shared = by_gender.get(_ANY_GENDER, [])
        own = {gender: by_gender.get(gender, []) + shared for gender in self.genders}
        return own | {_ANY_GENDER: every}

    @cached_property
    def _looks(self) -> list[_Slots]:
        return [self._slots(pattern, _MAX_LOOKS_LENGTH) for pattern in self.looks]

    def draw_gender(self, stream: Stream) -> str | None:
        return stream.pick(self.genders) if self.genders else None

    def draw_name(self, stream: Stream, gender: str | None = None) -> str:
        names = self._names
        return _fill(stream, names.get(gender or _ANY_GENDER) or names[_ANY_GENDER])

    def draw_description(self, stream: Stream, manners: "Manners") -> str:
        looks = _fill(stream, self._looks)
        return f"{looks[:1].upper()}{looks[1:]}; {stream.pick(manners.lines)}."


@dataclass(frozen=True, kw_only=True, eq=False)
class Manners(Table):
    """Habits that suit any people; one ends each description."""

    lines: tuple[Name, ...]

    def __post_init__(self) -> None:
        if not self.lines:
            raise ValueError("At least one line is needed")


def _fill(stream: Stream, patterns: list[_Slots]) -> str:
    below = stream.below
    slots = patterns[below(len(patterns))]
    return "".join([words[below(len(words))] if len(words) > 1 else words[0] for words in slots])
