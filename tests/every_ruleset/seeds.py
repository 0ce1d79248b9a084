"""Prints what pinned seeds give. To pin anew:

uv run python -m tests.every_ruleset.seeds > tests/every_ruleset/pinned_seeds.json
"""

import hashlib
import json

import orjson

from starmuster import RULESET_IDS, rulebook

REQUESTS = {
    "starfarer": [{"proficiency_level": 17, "min_skills": {"Stealth": 6}, "min_age": 30}],
    "tyconian": [{"occupation": "Navy", "min_rank": 4, "min_skills": {"Pilot": 3}}],
    "frontiers": [{"earned_xp": 120, "profession": "TechEx", "min_attributes": {"LOG": 60}}],
}


def _character(document):
    return orjson.dumps([document["build"], document["sheet"]], option=orjson.OPT_SORT_KEYS)


def fingerprint(ruleset):
    book, digest = rulebook(ruleset), hashlib.sha256()
    for request in [{}, {"role": "medic"}, *REQUESTS[ruleset]]:
        for document in book.batch({"seed": "pinned", "count": 60, **request}):
            digest.update(_character(document))
    for document in book.crew({"seed": "pinned", "crew": "pirate ship"})["characters"]:
        digest.update(_character(document))
    return {"revision": book.ruleset.revision, "sha256": digest.hexdigest()}


if __name__ == "__main__":
    print(json.dumps({ruleset: fingerprint(ruleset) for ruleset in RULESET_IDS}, indent=2))
