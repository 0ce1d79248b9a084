"""Costly work counts its steps, so that the server can move it off the event loop."""

import pytest

from starmuster import Unsatisfiable
from starmuster.core import effort
from starmuster.formats.exporting import export
from starmuster.formats.importing import import_character
from tests.starfarer.helpers import BOOK, book_with, skill

LIMIT = 5000


def test_ordinary_requests_stay_within_the_limit():
    for seed in range(20):
        request = {"seed": seed, "role": "pilot", "min_skills": {"Gunnery": 3, "Judo": 5}}
        with effort.limited_to(LIMIT):
            document = BOOK.generate(request)
        with effort.limited_to(LIMIT):
            assert BOOK.quote(document)["verdict"] == "legal"
            text = export(BOOK, document, "text").text
        with effort.limited_to(LIMIT):
            assert import_character(BOOK, text)["report"]["verdict"] == "legal"


def test_a_request_with_many_candidates_passes_the_limit():
    request = {
        "proficiency_level": 5,
        "min_attributes": {"STR": 10, "END": 10},
        "options": {"template_required": True},
    }
    with pytest.raises(Unsatisfiable):
        BOOK.generate(request)
    with pytest.raises(effort.TooManySteps), effort.limited_to(LIMIT):
        BOOK.generate(request)


def test_a_huge_build_passes_the_limit():
    skills = [skill("Science", 5, f"Field {number}", {"Theory": 2}) for number in range(300)]
    with pytest.raises(effort.TooManySteps), effort.limited_to(LIMIT):
        BOOK.validate({"build": {"skills": skills}})


def test_optimizing_over_many_choices_passes_the_limit():
    offered = ["Law", "Dodge", "Gaming", "Charm", "Artist"]
    choices = [{"points": 10, "skills": offered}] * 3
    book = book_with(templates=[{"name": "Dabbler", "kind": "archetype", "choices": choices}])
    targets = [{"skill": name, "level": 6} for name in ("Judo", "Gunfire", "Docking")]
    with pytest.raises(effort.TooManySteps), effort.limited_to(LIMIT):
        book.act("optimize", {"targets": targets, "build": {"templates": ["Dabbler"]}})
