"""Homebrew packs: content in the built-in schema that overlays it."""

import hashlib
import tomllib
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Annotated, Any, NotRequired, TypeVar

import orjson
from pydantic import BeforeValidator, ConfigDict, with_config

from starmuster.core.catalog import BUILT_IN_ORIGINS, MAX_CATALOG_LENGTH
from starmuster.core.content import Content, ContentData
from starmuster.core.document import PackRef
from starmuster.core.errors import FieldError, InvalidInput, MalformedInput, pointer_to
from starmuster.core.explaining import MAX_ERRORS
from starmuster.core.reading import decode, read
from starmuster.core.shapes import ByName, Items, Name, Shape, Text, about
from starmuster.core.text import name_key, suggestion

MAX_PACK_BYTES = 1_000_000

ContentT = TypeVar("ContentT", bound=Content)


@with_config(ConfigDict(extra="allow"))
class PackHeader(Shape):
    """A pack's own fields. Every other field is a kind of content."""

    name: Name
    ruleset: Name
    version: NotRequired[
        Annotated[Name, BeforeValidator(lambda v: str(v) if type(v) in (int, float) else v)]
    ]
    description: NotRequired[Text]
    remove: NotRequired[Annotated[ByName[Items[Name]], about("Names to take out, by kind.")]]


@dataclass(frozen=True)
class Pack:
    data: ContentData

    @classmethod
    def of(cls, data: Any) -> "Pack":
        return cls.from_json(_as_json(data))

    @classmethod
    def from_json(cls, text: bytes) -> "Pack":
        header = read(PackHeader, _within_limit(text))
        _as_json(header)  # Reading takes integers that are too long to write.
        if name_key(header["name"]) in map(name_key, BUILT_IN_ORIGINS):
            raise InvalidInput.at("/name", "That name is a built-in origin; choose another.")
        return cls(dict(header))

    @classmethod
    def from_toml(cls, text: bytes) -> "Pack":
        try:
            return cls.of(tomllib.loads(decode(_within_limit(text))))
        except (ValueError, RecursionError) as error:
            raise MalformedInput.at("", f"Invalid TOML: {error}.") from None

    @property
    def name(self) -> str:
        return str(self.data["name"])

    @property
    def ruleset(self) -> str:
        return name_key(self.data["ruleset"])

    @property
    def ref(self) -> PackRef:
        return {"name": self.name, "version": self.data.get("version") or digest(self.data)}


def _as_json(data: Any) -> bytes:
    try:
        return orjson.dumps(data)
    except orjson.JSONEncodeError as error:
        raise InvalidInput.at("", f"The pack holds what JSON cannot: {error}.") from None


def _within_limit(text: bytes) -> bytes:
    if len(text) > MAX_PACK_BYTES:
        raise InvalidInput.at("", f"A pack may hold {MAX_PACK_BYTES:,} bytes.")
    return text


def digest(data: ContentData) -> str:
    return hashlib.sha256(orjson.dumps(data)).hexdigest()[:10]


def load_content(
    shape: type[ContentT],
    data: ContentData,
    packs: Sequence[Pack],
    check: Callable[[ContentT], Iterable[FieldError]],
) -> ContentT:
    """Checked content. A fault points into the pack that wrote the entry, where one did."""
    written: dict[int, str] = {}
    for pack in packs:
        data = _overlay(data, pack, written)
    try:
        content = read(shape, data)
        faults = list(check(content))[:MAX_ERRORS]
    except InvalidInput as error:
        faults = error.errors
    if faults:
        located = [_located(fault, data, written) for fault in faults]
        distinct = {(fault["pointer"], fault["detail"]): fault for fault in located}
        raise InvalidInput.of([_blamed_on_removal(fault, packs) for fault in distinct.values()])
    return content


def _overlay(data: ContentData, pack: Pack, written: dict[int, str]) -> ContentData:
    """`written` gains the place in the pack of each entry that it adds or changes."""
    data = dict(data)
    for kind, names in pack.data.get("remove", {}).items():
        data[kind] = _without(data, kind, names)
    for kind, value in pack.data.items():
        if kind in PackHeader.__annotations__:
            continue
        if isinstance(value, dict) and isinstance(data.get(kind), dict):
            data[kind] = _merged(data[kind], value) | {"origin": pack.name}
        elif isinstance(value, list) and isinstance(data.get(kind), list):
            data[kind] = _with_entries(data[kind], kind, value, pack.name, written)
        elif kind in data:
            form = "a list of entries" if isinstance(data[kind], list) else "a table"
            raise InvalidInput.at(pointer_to(kind), f"{kind} must be {form}.")
        else:
            detail = f"There is no kind of content {kind!r}.{suggestion(kind, data)}"
            raise InvalidInput.at(pointer_to(kind), detail)
    return data


def _positions(entries: list[Any]) -> dict[str, int]:
    return {
        name_key(spelling): index
        for index, entry in enumerate(entries)
        for aliases in [entry.get("aliases")]
        for spelling in (*(aliases if isinstance(aliases, list) else ()), entry["name"])
        if isinstance(spelling, str)
    }


def _without(data: ContentData, kind: str, names: list[str]) -> list[Any]:
    kinds = [name for name, value in data.items() if isinstance(value, list) and name != "rules"]
    if kind not in kinds:
        detail = f"Entries cannot be removed from {kind!r}.{suggestion(kind, kinds)}"
        raise InvalidInput.at(pointer_to("remove", kind), detail)
    positions = _positions(data[kind])
    for index, name in enumerate(names):
        if name_key(name) not in positions:
            hint = suggestion(name, (entry["name"] for entry in data[kind]))
            raise InvalidInput.at(
                pointer_to("remove", kind, index), f"There is no {name!r} in {kind}.{hint}"
            )
    gone = {positions[name_key(name)] for name in names}
    return [entry for index, entry in enumerate(data[kind]) if index not in gone]


def _with_entries(
    entries: list[Any], kind: str, changes: list[Any], origin: str, written: dict[int, str]
) -> list[Any]:
    if len(changes) > MAX_CATALOG_LENGTH:
        raise InvalidInput.at(pointer_to(kind), f"A kind may hold {MAX_CATALOG_LENGTH:,} entries.")
    entries, positions, seen = list(entries), _positions(entries), set()
    for index, change in enumerate(changes):
        place = pointer_to(kind, index)
        if not (isinstance(change, dict) and isinstance(change.get("name"), str)):
            raise InvalidInput.at(place, "An entry must be a table with a name.")
        position = positions.setdefault(name_key(change["name"]), len(entries))
        if position in seen:
            raise InvalidInput.at(place, f"The pack lists {change['name']!r} twice.")
        seen.add(position)
        if position == len(entries):
            entries.append({"name": change["name"].strip()})
        kept = {"name": entries[position]["name"], "origin": origin}
        entries[position] = _merged(entries[position], change) | kept
        written[id(entries[position])] = place
    return entries


def _merged(old: Mapping[str, Any], new: Mapping[str, Any]) -> dict[str, Any]:
    """Tables merge field by field; anything else, lists too, is replaced."""
    merged = dict(old)
    for field, value in new.items():
        both_tables = isinstance(value, dict) and isinstance(old.get(field), dict)
        merged[field] = _merged(old[field], value) if both_tables else value
    return merged


def _blamed_on_removal(fault: FieldError, packs: Sequence[Pack]) -> FieldError:
    """A fault in an entry that no pack wrote points at the removal that it names, if any."""
    if fault["pointer"] or not packs:
        return fault
    said = name_key(fault["detail"].partition(": ")[2])
    named = [
        (len(name), pointer_to("remove", kind, index))
        for kind, names in packs[-1].data.get("remove", {}).items()
        for index, name in enumerate(names)
        if name_key(name) in said
    ]
    return {**fault, "pointer": max(named)[1]} if named else fault


def _located(fault: FieldError, data: ContentData, written: dict[int, str]) -> FieldError:
    _, kind, index, *rest = [*fault["pointer"].split("/"), "", ""]
    entries = data.get(kind)
    if not (isinstance(entries, list) and index.isdigit()):
        return fault
    entry = entries[int(index)]
    if id(entry) in written:
        pointer = "/".join([written[id(entry)], *filter(None, rest)])
        return {"pointer": pointer, "detail": fault["detail"]}
    return {"pointer": "", "detail": f"{entry['name']} in {kind}: {fault['detail']}"}
