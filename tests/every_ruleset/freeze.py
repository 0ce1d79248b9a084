"""Freezes today's built-in content for a release. Run it once, when the release is made:

uv run python -m tests.every_ruleset.freeze 0.2.0

Then add the lines that it prints to RELEASES in test_releases.py.
"""

import dataclasses
import gzip
import hashlib
import sys

import orjson

from starmuster import RULESET_IDS, registry
from starmuster.core.releases import SUFFIX
from starmuster.core.shapes import origin_of
from starmuster.core.type_hints import alternatives, bound_fields, item_type


def field_paths(hint, path=""):
    """Every field that content of this type can have, at any depth."""
    for kind in alternatives(hint):
        if dataclasses.is_dataclass(origin_of(kind)):
            for field, inner in bound_fields(kind).items():
                place = f"{path}.{field}".lstrip(".")
                yield place
                yield from field_paths(inner, place)
        elif item := item_type(kind):
            yield from field_paths(item, path)


def frozen(content_type, data, release):
    fields = sorted(set(field_paths(content_type)))
    return gzip.compress(
        orjson.dumps({"release": release, "fields": fields, "data": data}), mtime=0
    )


def checksum(path):
    return hashlib.sha256(gzip.decompress(path.read_bytes())).hexdigest()[:16]


if __name__ == "__main__":
    for ruleset in map(registry.ruleset, RULESET_IDS):
        path = ruleset.releases.folder / f"{ruleset.version}{SUFFIX}"
        if not path.exists():
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(frozen(ruleset.content_type, ruleset.built_in_data, sys.argv[1]))
        print(f'"{ruleset.id}": ("{ruleset.version}", "{checksum(path)}"),')
