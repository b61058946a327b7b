"""`lectures start`, and the student's copy in real JupyterLab."""

import urllib.error
import urllib.request

import pytest
from playwright.sync_api import expect


@pytest.fixture(scope="module")
def page(browser, server):
    page = browser.new_page(viewport={"width": 1280, "height": 1000})
    page.set_default_timeout(90_000)
    name = "01-from-causal-inference-to-decisions.ipynb"
    page.goto(f"{server['url']}lab/tree/{name}?token={server['token']}")
    expect(page.locator("#jp-main-statusbar")).to_contain_text("| Idle")
    page.evaluate("window.jupyterapp.commands.execute('notebook:run-all-cells')")
    expect(page.locator(".feedback")).to_have_count(9)
    return page


def test_the_server_is_on_loopback_and_needs_its_token(server):
    assert server["hostname"] == "127.0.0.1"
    direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
    with pytest.raises(urllib.error.HTTPError, match="403"):
        direct.open(f"{server['url']}api/contents")
    assert direct.open(f"{server['url']}api/contents?token={server['token']}").status == 200


def test_a_slider_repaints_its_own_explorer_and_no_other(page):
    explorers = page.locator(".explorer")
    expect(explorers).to_have_count(3)
    before = [explorer.inner_html() for explorer in explorers.all()]
    path = explorers.first.locator("[data-slot=d]").first.get_attribute("d")
    for _ in range(10):
        page.locator(".explorer [type=range]").first.press("ArrowLeft")
    # The chapter stores the readout for this setting, computed by a direct call.
    expect(explorers.first.locator(".readout")).to_contain_text("The difference in means is 12.7")
    assert explorers.first.locator("[data-slot=d]").first.get_attribute("d") != path
    assert [explorer.inner_html() for explorer in explorers.all()[1:]] == before[1:]


def test_an_arrow_key_moves_a_radio_button(page):
    box = page.locator(".explorer", has_text="Advantage is recorded")
    before = box.locator(".readout").inner_text()
    box.locator("[type=radio]").first.press("ArrowRight")
    expect(box.locator("[type=radio]").last).to_be_checked()
    expect(box.locator(".readout")).not_to_have_text(before)
    expect(box).to_be_visible()


def test_a_wrong_and_then_a_right_answer_get_their_feedback(page):
    feedback = page.locator(".feedback").nth(1)
    expect(feedback).to_contain_text("Not attempted.")
    for answer, verdict in [("9", "This is the variance"), ("9**0.5", "Correct.")]:
        page.locator(".jp-CodeCell .cm-content", has_text="tutoring_se =").click()
        page.keyboard.press("ControlOrMeta+A")
        page.keyboard.insert_text(f"tutoring_se = {answer}")
        page.keyboard.press("Shift+Enter")
        page.keyboard.press("Shift+Enter")
        expect(feedback).to_contain_text(verdict)


def test_maths_is_typeset_and_money_is_not(page):
    expect(page.locator(".jp-MarkdownOutput mjx-container").first).to_be_attached()
    money = page.locator(".jp-MarkdownOutput p", has_text="Each enrolment earns")
    expect(money).to_contain_text("earns $400. Putting new descriptions")
    assert money.locator("mjx-container").count() == 0
