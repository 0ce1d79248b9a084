"""Checks an exported campaign line by line and stores it part by part, in flat memory."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import IO, TYPE_CHECKING, Any

import orjson
from pydantic import ConfigDict, with_config

from starmuster import InvalidInput, Pack, registry
from starmuster.core.contract import contract_of
from starmuster.core.document import Document
from starmuster.core.errors import MalformedInput
from starmuster.core.reading import decode, filled_lines, read
from starmuster.core.shapes import Shape
from starmuster_api.campaigns import contract, revisions
from starmuster_api.campaigns.archive import ArchiveLine
from starmuster_api.campaigns.editions import digest_of
from starmuster_api.campaigns.revisions import MAX_DETAIL_BYTES, Draft, Revision
from starmuster_api.campaigns.stamps import fingerprint, id_within, timestamp

if TYPE_CHECKING:
    from starmuster_api.storage.records import Records

MAX_LINE_BYTES = 2 * MAX_DETAIL_BYTES
_PART_BYTES = 500_000

Line = dict[str, Any]


@with_config(ConfigDict(extra="ignore"))
class _Named(Shape):
    name: str


@with_config(ConfigDict(extra="ignore"))
class _AnySheet(Shape):
    """A stored sheet is given back as it is, so one of an earlier release need hold only these."""

    name: str
    race: str
    alive: bool


@dataclass
class Part:
    """As much as is written at once: rows by table, and revisions with the one before each."""

    rows: list[tuple[str, Line]] = field(default_factory=list)
    revisions: list[Draft] = field(default_factory=list)


class Unpacking:
    """Every fault is an InvalidInput that names its line."""

    def __init__(self, file: IO[bytes]) -> None:
        self._lines = self._read(file)
        self._number = self._count = self._size = self._characters = 0
        self._kinds: dict[str, str] = {}
        self._editions: set[str] = set()
        self._last: Revision | None = None
        self.ended = False
        try:
            self.header = next(self._lines)
            _require(self.header["kind"] == "campaign", "An export starts with its campaign.")
            self._ruleset = registry.ruleset(self.header["ruleset"])
        except InvalidInput as error:
            raise self._located(error) from None
        # The id that it has here. If that is not the file's, it is a copy.
        self.campaign: str = self.header["id"]

    def _located(self, error: InvalidInput) -> InvalidInput:
        return type(error)(f"Line {max(self._number, 1)}: {error.detail}", error.errors)

    def _read(self, file: IO[bytes]) -> Iterator[Line]:
        for self._number, text in filled_lines(file, MAX_LINE_BYTES):
            _require(len(text) <= MAX_LINE_BYTES, f"A line may hold {MAX_LINE_BYTES:,} bytes.")
            self._size += len(text)
            self._count += 1
            line: Line = read(ArchiveLine, decode(text))
            try:
                orjson.dumps(line)
            except orjson.JSONEncodeError as error:
                raise MalformedInput.at("", f"{error}.") from None
            yield line
            if line["kind"] == "end":
                self.ended = True
        _require(self.ended, "The file is cut short here. Export the campaign again.")

    def next_part(self) -> Part:
        part, self._size = Part(), 0
        try:
            for line in self._lines:
                self._take(line, part)
                if self._size >= _PART_BYTES and line["kind"] != "end":
                    break
        except InvalidInput as error:
            raise self._located(error) from None
        return part

    def _take(self, line: Line, part: Part) -> None:
        kind = line["kind"]
        _require(kind != "campaign" and not self.ended, "A file holds one campaign.")
        row = {name: value for name, value in line.items() if name != "kind"}
        if kind == "end":
            _require(line["lines"] == self._count - 1, "Lines are missing, or have been added.")
            _require(self.header["edition"] in self._editions, "The campaign's edition is missing.")
        elif kind == "revision":
            part.revisions.append(self._revision(line["summary"], line["detail"]))
        else:
            if kind == "content":
                self._check_content(line["digest"], line["data"])
            elif kind == "edition":
                self._check_edition(line["id"], line["terms"])
            elif kind == "pack":
                _require(self._kinds.get(line["digest"]) == "pack", "Its content is missing.")
            part.rows.append((f"{kind}s", row | {"campaign_id": self.campaign}))

    def _check_content(self, digest: str, data: Line) -> None:
        _require(digest_of(data) == digest, "This content has been changed since the export.")
        self._kinds[digest] = "pack" if "ruleset" in data else "built-in"
        if "ruleset" in data:
            _require(Pack.of(data).data == data, "This is not a pack as an export writes it.")
        else:
            read(dict[str, list[_Named]], {k: v for k, v in data.items() if isinstance(v, list)})

    def _check_edition(self, edition: str, terms: Line) -> None:
        _require(fingerprint(terms) == edition, "These terms have been changed since the export.")
        _require(terms["ruleset"] == self._ruleset.id, "These terms are another ruleset's.")
        kinds = [self._kinds.get(ref["digest"]) for ref in (terms["content"], *terms["packs"])]
        _require(kinds == ["built-in", *["pack"] * len(terms["packs"])], "Content is missing.")
        _require(terms["fields"].keys() <= {*self._ruleset.campaign_fields}, "A field is unknown.")
        read(contract.campaign_change(self._ruleset), terms["fields"])
        self._editions.add(edition)

    def _revision(self, summary: Any, detail: Any) -> Draft:
        _require(summary["edition"] in self._editions, "This revision's edition is missing.")
        document = detail["character"]
        whole = isinstance(document, dict) and Document.__required_keys__ <= document.keys()
        _require(whole, "This revision lacks a whole document.")
        read(_AnySheet, document["sheet"])
        checked: Line = read(contract_of(self._ruleset).document_input, document | {"sheet": {}})
        _require(checked["build"] == document["build"], "This is not a build as we store it.")
        summary["campaign"] = self.campaign
        if self.campaign != self.header["id"]:
            summary["id"] = id_within(self.campaign, summary["id"])
        before = self._last if summary["revision"] > 1 else None
        follows = before and (before.summary["id"], before.summary["revision"] + 1)
        in_order = summary["revision"] == 1 or follows == (summary["id"], summary["revision"])
        _require(in_order, "The revision before this one is missing.")
        self._characters += before is None
        self._last = Revision(self._characters, summary, detail)
        _require(len(detail["marks"]) == len(self._last.play), "Each event in play needs its mark.")
        return before, self._last

    def store(self, db: "Records", part: Part) -> None:
        for table, row in part.rows:
            getattr(db, table).add(**row)
        revisions.store(db, self.campaign, part.revisions)
        db.campaigns.change({"id": self.campaign}, updated_at=timestamp())


def _require(holds: object, detail: str) -> None:
    if not holds:
        raise InvalidInput(detail)
