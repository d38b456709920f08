"""The pages, in a real browser."""

import shutil
from pathlib import Path

import pytest
from playwright.sync_api import sync_playwright

EXAMPLE = Path(__file__).parents[2] / "examples/coin.md"


@pytest.fixture(scope="module")
def browser():
    program = shutil.which("chromium") or shutil.which("chromium-browser")
    if not program:
        pytest.skip("Chromium is not installed")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=program)


@pytest.fixture
def visit(browser, chalkproof, tmp_path):
    """Opens what a command writes. An error in the console or any other request fails the test."""
    page, path, troubles = browser.new_page(), tmp_path / "page.html", []
    page.on("console", lambda message: troubles.append(message.text))
    page.on("pageerror", troubles.append)
    page.on("dialog", troubles.append)
    page.on(
        "request", lambda r: r.url.startswith((path.as_uri(), "data:")) or troubles.append(r.url)
    )

    def open_page(*arguments):
        assert chalkproof(*arguments, "--format", "html", "-o", path).status in (0, 1)
        page.goto(path.as_uri())
        return page

    yield open_page
    page.close()
    assert not troubles


def test_steps_come_one_at_a_time_and_the_slider_moves_the_belief(visit):
    page = visit("derive", "sunrise")
    steps = page.locator(".step:visible")
    for key, count in (("ArrowLeft", 1), ("ArrowRight", 2), ("Space", 3), ("ArrowLeft", 2)):
        page.keyboard.press(key)
        assert steps.count() == count
    page.emulate_media(media="print")
    assert steps.count() == page.locator(".step").count()
    page.emulate_media(media="screen")
    page.keyboard.press("End")
    curve = page.locator(".frame.current path").first
    before = curve.get_attribute("d")
    page.locator("input").first.press("ArrowRight")
    assert curve.get_attribute("d") != before
    page.set_viewport_size({"width": 360, "height": 700})
    assert page.evaluate("document.documentElement.scrollWidth") <= 360


def test_the_die_rolls_and_follows_its_slider(visit):
    page = visit("derive", "die")
    page.keyboard.press("End")
    rolls, mean = page.locator("[name=rolls]"), page.locator("[name=mean]")
    assert "4.500" in mean.inner_text()
    page.click("[name=once]")
    page.click("[name=hundred]")
    assert rolls.inner_text() == "101"
    assert 3.5 < float(mean.inner_text().split()[0]) < 5.5
    page.click("[name=reset]")
    assert rolls.inner_text() == "0"
    page.locator("figure:has(.die) input").press("ArrowLeft")
    assert "4.500" not in mean.inner_text()
    page.locator("[data-chances]").first.click()
    assert "3.500" in mean.inner_text()


def test_findings_are_typeset_with_refutations_first(visit):
    page = visit("check", EXAMPLE)
    assert page.locator(".badge").all_inner_texts()[:3] == ["refuted"] * 3
    assert page.locator(".link math").count() == page.locator(".finding").count()


@pytest.mark.parametrize("verb", ["derive", "worksheet"])
def test_an_authors_words_stay_text(visit, hostile, verb):
    page = visit(verb, hostile)
    assert "<script>alert(1)</script>" in page.inner_text("h1")
    assert page.locator("main script, main b").count() == 0


def test_markup_inside_a_formula_stays_text(visit, tmp_path):
    (tmp_path / "a.md").write_text(
        r"$x_{\text{<img src=x onerror=alert(1)>}} + 1 = 1 + \href{x}{y}$"
    )
    assert visit("check", tmp_path / "a.md").locator("img, [href]:not(link)").count() == 0


def test_a_blank_is_a_line_long_enough_to_write_on(visit, hostile):
    assert visit("worksheet", hostile).locator(".munder").bounding_box()["width"] > 100
