"""What holds in every view."""

import httpx
import pytest
from fastapi import FastAPI
from playwright.sync_api import expect

from starmuster_api.app import create_app
from starmuster_api.settings import Settings
from tests.serving import serving_in_thread
from tests.workbench.bench import Bench

UNLABELLED = """[...document.querySelectorAll('input, select, textarea, button')]
  .filter(e => !e.labels.length && !e.ariaLabel && !e.textContent.trim())
  .map(e => e.outerHTML)"""
OVERFLOW = "document.documentElement.scrollWidth - document.documentElement.clientWidth"
FOCUS_IS_IN_SIGHT = """() => {
  const focused = document.activeElement, { x, y, width, height } = focused.getBoundingClientRect();
  return focused.contains(document.elementFromPoint(x + width / 2, y + height / 2))
    && getComputedStyle(focused).outlineStyle !== 'none';
}"""


def test_every_view_fits_a_phone_and_labels_its_controls(bench):
    def inspect(shown):
        expect(bench.page.locator(shown).first).to_be_visible()
        bench.settle()
        assert bench.page.evaluate(OVERFLOW) == 0
        assert bench.page.evaluate(UNLABELLED) == []

    bench.page.set_viewport_size({"width": 375, "height": 667})
    bench.open("generate?ruleset=starfarer&seed=k3x9")
    expect(bench.sheet_name).to_be_in_viewport()
    assert bench.sheet.locator("html").evaluate("e => e.scrollWidth - e.clientWidth") == 0
    bench.unfold("More constraints")
    bench.field("Name").fill("W" * 200)
    bench.field("Seed").fill("W" * 128)
    bench.press("Generate")
    expect(bench.sheet_name).to_have_text("W" * 200)
    bench.page.get_by_text("Download", exact=True).click()
    inspect(".menu[open]")
    bench.page.keyboard.press("Escape")
    bench.press("Check it")
    inspect(".verdict")
    bench.press("Edit it")
    inspect(".tile .price b")
    bench.field("Frontiers").check()
    inspect("[aria-label='BP pool']")
    bench.visit("Lifepath")
    bench.press("Human", exact=False)
    inspect(".options.award")
    bench.visit("Careers")
    bench.press("History")
    inspect(".plot")


@pytest.mark.parametrize("key", ["Tab", "Shift+Tab"])
def test_focus_is_outlined_and_never_under_a_bar(bench, key):
    bench.page.set_viewport_size({"width": 375, "height": 500})
    bench.edit("starfarer", {})
    bench.button("Lower STR" if key == "Tab" else "Raise ESS").focus()
    for _ in range(26):
        bench.page.keyboard.press(key)
        assert bench.page.evaluate(FOCUS_IS_IN_SIGHT)


def test_the_theme_follows_the_system_and_can_be_switched(bench):
    def is_dark():
        colour = bench.page.evaluate("getComputedStyle(document.body).backgroundColor")
        return int(colour.removeprefix("rgb(").split(",")[0]) < 128

    bench.page.emulate_media(color_scheme="dark")
    bench.open("check")
    expect(bench.button("Use the light theme")).to_be_visible()
    assert is_dark()
    bench.press("Use the light theme")
    assert not is_dark()


def test_a_server_that_does_not_answer_is_reported_and_can_be_asked_again(bench):
    bench.tolerate("ERR_FAILED")
    bench.page.route("**/v1/rulesets", lambda route: route.abort(), times=1)
    bench.open("check")
    expect(bench.alert).to_contain_text("did not answer")
    bench.press("Try again")
    expect(bench.field("Frontiers")).to_be_attached()
    expect(bench.alert).to_have_count(0)


def test_it_works_when_mounted_under_a_prefix(browser, tmp_path):
    app, host = create_app(Settings(data_dir=tmp_path, database_url=None)), FastAPI()
    host.mount("/sm", app)
    with serving_in_thread(host) as url, httpx.Client(base_url=f"{url}/sm") as api:
        bench = Bench(browser.new_page(), api)
        bench.page.goto(f"{url}/sm/#generate?ruleset=starfarer&seed=k3x9")
        expect(bench.sheet_name).to_be_visible()
        bench.press("Check it")
        expect(bench.page.locator(".verdict").first).to_be_visible()
        bench.visit("Generate")
        assert bench.page.url.startswith(f"{url}/sm/#generate?")
        bench.page.close()
    assert bench.faults == []
