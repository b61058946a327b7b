"""What `check` and `hint` show in real JupyterLab."""

from pathlib import Path

import nbformat
from nbformat.v4 import new_code_cell, new_notebook
from playwright.sync_api import expect

from lectures_lib.course.chapters import KERNEL

TAXIS = 'def mean_fleet(seen, most):\n    {}\n\ncheck("2-counting-taxis", mean_fleet)'
CELLS = {
    "from lectures_lib.exercises import check, hint": [],
    'hint("2-two-tests")\ncheck("2-two-tests", ...)': ["Hint 1 of 2", "Not attempted."],
    'hint("2-two-tests")': ["Hint 2 of 2"],
    TAXIS.format("..."): ["Not attempted."],
    TAXIS.format("print(most / 2)"): ["print only shows a value"],
    TAXIS.format("first = seen[0]\n    return seen[1]"): ["at line 3, return seen[1]"],
    'check("1-interval-in-dollars", [17700, 11700])': ["wrong sign. The second number is right."],
    'check("2-when-did-they-stop")': ['check("2-when-did-they-stop", "done")'],
    'check("2-when-did-they-stop", "done")': ["A full answer"],
}


def test_each_cell_shows_its_feedback_once(browser, server):
    notebook = new_notebook(cells=[*map(new_code_cell, CELLS)], metadata={"kernelspec": KERNEL})
    nbformat.write(notebook, Path(server["root_dir"], "scratch.ipynb"))
    page = browser.new_page(viewport={"width": 1280, "height": 1400})
    page.goto(f"{server['url']}lab/tree/scratch.ipynb?token={server['token']}")
    expect(page.locator("#jp-main-statusbar")).to_contain_text("| Idle")
    page.evaluate("window.jupyterapp.commands.execute('notebook:run-all-cells')")
    expected = [text for texts in CELLS.values() for text in texts]
    expect(page.locator(".feedback")).to_contain_text(expected)
    expect(page.locator(".feedback")).to_have_count(len(expected))
    expect(page.locator(".jp-CodeCell").nth(2).locator(".jp-OutputArea-child")).to_have_count(1)
