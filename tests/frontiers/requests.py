"""Requests to test with, and checks that an answer meets one."""

from tests.frontiers.helpers import BOOK, RACES, SCORES, levels, random_options

CONTENT = BOOK.content


def random_request(rng):
    skills = rng.sample(list(CONTENT.skills.by_name), rng.randint(1, 6))
    whole = {
        "name": "Ila Norr",
        "race": rng.choice(RACES),
        "role": rng.choice(list(CONTENT.roles.by_name)),
        "gender": rng.choice(["female", "male"]),
        "min_age": rng.choice([0, 20, 30, 60, 135]),
        "max_age": rng.choice([16, 25, 26, 35, 80, 300]),
        "min_attributes": {n: rng.randint(30, 100) for n in rng.sample(SCORES, rng.randint(1, 4))},
        "min_skills": {name: rng.choice([0, 1, 2, 2, 3, 4, 7]) for name in skills},
        "psas": rng.sample(list(CONTENT.psas.by_name), rng.randint(1, 3)),
        "profession": rng.choice(list(CONTENT.professions.by_name)),
        "earned_xp": rng.choice([0, 15, 200]),
    }
    request = {field: value for field, value in whole.items() if rng.random() < 0.4}
    return request | {"seed": rng.randrange(10**6), "options": random_options(rng)}


def assert_meets(request, verdicts=("legal",)):
    document = BOOK.generate(request)
    sheet, known = document["sheet"], levels(document["sheet"])
    assert BOOK.validate(document)["verdict"] in verdicts, request
    for field in ("name", "race", "role", "gender", "profession"):
        assert sheet.get(field) == request.get(field, sheet.get(field)), request
    assert request.get("min_age", 0) <= sheet["age"] <= request.get("max_age", 999), request
    assert all(sheet["attributes"][n] >= v for n, v in request.get("min_attributes", {}).items())
    assert all(known.get(n, -1) >= v for n, v in request.get("min_skills", {}).items()), request
    assert set(request.get("psas", ())) <= set(sheet["psas"])
    if "base" not in request:
        assert sheet["xp"]["earned"] == request.get("earned_xp", 0)
        assert all(pool["remaining"] <= 2 for pool in BOOK.quote(document)["pools"].values()), (
            request
        )
    return document


def read_off(document, rng):
    sheet = document["sheet"]
    whole = {
        field: sheet[field]
        for field in ("race", "role", "psas", "gender", "profession")
        if field in sheet
    }
    whole |= {"min_age": sheet["age"], "min_attributes": sheet["attributes"]}
    request = {field: value for field, value in whole.items() if rng.random() < 0.8}
    return request | {
        "max_age": sheet["age"],
        "min_skills": levels(sheet),
        "earned_xp": sheet["xp"]["earned"],
        "options": document["options"],
        "seed": "other",
    }


def assert_keeps(base, build):
    for field, had in base.items():
        if isinstance(had, list):
            assert all(entry in build.get(field, []) for entry in had), (field, base)
        elif isinstance(had, dict):
            assert all(build[field][name] >= n for name, n in had.items()), (field, base)
        else:
            assert build[field] == had, (field, base)
    assert base.get("attributes", {}).items() <= build["attributes"].items()
