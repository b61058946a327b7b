import os
import re
import shutil

import pytest
from filelock import FileLock
from playwright.sync_api import expect, sync_playwright
from tools import ROOT, VERSION_1, git, tool

from publishing.pdf import find_chromium

expect.set_options(timeout=90_000)


@pytest.fixture(scope="module")
def browser():
    chromium = find_chromium()
    if chromium is None:
        (pytest.fail if os.environ.get("CI") else pytest.skip)("no Chrome, Chromium or Edge")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium)


@pytest.fixture(scope="session")
def site(tmp_path_factory):
    """The whole site, built once for all the test processes, with warnings as errors."""
    shared = tmp_path_factory.getbasetemp()
    shared = shared.parent if os.environ.get("PYTEST_XDIST_WORKER") else shared
    with FileLock(shared / "site.lock"):
        if not (shared / "site.built").exists():
            built = tool(ROOT, "jupyter-book", "build", ".", "-qW")
            assert built.returncode == 0, built.stderr
            (shared / "site.built").touch()
    return ROOT / "_build/html"


@pytest.fixture(scope="session")
def first(tmp_path_factory):
    """The first release, with the copies that its own command writes."""
    root = tmp_path_factory.mktemp("first")
    git("archive", "--output", root / "first.zip", VERSION_1, "book", "lectures_lib")
    shutil.unpack_archive(root / "first.zip", root)
    tool(root, "lectures", "start", "--no-lab").check_returncode()
    assert b"lectures_seal" in (root / "my-notebooks/index.ipynb").read_bytes()
    return root


@pytest.fixture
def open_page(browser):
    """Opens a file; the test fails if the page errs or asks for anything that is not on disk."""
    faults, opened = [], []

    def open_page(path, width=1280, height=900, **options):
        page = browser.new_page(viewport={"width": width, "height": height}, **options)
        opened.append(page)
        page.set_default_timeout(90_000)
        page.on("pageerror", lambda error: faults.append(error))
        page.on("console", lambda note: note.type == "error" and faults.append(note.text))
        page.route(re.compile("^(?!file:)"), lambda to: (faults.append(to.request.url), to.abort()))
        page.goto(path.as_uri())
        return page

    yield open_page
    for page in opened:
        page.close()
    assert faults == []


@pytest.fixture
def visit(open_page, site):
    return lambda source, **options: open_page(site / "book" / f"{source.stem}.html", **options)
