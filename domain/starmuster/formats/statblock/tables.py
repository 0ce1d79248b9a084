"""Rewrites figures that stand under their labels, so that each follows its label on one line."""

import csv
import re
from collections.abc import Callable, Iterable, Iterator

from starmuster.core.errors import InvalidInput
from starmuster.formats.statblock.lines import has_content, tidied

Lines = Iterable[tuple[int, str]]

_DELIMITERS = "\t|;,"
_LEAST_COLUMNS = 3
_LONGEST_HEADING = 30
_CELL = re.compile(r"[^ ,;()]++(?: ?\([^()]{0,12}\))?")
_FIGURE = re.compile(r"(?:cr ?)?[0-9a-f,/%+\-]*+", re.IGNORECASE)


def without_columns(rows: Lines, is_heading: Callable[[str], bool]) -> Iterator[tuple[int, str]]:
    """A spreadsheet's or Markdown's row under a row of headings becomes a line for each cell."""
    headings: list[str] = []
    delimiter, filled = "", False
    for number, row in rows:
        if not has_content(row):
            continue
        if headings and len(cells := _cells(row, delimiter)) == len(headings):
            if filled:
                raise InvalidInput(
                    f"Line {number} is a second row of the table, so the text seems to hold two "
                    "characters. Send one at a time."
                )
            filled = True
            pairs = zip(headings, cells, strict=True)
            yield from (
                (number, f"{name}: {cell.strip()}") for name, cell in pairs if has_content(cell)
            )
            continue
        if headings and not filled:
            yield number - 1, ", ".join(headings)
        delimiter, filled = max(_DELIMITERS, key=row.count), False
        headings = _headings(row, delimiter, is_heading)
        if not headings:
            yield number, row
    if headings and not filled:
        yield number, ", ".join(headings)


def _cells(row: str, delimiter: str) -> list[str]:
    return next(csv.reader([row.replace("\0", "")], delimiter=delimiter, skipinitialspace=True))


def _headings(row: str, delimiter: str, is_heading: Callable[[str], bool]) -> list[str]:
    if row.count(delimiter) < _LEAST_COLUMNS - 1 or any(map(str.isdigit, row)) or ":" in row:
        return []
    cells = [tidied(cell) for cell in _cells(row, delimiter)]
    known = sum(len(cell) <= _LONGEST_HEADING and is_heading(cell) for cell in cells)
    short = all(len(cell) <= _LONGEST_HEADING for cell in cells)
    return cells if short and known >= _LEAST_COLUMNS else []


def joined(lines: Lines, is_score_name: Callable[[str], bool]) -> Iterator[tuple[int, str]]:
    """Joins a row of score names, or a lone label, to the figures under it."""
    held = list(lines)
    above: list[str] = []
    for (number, line), (_, below) in zip(held, [*held[1:], (0, "")], strict=False):
        cells = _CELL.findall(line)
        if above:
            figures = cells if len(above) > 1 else [line]
            yield number, ", ".join(map(" ".join, zip(above, figures, strict=True)))
            above = []
        elif len(cells) == len(_CELL.findall(below)) > 2 and all(map(is_score_name, cells)):
            above = cells
        elif below and _FIGURE.fullmatch(below) and (line.endswith(":") or is_score_name(line)):
            above = [line]
        else:
            yield number, line
