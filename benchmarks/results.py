"""Rows of results, printed as Markdown tables as they arrive."""

from collections.abc import Sequence


def table(title: str, *headings: str) -> None:
    print(f"\n### {title}\n")
    row(*headings)
    row(*["---"] * len(headings))


def row(*cells: object) -> None:
    print("| " + " | ".join(map(_shown, cells)) + " |", flush=True)


def _shown(cell: object) -> str:
    if isinstance(cell, float):
        return f"{cell:,.0f}" if cell >= 100 else f"{cell:.1f}" if cell >= 10 else f"{cell:.2f}"
    return str(cell)


def at_least(measured: float, target: float | None) -> str:
    return "" if target is None else f"≥ {target}: {_verdict(measured >= target)}"


def at_most(measured: float, target: float | None) -> str:
    return "" if target is None else f"≤ {target}: {_verdict(measured <= target)}"


def _verdict(met: bool) -> str:
    return "met" if met else "**missed**"


def percentile(values: Sequence[float], share: float) -> float:
    return sorted(values)[min(len(values) - 1, int(len(values) * share))]
