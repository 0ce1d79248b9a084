"""Short ways to write builds and to read what the rules say about them."""

import jsonpatch

import starmuster
from starmuster import Pack

BOOK = starmuster.rulebook("starfarer")
SKILLS_FIRST = ["skills", "attributes", "advantages"]
ATTRIBUTES_FIRST = ["attributes", "skills", "advantages"]
ADVANTAGES_FIRST = ["advantages", "skills", "attributes"]


def book_with(**content):
    pack = Pack.of({"name": "test", "ruleset": "starfarer", **content})
    return starmuster.rulebook("starfarer", [pack])


def skill(name, level, category=None, specializations=None, **more):
    entry = {"name": name, "level": level, **more}
    if category:
        entry["category"] = category
    if specializations:
        entry["specializations"] = [{"name": n, "level": s} for n, s in specializations.items()]
    return entry


def trait(name, level=None, **more):
    return {"name": name, **({"level": level} if level else {}), **more}


def costing(points, name="Homebrew"):
    """An entry outside the catalog, for spending or taking an exact number of points."""
    return [{"name": name, "cost": points}]


def quote(book=BOOK, options=None, **build):
    return book.quote({"build": build, "options": options or {}})


def sheet(**build):
    return quote(**build)["sheet"]


def spent(pool, **build):
    return quote(**build)["pools"][pool]["spent"]


def found(report, rule):
    return [finding for finding in report["findings"] if finding["rule"] == rule]


def errors(report):
    return [finding for finding in report["findings"] if finding["severity"] == "error"]


def on_sheet(sheet, name, category=None):
    held = sheet["skills"] + sheet["psionics"]
    return next((s for s in held if (s["name"], s.get("category")) == (name, category)), None)


def label(entry):
    return f"{entry['name']} ({entry['category']})" if "category" in entry else entry["name"]


def patched(document, finding):
    return jsonpatch.apply_patch(document, finding["fix"])
