"""The rulebooks in use: the built-in content with the pack files that were named."""

from collections.abc import Sequence
from pathlib import Path

from starmuster import InvalidInput, Pack, registry
from starmuster.core.packs import MAX_PACK_BYTES
from starmuster.core.rulebook import AnyRulebook


class Shelf:
    """Packs are checked at once; a ruleset with none is loaded when first asked for."""

    def __init__(self, pack_files: Sequence[Path] = ()) -> None:
        self._packs: dict[str, list[Pack]] = {}
        self._books: dict[str, AnyRulebook] = {}
        for path in pack_files:
            try:
                pack = _read_pack(path)
                packs = self._packs.setdefault(pack.ruleset, [])
                packs.append(pack)
                self._books[pack.ruleset] = registry.rulebook(pack.ruleset, packs)
            except InvalidInput as error:
                raise InvalidInput(f"{path}: {error.detail}", error.errors) from None

    def __getitem__(self, name: str) -> AnyRulebook:
        if name in self._books:
            return self._books[name]
        ruleset_id = registry.ruleset(name).id
        return self._books.setdefault(ruleset_id, registry.rulebook(ruleset_id))


def _read_pack(path: Path) -> Pack:
    try:
        with path.open("rb") as file:
            text = file.read(MAX_PACK_BYTES + 1)
    except OSError as error:
        raise InvalidInput(f"{error.strerror}.") from None
    return Pack.from_json(text) if path.suffix.lower() == ".json" else Pack.from_toml(text)
