"""Characters as CSV, a row each."""

import csv
from collections.abc import Iterable, Iterator

from starmuster.core.document import AnyDocument
from starmuster.core.rulebook import AnyRulebook

_STARTS_A_FORMULA = ("=", "+", "-", "@")


class _Echo:
    """Makes `writerow` return its line, since it returns what `write` does."""

    def write(self, line: str) -> str:
        return line


def _as_text(cell: str | int) -> str | int:
    """Puts an apostrophe before a cell that a spreadsheet would run as a formula."""
    if isinstance(cell, str) and cell.lstrip().startswith(_STARTS_A_FORMULA):
        return "'" + cell
    return cell


def _row(book: AnyRulebook, document: AnyDocument) -> dict[str, str | int]:
    sheet = document["sheet"]
    gear = (
        item["name"] if item["quantity"] == 1 else f"{item['name']} x{item['quantity']}"
        for item in sheet["gear"]
    )
    return {
        "seed": document["seed"],
        **{field: sheet.get(field, "") for field in ("name", "race", "role", "gender", "age")},
        **sheet["attributes"],
        **book.ruleset.csv_columns(sheet),
        "skills": "; ".join(map(book.ruleset.skill_label, sheet["skills"])),
        "gear": "; ".join(gear),
        "description": sheet.get("description", ""),
    }


def csv_lines(book: AnyRulebook, documents: Iterable[AnyDocument]) -> Iterator[str]:
    """A header, then a line for each generated character."""
    write = csv.writer(_Echo()).writerow
    for index, document in enumerate(documents):
        row = _row(book, document)
        if index == 0:
            yield write(map(_as_text, row))
        yield write(map(_as_text, row.values()))
