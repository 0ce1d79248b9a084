"""Generates many characters under random options and constraints, and validates every one.

uv run python -m benchmarks.legality starfarer 1000000
"""

import argparse
import random
import secrets
import sys
from collections import Counter
from typing import Any

import orjson

from benchmarks.cases import constraints_read_off, full_name
from starmuster import RULESET_IDS, Unsatisfiable, rulebook
from starmuster.core.reading import adapter
from starmuster.core.rulebook import AnyRulebook

PER_REQUEST = 100
_OWN_CONSTRAINTS = {
    "proficiency_level": range(5, 21),
    "terms": range(8),
    "min_rank": range(1, 7),
    "earned_xp": range(0, 200, 7),
}
_FROM_CATALOG = {"occupation": "occupations", "school": "schools", "profession": "professions"}


def _any_value(schema: dict[str, Any], dice: random.Random, names: list[str]) -> Any:
    if "anyOf" in schema:
        return _any_value(dice.choice(schema["anyOf"]), dice, names)
    if "enum" in schema:
        return dice.choice(schema["enum"])
    match schema["type"]:
        case "boolean":
            return dice.random() < 0.5
        case "integer" | "number":
            least = int(schema.get("minimum", 0))
            return dice.randint(least, min(least + 20, int(schema.get("maximum", 1000))))
        case "array" if "enum" in schema["items"]:
            return dice.sample(schema["items"]["enum"], len(schema["items"]["enum"]))
        case "array":
            return [_any_value(schema["items"], dice, names)]
        case "string":
            return dice.choice(names)
    return None


def random_request(book: AnyRulebook, dice: random.Random) -> dict[str, Any]:
    options = adapter(book.ruleset.options_type).json_schema()["properties"]
    templates = [template.name for template in getattr(book.content, "templates", ())]
    request: dict[str, Any] = {
        "options": {
            n: _any_value(schema, dice, templates)
            for n, schema in options.items()
            if dice.random() < 0.4
        }
    }
    for field in book.ruleset.request_type.__annotations__:
        if field in _OWN_CONSTRAINTS and dice.random() < 0.25:
            request[field] = dice.choice(_OWN_CONSTRAINTS[field])
        elif field in ("templates", "psas") and dice.random() < 0.15:
            request[field] = [dice.choice(getattr(book.content, field).entries).name]
        elif field in _FROM_CATALOG and dice.random() < 0.15:
            request[field] = dice.choice(getattr(book.content, _FROM_CATALOG[field]).entries).name
    possible = constraints_read_off(book.generate({"seed": dice.getrandbits(60)}), dice)
    return request | {field: value for field, value in possible.items() if dice.random() < 0.3}


def unmet(request: dict[str, Any], sheet: dict[str, Any]) -> list[str]:
    """The shared constraints that a sheet misses."""
    levels = {full_name(skill): skill["level"] for skill in sheet["skills"]}
    met = {
        "race": sheet["race"] == request.get("race", sheet["race"]),
        "role": sheet["role"] == request.get("role", sheet["role"]),
        "max_age": sheet["age"] <= request.get("max_age", sheet["age"]),
        "alive": sheet["alive"],
        **{n: sheet["attributes"][n] >= v for n, v in request.get("min_attributes", {}).items()},
        **{n: levels.get(n, -1) >= v for n, v in request.get("min_skills", {}).items()},
    }
    return [name for name, holds in met.items() if not holds]


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("ruleset", choices=RULESET_IDS)
    parser.add_argument("count", type=int)
    parser.add_argument("--seed", default=secrets.token_hex(4))
    arguments = parser.parse_args()
    book, dice, tally = rulebook(arguments.ruleset), random.Random(arguments.seed), Counter[str]()
    while tally["characters"] < arguments.count and tally["faults"] < 20:
        request = random_request(book, dice) | {"seed": dice.getrandbits(60), "count": PER_REQUEST}
        try:
            batch = book.batch(request)
        except Unsatisfiable:
            tally["requests refused"] += 1
            continue
        tally["requests met"] += 1
        for document in batch:
            tally["characters"] += 1
            report = book.validate(orjson.dumps(document))
            faults = [f["message"] for f in report["findings"] if f["severity"] != "note"]
            if faults := faults + unmet(request, document["sheet"]):
                tally["faults"] += 1
                print(
                    orjson.dumps(request | {"seed": document["seed"]}).decode(), faults, flush=True
                )
                break
    print(f"{arguments.ruleset} {book.version}, seed {arguments.seed}: {dict(tally)}")
    return 1 if tally["faults"] else 0


if __name__ == "__main__":
    sys.exit(main())
