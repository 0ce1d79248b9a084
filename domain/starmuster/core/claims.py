"""Compares a sheet that someone sent, whole or partial, with the one that the build gives."""

from collections.abc import Callable, Iterator, Mapping
from typing import Any, NamedTuple

from starmuster.core.errors import pointer_to
from starmuster.core.findings import Findings, remove, replace
from starmuster.core.text import as_json, name_key, suggestion

# Given a sheet's field and a name in it, the catalog's spelling of that name.
Speller = Callable[[str, str], str]

_ABSENT: Any = object()
_IDENTITY = ("name", "category", "subject")


class _Mismatch(NamedTuple):
    pointer: str
    label: str
    claimed: Any
    derived: Any
    hint: str = ""


def check_claims(
    claimed: Mapping[str, Any], sheet: Mapping[str, Any], spell: Speller, findings: Findings
) -> None:
    if claimed.get("name") == "":  # Stored sheets of some unnamed characters hold this.
        claimed = {**claimed, "name": None}
    for found in _Comparison(spell).differences(claimed, sheet, "/sheet", "", ""):
        said = f"The sheet gives {found.label} as {as_json(found.claimed)}"
        if found.derived is _ABSENT:
            message, fix = (
                f"{said}; the build has no such entry.{found.hint}",
                remove(found.pointer),
            )
        else:
            message = f"{said}; the build gives {as_json(found.derived)}."
            fix = replace(found.pointer, found.derived)
        findings.error("sheet_mismatch", found.pointer, message, [fix])


class _Comparison:
    def __init__(self, spell: Speller) -> None:
        self._spell = spell

    def _key(self, field: str, name: Any) -> str:
        return name_key(self._spell(field, str(name)))

    def differences(
        self, claimed: Any, derived: Any, pointer: str, field: str, label: str
    ) -> Iterator[_Mismatch]:
        if claimed == derived or claimed is None:
            return
        if isinstance(claimed, dict) and isinstance(derived, dict):
            yield from self._in_mapping(claimed, derived, pointer, field, label)
        elif isinstance(claimed, list) and isinstance(derived, list):
            yield from self._in_list(claimed, derived, pointer, field, label)
        elif not (isinstance(claimed, str) and self._same_text(field, claimed, derived)):
            yield _Mismatch(pointer, label, claimed, derived)

    def _same_text(self, field: str, claimed: str, derived: Any) -> bool:
        if not isinstance(derived, str):
            return False
        if field == "upp" and name_key(claimed) == name_key(derived.partition("-")[0]):
            return True  # Psi is left out, as any figure of a partial sheet may be.
        # Punctuation between digits carries a figure: 22/3 is not 2/23, nor 2d6+1 2d6-1.
        if any(map(str.isdigit, derived)) and field not in ("name", "upp"):
            return "".join(claimed.casefold().split()) == "".join(derived.casefold().split())
        return self._key(field, claimed) == self._key(field, derived)

    def _in_mapping(
        self, claimed: dict[str, Any], derived: dict[str, Any], pointer: str, field: str, label: str
    ) -> Iterator[_Mismatch]:
        spellings = {self._key(field, name): name for name in derived}
        for name, value in claimed.items():
            known = name if name in derived else spellings.get(self._key(field, name))
            place, title = pointer + pointer_to(name), f"{label} {known or name}".strip()
            if known is not None:
                kind = field if known == "name" and field else known
                yield from self.differences(value, derived[known], place, kind, title)
            elif value:
                yield _Mismatch(place, title, value, _ABSENT)

    def _in_list(
        self, claimed: list[Any], derived: list[Any], pointer: str, field: str, label: str
    ) -> Iterator[_Mismatch]:
        by_name: dict[str, list[Any]] = {}
        for entry in derived:
            if (name := _name_of(entry)) is not None:
                by_name.setdefault(self._key(field, name), []).append(entry)
        for index, entry in enumerate(claimed):
            place, name = f"{pointer}/{index}", _name_of(entry)
            if name is None:
                match = derived[index] if index < len(derived) else _ABSENT
                yield from self.differences(entry, match, place, field, f"{label} {index + 1}")
                continue
            candidates = by_name.get(self._key(field, name), [])
            if not candidates:
                hint = suggestion(name, filter(None, map(_name_of, derived))) if derived else ""
                yield _Mismatch(place, f"an entry of {label}", entry, _ABSENT, hint[:120])
            elif isinstance(entry, dict):
                tried = (list(self.differences(entry, c, place, field, name)) for c in candidates)
                yield from min(tried, key=_distance)
            else:
                candidates.pop()  # A bare name listed twice claims two of the thing.


def _name_of(entry: Any) -> str | None:
    name = entry
    if isinstance(entry, dict):
        name = entry.get("name") or entry.get("occupation") or entry.get("school")
    return name if isinstance(name, str) else None


def _distance(mismatches: list[_Mismatch]) -> tuple[int, int]:
    """Among entries of one name, the claim is about the one with its category or subject."""
    return sum(found.pointer.endswith(_IDENTITY) for found in mismatches), len(mismatches)
