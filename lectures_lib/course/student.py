"""The student's copies: every page as a notebook, with no outputs and no solutions."""

import hashlib
import json
import re
from pathlib import Path
from typing import Any, Literal

import nbformat
from nbformat import NotebookNode
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook

from .assertions import without_assertions
from .chapters import KERNEL, Exercise, pages, parts, read, tags
from .files import write_whole

SEAL = "lectures_seal"

# JupyterLab reads two escaped dollars as a formula unless each has an element of its own.
# The first group passes over code and real formulas.
DOLLARS = re.compile(r"(```.*?```|`[^`]*`|\$\$.*?\$\$|\$(?:\\.|[^$\\])+\$)|\\\$", re.S)
LONE_DOLLAR = r"<span>\$</span>"

Outcome = Literal["written", "refreshed", "current", "kept"]


def student_copy(page: Path) -> NotebookNode:
    """A page as the student receives it. Only the text of each cell is carried over."""
    if page.suffix == ".md":
        # JupyterLab would open a Markdown file in its editor, unrendered.
        source = new_notebook(cells=[new_markdown_cell(page.read_text(encoding="utf-8"))])
    else:
        source = read(page)
    cells = []
    for part in parts(source):
        cells += _exercise_cells(part) if isinstance(part, Exercise) else [bare(part)]
    cells = [cell for cell in cells if cell.source]
    for number, cell in enumerate(cells):
        cell.id = f"cell-{number}"
    notebook = new_notebook(cells=cells, metadata={"kernelspec": KERNEL})
    notebook.metadata[SEAL] = _digest(json.loads(nbformat.writes(notebook)))
    return notebook


def write_copies(folder: Path) -> dict[Path, Outcome]:
    """Write each copy that is missing or untouched; say what became of every file."""
    folder.mkdir(parents=True, exist_ok=True)
    outcomes: dict[Path, Outcome] = {}
    for page in pages():
        notebook, path = student_copy(page), folder / f"{page.stem}.ipynb"
        if not path.exists():
            outcomes[path] = "written"
        elif (seal := unbroken_seal(path)) is None:
            outcomes[path] = "kept"
        else:
            outcomes[path] = "current" if seal == notebook.metadata[SEAL] else "refreshed"
        if outcomes[path] in ("written", "refreshed"):
            write_whole(path, nbformat.writes(notebook) + "\n")
    return outcomes


def bare(cell: NotebookNode) -> NotebookNode:
    """A new cell with the same text, made to read well in JupyterLab."""
    if cell.cell_type == "markdown":
        text = re.sub(r"(\]\([\w-]+)\.md\b", r"\1.ipynb", cell.source)
        return new_markdown_cell(DOLLARS.sub(lambda found: found[1] or LONE_DOLLAR, text))
    folded = {"jupyter": {"source_hidden": True}} if "hide-input" in tags(cell) else {}
    return new_code_cell(without_assertions(cell.source), metadata=folded)


def _exercise_cells(exercise: Exercise) -> list[NotebookNode]:
    if exercise.answer:
        answer = new_code_cell(without_assertions(exercise.blank_answer()))
    else:
        answer = new_markdown_cell("*Double-click here, and write your answer.*")
    check = new_code_cell(f'# For a hint, run: hint("{exercise.id}")\n{exercise.check.source}')
    return [*map(bare, [exercise.prompt, *exercise.given]), answer, check]


def _digest(contents: dict[str, Any]) -> str:
    # JupyterLab rewrites these two as soon as a notebook is opened, with no help from the student.
    metadata = contents["metadata"] | {"kernelspec": None, "language_info": None}
    text = json.dumps(contents | {"metadata": metadata}, sort_keys=True)
    return hashlib.sha256(text.encode()).hexdigest()


def unbroken_seal(path: Path) -> str | None:
    """The digest that a copy was written with, if it still matches all else in the file.

    The seal travels inside the notebook, so there is no separate record to lose or to lag.
    """
    try:
        contents = json.loads(path.read_bytes())
        seal = contents["metadata"].pop(SEAL)
    except (OSError, ValueError, LookupError, TypeError, AttributeError):
        return None
    return seal if seal == _digest(contents) else None
