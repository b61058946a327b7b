"""The student's folder: finding it, and keeping the copies in it up to date."""

import re
from itertools import count
from pathlib import Path
from typing import Literal

import nbformat

from .chapters import pages
from .files import write_whole
from .record import Copy, read_copy
from .student import student_copy
from .upgrade import upgraded

OLD = re.compile(r"\.old-\d+$")

Outcome = Literal["written", "refreshed", "current", "outdated", "unknown"]


def find_folder(usual: Path) -> Path:
    """The folder of copies that the command was run in, beside or below, or else the usual one."""
    for folder in [Path(), usual, *Path.cwd().parents]:
        if (
            folder.is_dir()
            and folder.resolve().name == usual.name
            or read_copy(folder / "index.ipynb")
        ):
            return folder
    return usual


def notebooks_in(folder: Path) -> list[Path]:
    """The notebooks in a folder, without hidden files or those that an upgrade kept."""
    return [path for path in sorted(folder.glob("[!.]*.ipynb")) if not OLD.search(path.stem)]


def write_copies(folder: Path) -> dict[Path, Outcome]:
    """Write each copy that is missing, or out of date and unedited; say how every copy stands."""
    folder.mkdir(parents=True, exist_ok=True)
    newest = {page.stem: Copy.of(student_copy(page)) for page in pages()}
    usual = {folder / f"{page}.ipynb": copy for page, copy in newest.items()}
    outcomes: dict[Path, Outcome] = {}
    for path in sorted({*usual, *notebooks_in(folder)}):
        if path in usual and not path.exists():
            outcomes[path] = "written"
            _write(path, usual[path].notebook)
        elif not (copy := read_copy(path)) or copy.page not in newest:
            if path in usual:
                outcomes[path] = "unknown"
        elif copy.issued == newest[copy.page].issued:
            outcomes[path] = "current"
        elif copy.edited():
            outcomes[path] = "outdated"
        else:
            outcomes[path] = "refreshed"
            _write(path, upgraded(copy, newest[copy.page]))
    return outcomes


def upgrade_copy(path: Path) -> Path:
    """Carry an edited copy into the new text, and return the file that keeps the old one whole."""
    text = path.read_bytes().decode()
    old = Copy.of(nbformat.reads(text, as_version=4))
    [page] = [page for page in pages() if page.stem == old.page]
    notebook = upgraded(old, Copy.of(student_copy(page)))
    # An upgrade that was interrupted may have kept this very text already.
    names = (path.with_suffix(f".old-{number}.ipynb") for number in count(1))
    kept = next(name for name in names if not name.exists() or name.read_bytes() == text.encode())
    write_whole(kept, text)
    _write(path, notebook)
    return kept


def _write(path: Path, notebook: nbformat.NotebookNode) -> None:
    write_whole(path, nbformat.writes(notebook) + "\n")
