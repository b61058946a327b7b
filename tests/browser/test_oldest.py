"""The student's chapters, on the oldest versions that pyproject.toml allows and Colab's kernel."""

import sys
import tomllib
from pathlib import Path

import pytest
from model_answers import fill_in
from packaging.requirements import Requirement
from playwright.sync_api import expect
from tools import ROOT, run

from lectures_lib.course.chapters import chapters, exercises, read
from lectures_lib.exercises import SelfMarked
from lectures_lib.exercises.marking import key_for

PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
OLDEST = {
    requirement.name: bound.version
    for requirement in map(Requirement, PROJECT["dependencies"])
    for bound in requirement.specifier
    if bound.operator == ">="
}
COLAB = dict(
    line.split("==")
    for line in Path(__file__).with_name("colab.txt").read_text().splitlines()
    if not line.startswith("#")
)


@pytest.fixture(scope="module")
def scripts():
    """The commands of an environment with those versions, which is kept from run to run."""
    if sys.version_info >= (3, 14):
        pytest.skip("the oldest versions have no wheels for this Python")
    home = ROOT / "_build" / f"oldest-{sys.implementation.cache_tag}"
    scripts = home / ("Scripts" if sys.platform == "win32" else "bin")
    if not home.exists():
        run(ROOT, sys.executable, "-m", "venv", home)
    pins = [f"{name}=={version}" for name, version in (COLAB | OLDEST).items()]
    run(ROOT, scripts / "pip", "install", "--no-compile", "--only-binary=:all:", "-e", ".", *pins)
    return scripts


@pytest.fixture(scope="module")
def folder(scripts, tmp_path_factory):
    """The student's notebooks, with the model answers in them."""
    folder = tmp_path_factory.mktemp("oldest")
    run(folder, scripts / "lectures", "start", folder, "--no-lab")
    fill_in(folder)
    return folder


def marked(chapter):
    names = [exercise.id for exercise in exercises(read(chapter))]
    return [name for name in names if not isinstance(key_for(name), SelfMarked)]


def test_the_bounds_admit_what_colab_has():
    for requirement in map(Requirement, PROJECT["dependencies"]):
        if requirement.name in COLAB:
            assert COLAB[requirement.name] in requirement.specifier, requirement


@pytest.mark.parametrize("chapter", chapters(), ids=lambda path: path.name[:2])
def test_a_chapter_runs_without_a_warning_and_its_answers_are_correct(scripts, folder, chapter):
    run(folder, scripts / "jupyter-execute", chapter.name, "--output", "ran")
    outputs = [out for cell in read(folder / "ran.ipynb").cells for out in cell.get("outputs", [])]
    # An error in displaying a result does not fail its cell.
    assert [out.evalue for out in outputs if out.output_type == "error"] == []
    assert [out.text for out in outputs if "Warning" in out.get("text", "")] == []
    shown = [out.data.get("text/plain") for out in outputs if "data" in out]
    assert shown.count("Correct.") == len(marked(chapter))


def test_lectures_check_marks_a_chapter(scripts, folder):
    report = run(folder, scripts / "lectures", "check", chapters()[0].name)
    assert f"In all: {len(marked(chapters()[0]))} correct, 0 incorrect" in report


def test_a_slider_moves_its_explorer_in_jupyterlab(browser, server):
    page = browser.new_page()
    page.goto(f"{server['url']}lab/tree/{chapters()[0].name}?token={server['token']}")
    expect(page.locator("#jp-main-statusbar")).to_contain_text("| Idle")
    page.evaluate("window.jupyterapp.commands.execute('notebook:run-all-cells')")
    explorer = page.locator(".explorer:has([type=range])").first
    expect(explorer).to_be_visible()
    before = explorer.locator(".readout").inner_text()
    explorer.get_by_role("slider").first.press("Home")  # A jump, which only the kernel can answer.
    expect(explorer.locator(".readout")).not_to_have_text(before)
