"""The job that reads an uploaded pack."""

from dataclasses import dataclass

import orjson

from starmuster import Pack
from starmuster.core.reading import decode
from starmuster_api.campaigns.schemas import PackContentRef
from starmuster_api.ids import sha256


@dataclass(frozen=True)
class Upload:
    ref: PackContentRef
    description: str
    json: bytes


def read_upload(body: bytes) -> Upload:
    # No TOML document starts with a brace, so the Content-Type need not be right.
    is_json = decode(body).lstrip().startswith("{")
    pack = Pack.from_json(body) if is_json else Pack.from_toml(body)
    json = orjson.dumps(pack.data)
    return Upload({**pack.ref, "digest": sha256(json)}, pack.data.get("description", ""), json)
