"""HTML sheets on paper and on a phone."""

import re

import pytest

from tests.browser import running_browser
from tests.formats.exported import (
    RULESETS,
    generated,
    odd_characters,
    text_of,
    with_text_everywhere,
)

VETERANS = {
    "starfarer": {"proficiency_level": 20},
    "tyconian": {"terms": 7},
    "frontiers": {"earned_xp": 300},
}


@pytest.fixture(scope="module")
def page():
    with running_browser() as browser:
        yield browser.new_page(viewport={"width": 360, "height": 640})


def printed_pages(page, characters, paper):
    page.set_content(text_of(characters, "html"))
    return len(re.findall(rb"/Type\s*/Page\b", page.pdf(format=paper)))


def longest(ruleset, **request):
    documents = (generated(ruleset, seed, **request) for seed in range(40))
    return max(documents, key=lambda document: len(text_of(document, "html")))


@pytest.mark.parametrize("paper", ["A4", "Letter"])
@pytest.mark.parametrize("ruleset", RULESETS)
def test_the_longest_of_forty_veterans_prints_on_two_pages_at_most(page, ruleset, paper):
    assert printed_pages(page, longest(ruleset, **VETERANS[ruleset]), paper) in (1, 2)


@pytest.mark.parametrize("paper", ["A4", "Letter"])
@pytest.mark.parametrize("ruleset", RULESETS)
def test_each_of_a_crew_starts_a_page(page, ruleset, paper):
    assert printed_pages(page, [odd_characters(ruleset)[0]] * 3, paper) == 3


@pytest.mark.parametrize("ruleset", RULESETS)
def test_a_sheet_fits_the_width_of_a_phone(page, ruleset):
    for document in (longest(ruleset), with_text_everywhere(ruleset, "W" * 200)):
        page.set_content(text_of(document, "html"))
        assert page.evaluate("document.documentElement.scrollWidth") == 360
