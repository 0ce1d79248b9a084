"""`starmuster validate`, `quote`, `export` and `import`: commands that read a character."""

import itertools
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from starmuster_api.cli import output
from starmuster_api.cli.options import AsJson, FileArgument, Packs, RulesetOption

if TYPE_CHECKING:
    from starmuster.core.rulebook import AnyRulebook
    from starmuster_api.cli.files import Entry
    from starmuster_api.cli.terminal import Printer
    from starmuster_api.rulebooks import Rulebooks

ILLEGAL = 1
UNREADABLE = 2


def _report(entry: "Entry", book: "AnyRulebook") -> dict[str, Any]:
    if entry.is_document:
        return dict(book.validate(entry.text))
    from starmuster.formats.importing import import_character

    imported = import_character(book, entry.text)
    return {**imported["report"], "assumed": imported["assumed"], "unread": imported["unread"]}


def _reports(path: Path, rulebooks: "Rulebooks", ruleset: str | None) -> Iterator[dict[str, Any]]:
    """A report for each character, or a `problem` for each that cannot be read."""
    from starmuster import StarmusterError
    from starmuster_api.cli.files import entries_in

    def problem(error: StarmusterError) -> dict[str, Any]:
        return {"problem": {"detail": error.detail, "errors": error.errors}}

    try:
        for entry in entries_in(path):
            place = {"file": str(path), **({"line": entry.line} if entry.line else {})}
            try:
                yield place | _report(entry, entry.rulebook(rulebooks, ruleset))
            except StarmusterError as error:
                yield place | problem(error)
    except StarmusterError as error:
        yield {"file": str(path)} | problem(error)


def _printer() -> "Printer":
    from starmuster_api.cli.terminal import Printer

    return Printer()


def _show(printer: "Printer", result: dict[str, Any]) -> None:
    place = f"{result['file']}:{result['line']}" if "line" in result else result["file"]
    if "problem" in result:
        output.complain(f"{place}: {result['problem']['detail']}", result["problem"]["errors"])
    # In a long file, the lines with nothing to mend would bury the others.
    elif "line" not in result or result["verdict"] != "legal":
        printer.report(place, result)
        for assumed in result.get("assumed", ()):
            printer.line(f"Assumed: {assumed}")
        for line in result.get("unread", ()):
            printer.line(f"Not understood: {line}")


def validate(
    files: Annotated[
        list[Path],
        typer.Argument(help="Documents, JSON Lines, stat blocks or actors; - for standard input."),
    ],
    ruleset: RulesetOption = None,
    as_json: AsJson = False,
    packs: Packs = None,
) -> None:
    """Validate characters. Exits with 1 if one is illegal, and 2 if one cannot be read."""
    from starmuster_api.rulebooks import Rulebooks

    rulebooks = Rulebooks(packs or ())
    printer = None if as_json else _printer()
    verdicts: Counter[str] = Counter()
    for path in files:
        for result in _reports(path, rulebooks, ruleset):
            verdicts[result.get("verdict", "unreadable")] += 1
            if printer:
                _show(printer, result)
            else:
                output.write([output.json_line(result)])
    if printer and verdicts.total() > 1:
        printer.line(", ".join(f"{n} {name.replace('_', ' ')}" for name, n in verdicts.items()))
    raise typer.Exit(
        UNREADABLE if verdicts["unreadable"] else ILLEGAL if verdicts["illegal"] else 0
    )


def _opened(file: Path, ruleset: str | None, packs: Packs) -> tuple["Entry", "AnyRulebook"]:
    from starmuster_api.cli.files import blaming, only_entry
    from starmuster_api.rulebooks import Rulebooks

    rulebooks = Rulebooks(packs or ())
    with blaming(file):
        entry = only_entry(file)
        return entry, entry.rulebook(rulebooks, ruleset)


def quote(
    file: FileArgument,
    earlier: Annotated[
        Path | None, typer.Option("--from", help="An earlier character, to show the difference.")
    ] = None,
    ruleset: RulesetOption = None,
    as_json: AsJson = False,
    packs: Packs = None,
) -> None:
    """Price a character, or a Tyconian plan. Exits with 1 if the character is illegal."""
    from starmuster_api.cli.files import blaming, only_entry

    entry, book = _opened(file, ruleset, packs)
    before = {}
    if earlier:
        with blaming(earlier):
            before["from"] = book.build_of(only_entry(earlier).document(book))
    with blaming(file):
        whole = entry.is_document and not before
        answer = book.quote(entry.text if whole else {**entry.document(book), **before})
    if as_json:
        output.write([output.json_line(answer, indented=True)])
    elif "pools" in answer:
        _printer().quote(str(file), answer)
    else:
        _printer().figures(answer)
    raise typer.Exit(ILLEGAL if answer.get("verdict") == "illegal" else 0)


def export(
    file: FileArgument,
    format_name: Annotated[
        str, typer.Option("--format", "-f", help="text, markdown, html, foundry or roll20.")
    ] = "text",
    ruleset: RulesetOption = None,
    packs: Packs = None,
) -> None:
    """Write a character or a crew as stat blocks, sheets or a virtual tabletop's actors."""
    from starmuster_api.cli.files import blaming, entries_in
    from starmuster_api.rulebooks import Rulebooks

    rulebooks = Rulebooks(packs or ())
    with blaming(file):
        entries = list(itertools.islice(entries_in(file), output.MOST_IN_ONE_EXPORT + 1))
        output.refuse_long_export(len(entries))
        book = entries[0].rulebook(rulebooks, ruleset)
    documents = []
    for entry in entries:
        with blaming(f"{file}:{entry.line}" if entry.line else file):
            documents.append(book.completed(entry.document(book)))
    output.write_export(book, documents if entries[0].line else documents[0], format_name)


def import_(file: FileArgument, ruleset: RulesetOption = None, packs: Packs = None) -> None:
    """Turn a stat block or a Foundry actor into a document."""
    from starmuster_api.cli.files import blaming

    entry, book = _opened(file, ruleset, packs)
    with blaming(file):
        document = {"ruleset": book.ruleset.id, **entry.document(book)}
    output.write([output.json_line(document, indented=True)])
