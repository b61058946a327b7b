import re

import pytest
from playwright.sync_api import expect
from pypdf import PdfReader
from tools import small_project, tool

from lectures_lib.course.chapters import chapters, read
from publishing import slides
from publishing.running import run_for_site

OVERFLOWING = """[...document.querySelectorAll(".slide")].flatMap((slide, n) => {
    location.hash = n + 1;
    showSlide();
    const box = slide.lastElementChild;
    return box.scrollHeight > box.clientHeight || box.scrollWidth > box.clientWidth ? [n + 1] : [];
})"""


@pytest.mark.parametrize("source", chapters(), ids=lambda path: path.stem)
def test_a_deck_works_offline_and_every_slide_fits(open_page, site, tmp_path, source):
    [ran] = run_for_site([source], site.parent / "run")
    (tmp_path / "deck.html").write_text(slides.deck(read(ran)), encoding="utf-8")
    page = open_page(tmp_path / "deck.html", height=720)
    explorers = sum("draw.Explorer(" in cell.source for cell in read(source).cells)
    assert page.locator(".explorer").count() == explorers
    slider = page.locator(".slide:not([hidden]) [type=range]").first
    for _ in range(page.locator(".slide").count()):
        if slider.is_visible():
            break
        page.keyboard.press("ArrowRight")
        page.evaluate("showSlide()")
    expect(slider).to_be_enabled()
    pictures = set()
    for key in ("Home", "End"):
        slider.press(key)
        pictures.add(page.locator(".slide:not([hidden]) .picture").inner_html())
    assert len(pictures) == 2
    assert page.evaluate(OVERFLOWING) == []


def test_the_pdf_has_contents_that_point_at_its_numbered_pages(browser, tmp_path):
    files = ["03-conjugacy.ipynb", "04-credible-intervals.ipynb"]
    project = small_project(tmp_path, "data.md", *files)
    entries = "".join(f"- file: book/{file}\n" for file in files)
    (project / "_toc.yml").write_text(f"format: jb-book\nroot: book/data\nchapters:\n{entries}")
    config = project / "_config.yml"
    # These three pages link to others that the small book does not have.
    config.write_text(config.read_text() + "    suppress_warnings: [myst.xref_missing]\n")
    exported = tool(project, "lectures", "export", "pdf")
    assert exported.returncode == 0, exported.stderr
    reader = PdfReader(project / "_build/book.pdf")
    pages = [" ".join(page.extract_text().split()) for page in reader.pages]
    for title in ("The data", "Conjugacy", "Credible intervals and the whole"):
        number = int(re.search(rf"{title}\D*(\d+)", pages[1])[1])
        assert title in pages[number - 1][:80]
        assert re.search(rf"^{number}\b|\b{number}$", pages[number - 1])
    text = " ".join(pages)
    assert "Beta(4, 16) and 6 of 10" in text and "Worked solution" in text
    assert not re.search(r"\\(theta|frac)|Show the code", text)
    links = [note.get_object() for page in reader.pages for note in page.get("/Annots", [])]
    assert links and "file:" not in str(links)
