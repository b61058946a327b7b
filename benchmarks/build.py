"""Building the site: from nothing, and after an edit, against a serial Jupyter Book build."""

import shutil

import nbformat

from lectures_lib.course.chapters import read

from .books import OURS, STOCK, build, copy_ours, copy_stock
from .tables import AGAINST_LIMIT, AGAINST_PEER, against_limit, against_peer, table

# One of the quicker chapters to run, and the slowest.
EDITED = ["03", "15"]


def rebuild(chapter: str) -> float:
    """The time to build again once the chapter's code has changed."""
    [path] = OURS.glob(f"book/{chapter}-*.ipynb")
    notebook = read(path)
    next(cell for cell in notebook.cells if cell.cell_type == "code").source += "\nedited = True"
    nbformat.write(notebook, path)
    return build(OURS)


if __name__ == "__main__":
    for book in (OURS, STOCK):
        shutil.rmtree(book, ignore_errors=True)
    cold, serial = build(copy_ours()), build(copy_stock())
    table("Building the site", AGAINST_PEER)
    against_peer("From nothing", cold, "Serial, with still figures", serial, 2)
    for chapter in EDITED:
        against_peer(f"After editing chapter {chapter}", rebuild(chapter), "The same", serial, 5)
    table("Building the site, against its limit", AGAINST_LIMIT)
    against_limit("From nothing", cold, 180)
