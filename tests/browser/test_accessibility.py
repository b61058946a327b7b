import pytest
from axe_playwright_python.sync_playwright import Axe

from lectures_lib.course.chapters import pages

WCAG = {"runOnly": ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa"], "resultTypes": ["violations"]}
OPTIONS = WCAG | {"preload": 0}  # Preloading would fetch the stylesheets, which a file may not do.
UNFOLD = """() => {
    document.querySelectorAll("article details").forEach((details) => (details.open = true));
    for (const form of document.querySelectorAll("form.answer")) {
        form.querySelectorAll("input").forEach((input) => (input.checked = true));
        form.dispatchEvent(new Event("submit", { cancelable: true }));
    }
    // Unfolded code fades in, and would be judged while it is still pale.
    document.getAnimations().forEach((animation) => animation.finish());
}"""
SMALLEST_TEXT = """Math.min(...[...document.querySelectorAll(".picture text")].map((text) =>
    parseFloat(getComputedStyle(text).fontSize)
    * Math.hypot(text.getScreenCTM().a, text.getScreenCTM().b)))"""


@pytest.mark.parametrize(("scheme", "width"), [("light", 1280), ("dark", 375)])
@pytest.mark.parametrize("source", pages(), ids=lambda path: path.stem)
def test_no_page_breaks_wcag(visit, source, scheme, width):
    page = visit(source, width=width, color_scheme=scheme)
    assert page.locator("html").get_attribute("data-theme") == scheme
    page.evaluate(UNFOLD)
    found = Axe().run(page, options=OPTIONS).response["violations"]
    assert [(fault["id"], fault["nodes"][0]["html"][:150]) for fault in found] == []
    assert page.evaluate("document.documentElement.scrollWidth") <= width
    assert page.evaluate(SMALLEST_TEXT) >= 9
    for picture in page.locator(".picture > svg").all():
        assert len(picture.get_attribute("aria-label").split()) >= 8
    assert page.locator(".explorer").count() == page.locator(".readout[aria-live]").count()
