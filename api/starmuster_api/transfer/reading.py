"""Checks an exported campaign line by line and hands it over part by part, in flat memory."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from datetime import datetime
from typing import IO

import orjson
from pydantic import ConfigDict, with_config
from sqlmodel import SQLModel

from starmuster import InvalidInput, Pack, registry
from starmuster.core.errors import MalformedInput
from starmuster.core.reading import decode, filled_lines, read
from starmuster.core.shapes import JsonObject, Shape
from starmuster_api.campaigns.editions import digest_of
from starmuster_api.campaigns.models import ContentRow, EditionRow
from starmuster_api.campaigns.schemas import CampaignChange, for_ruleset
from starmuster_api.characters.limits import MAX_DETAIL_BYTES
from starmuster_api.characters.storing import Draft
from starmuster_api.ids import fingerprint, id_within
from starmuster_api.members.models import MemberRow
from starmuster_api.packs.models import PackRow
from starmuster_api.transfer.histories import HistoryReader, require
from starmuster_api.transfer.schemas import ArchiveLine

MAX_LINE_BYTES = 2 * MAX_DETAIL_BYTES
_PART_BYTES = 250_000


@with_config(ConfigDict(extra="ignore"))
class _Named(Shape):
    name: str


@dataclass
class Part:
    """As much as is written at once."""

    rows: list[SQLModel] = field(default_factory=list)
    drafts: list[Draft] = field(default_factory=list)
    # The columns of ledger rows.
    events: list[JsonObject] = field(default_factory=list)


class ArchiveReader:
    """Every fault is an InvalidInput that names its line."""

    def __init__(self, file: IO[bytes]) -> None:
        self._lines = self._read(file)
        self._number = self._count = self._size = 0
        self._kinds: dict[str, str] = {}
        self._editions: set[str] = set()
        self.ended = False
        try:
            self.header = next(self._lines)
            require(self.header["kind"] == "campaign", "An export starts with its campaign.")
            self.ruleset = registry.ruleset(self.header["ruleset"])
        except InvalidInput as error:
            raise self._located(error) from None
        self._histories = HistoryReader(self.ruleset, self.header["format"])
        # The id that it has here. If that is not the file's, it is a copy.
        self.campaign: str = self.header["id"]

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

    def _located(self, error: InvalidInput) -> InvalidInput:
        return type(error)(f"Line {max(self._number, 1)}: {error.detail}", error.errors)

    def _read(self, file: IO[bytes]) -> Iterator[JsonObject]:
        for self._number, text in filled_lines(file, MAX_LINE_BYTES):
            require(len(text) <= MAX_LINE_BYTES, f"A line may hold {MAX_LINE_BYTES:,} bytes.")
            self._size += len(text)
            self._count += 1
            line: JsonObject = read(ArchiveLine, decode(text))
            try:
                orjson.dumps(line)
            except orjson.JSONEncodeError as error:
                raise MalformedInput.at("", f"{error}.") from None
            yield line
            if line["kind"] == "end":
                self.ended = True
        require(self.ended, "The file is cut short here. Export the campaign again.")

    def _take(self, line: JsonObject, part: Part) -> None:
        kind = line["kind"]
        require(kind != "campaign" and not self.ended, "A file holds one campaign.")
        if kind == "end":
            require(line["lines"] == self._count - 1, "Lines are missing, or have been added.")
            require(self.header["edition"] in self._editions, "The campaign's edition is missing.")
        elif kind == "revision":
            part.drafts.append(self._revision(line))
        elif kind == "event":
            part.events.append(self._histories.event(line) | {"campaign_id": self.campaign})
        else:
            part.rows.append(self._row(line))

    def _row(self, line: JsonObject) -> SQLModel:
        columns = {name: value for name, value in line.items() if name != "kind"}
        columns["campaign_id"] = self.campaign
        if line["kind"] == "content":
            self._check_content(line["digest"], line["data"])
            return ContentRow(**columns | {"data": orjson.dumps(line["data"]).decode()})
        if line["kind"] == "edition":
            self._check_edition(line["id"], line["terms"])
            return EditionRow(**columns)
        columns["created_at"] = datetime.fromisoformat(line["created_at"])
        if line["kind"] == "member":
            return MemberRow(**columns)
        require(self._kinds.get(line["digest"]) == "pack", "Its content is missing.")
        return PackRow(**columns)

    def _check_content(self, digest: str, data: JsonObject) -> None:
        require(digest_of(data) == digest, "This content has been changed since the export.")
        self._kinds[digest] = "pack" if "ruleset" in data else "built-in"
        if "ruleset" in data:
            require(Pack.of(data).data == data, "This is not a pack as an export writes it.")
        else:
            read(dict[str, list[_Named]], {k: v for k, v in data.items() if isinstance(v, list)})

    def _check_edition(self, edition: str, terms: JsonObject) -> None:
        require(fingerprint(terms) == edition, "These terms have been changed since the export.")
        require(terms["ruleset"] == self.ruleset.id, "These terms are another ruleset's.")
        kinds = [self._kinds.get(ref["digest"]) for ref in (terms["content"], *terms["packs"])]
        require(kinds == ["built-in", *["pack"] * len(terms["packs"])], "Content is missing.")
        require(terms["fields"].keys() <= {*self.ruleset.campaign_fields}, "A field is unknown.")
        read(for_ruleset(CampaignChange, self.ruleset), terms["fields"])
        self._editions.add(edition)

    def _revision(self, line: JsonObject) -> Draft:
        summary = line["summary"]
        require(summary["edition"] in self._editions, "This revision's edition is missing.")
        summary["campaign"] = self.campaign
        if self.campaign != self.header["id"]:
            summary["id"] = id_within(self.campaign, summary["id"])
        return self._histories.revision(line)
