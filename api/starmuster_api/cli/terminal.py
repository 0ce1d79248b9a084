"""Readable tables. Users' text is printed as text: never as markup or terminal commands."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from rich import box
from rich.console import Console
from rich.table import Table
from rich.text import Text

from starmuster_api.cli.output import printable, stop_for_closed_pipe

_ROOMY_COLUMNS = 70
_STYLES = {
    "legal": "green",
    "needs_approval": "yellow",
    "approval": "yellow",
    "illegal": "red",
    "error": "red",
    "note": "dim",
}


class _Console(Console):
    def on_broken_pipe(self) -> None:
        stop_for_closed_pipe()


class Printer:
    def __init__(self) -> None:
        self._console = _Console(highlight=False)

    def line(self, text: str) -> None:
        self._console.print(Text(printable(text)), soft_wrap=True)

    def table(self, headings: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
        narrow = self._console.width < _ROOMY_COLUMNS
        table = Table(box=box.SIMPLE_HEAD, pad_edge=False, padding=(0, 0 if narrow else 1))
        for heading in headings:
            table.add_column(heading, overflow="fold")
        for row in rows:
            table.add_row(*(Text(printable(cell), _STYLES.get(str(cell), "")) for cell in row))
        if table.row_count:
            self._console.print(table)

    def report(self, place: str, report: Mapping[str, Any]) -> None:
        verdict = report["verdict"]
        title = printable(f"{place}: {report['sheet']['name'] or 'The character'} ")
        said = "needs approval" if verdict == "needs_approval" else f"is {verdict}"
        self._console.print(Text.assemble(title, (said, _STYLES[verdict])), soft_wrap=True)
        self.findings(report["findings"])

    def findings(self, findings: Iterable[Mapping[str, Any]]) -> None:
        rows = ((f["severity"], f["rule"], f"{f['message']}\n{f['pointer']}") for f in findings)
        self.table(("Severity", "Rule", "Finding"), rows)

    def quote(self, place: str, quote: Mapping[str, Any]) -> None:
        self.report(place, quote)
        self.table(
            ("Pool", "Bought", "Cost", "Next level"),
            (
                (li["pool"], li["label"], li["cost"], li.get("next_cost", ""))
                for li in quote["lines"]
            ),
        )
        self._pools(quote["pools"])
        for moved in quote["transfers"]:
            self.line(f"{moved['amount']} moved from {moved['source']} to {moved['target']}.")
        if "change" in quote:
            self._change(quote["change"])

    def _pools(self, pools: Mapping[str, Mapping[str, Any]]) -> None:
        figures = ("base", "budget", "spent", "remaining")
        rows = ((name, *(pool[figure] for figure in figures)) for name, pool in pools.items())
        self.table(("Pool", *map(str.title, figures)), rows)

    def _change(self, change: Mapping[str, Any]) -> None:
        self.line("Change from the earlier build:")
        rows = (
            (
                line["pool"],
                line.get("before", {}).get("label", ""),
                line.get("after", {}).get("label", ""),
                f"{line['difference']:+}",
            )
            for line in change["lines"]
        )
        self.table(("Pool", "Before", "After", "Difference"), rows)
        self._pools(change["pools"])
        for finding in change["findings_removed"]:
            self.line(f"Cleared: {finding['message']}")

    def figures(self, answer: Mapping[str, Any]) -> None:
        """Any other answer, such as a plan's odds: a row for each figure."""
        self.table(("Figure", "Value"), _flattened(answer, ""))


def _flattened(value: Any, label: str) -> Iterable[tuple[str, object]]:
    if isinstance(value, dict) and "exact" in value:
        yield (
            label,
            f"{value['value']} ({value['exact']})" if len(value["exact"]) < 16 else value["value"],
        )
    elif isinstance(value, dict | list):
        for name, inner in value.items() if isinstance(value, dict) else enumerate(value, 1):
            yield from _flattened(inner, f"{label} {name}".strip().replace("_", " "))
    elif value is not None:
        yield label, value
