"""What real JupyterLab does to a copy, and which of it counts as an edit."""

import shutil
from pathlib import Path

import pytest
from playwright.sync_api import expect

from lectures_lib.course.chapters import read
from lectures_lib.course.folder import upgrade_copy
from lectures_lib.course.progress import report
from lectures_lib.course.record import read_copy

COIN = "02-bayes-theorem.ipynb"
EXECUTE = "async name => { await window.jupyterapp.commands.execute(name) }"


@pytest.mark.parametrize("release", ["first", "this"])
def test_only_typing_is_an_edit_and_an_upgrade_carries_it(browser, server, first, release):
    folder = Path(server["root_dir"])
    source = first / "my-notebooks" if release == "first" else folder
    path = shutil.copy(source / COIN, folder / f"{release}.ipynb")
    page = browser.new_page(viewport={"width": 1280, "height": 1000})
    page.set_default_timeout(90_000)
    page.goto(f"{server['url']}lab/tree/{path.name}?token={server['token']}&reset")
    expect(page.locator("#jp-main-statusbar")).to_contain_text("| Idle")

    def do(*commands):
        for command in commands:
            page.evaluate(EXECUTE, command)

    def type_over(blank, text):
        page.locator(".jp-CodeCell .cm-content", has_text=blank).click()
        page.keyboard.press("ControlOrMeta+A")
        page.keyboard.insert_text(text)

    do("notebook:run-all-cells", "notebook:run-cell-and-select-next", "notebook:show-all-cell-code")
    do("docmanager:save")
    saved = read(path).cells
    assert any(cell.get("outputs") for cell in saved) and not saved[-1].source
    assert not any(cell.metadata.get("jupyter", {}).get("source_hidden") for cell in saved)
    assert not read_copy(path).edited()

    type_over("outcome = ...", "mine = 'b'\noutcome = mine")
    page.keyboard.press("Home")
    do("notebook:split-cell-at-cursor")
    type_over("chance_infected = ...", "chance_infected = 0.5")
    do("notebook:merge-cell-below")
    type_over("three_tails = ...", "three_tails = (3 / 7) ** 3")
    do("notebook:cut-cell", "notebook:paste-cell-below", "docmanager:save")
    page.close()
    assert read_copy(path).edited()

    upgrade_copy(path)
    rows = report([path], timeout=300)
    said = {row.exercise: row.message for row in rows if row.status != "unattempted"}
    assert set(said) == {"2-two-tests", "2-who-can-be-persuaded", "2-three-tails"}
    assert not any("did not run" in message for message in said.values())
    assert "plugged in the posterior mean" in said["2-three-tails"]
