"""The student's copies: every page as a notebook, with no outputs and no solutions."""

import re
from pathlib import Path

from nbformat import NotebookNode
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook

from .assertions import without_assertions
from .chapters import KERNEL, Exercise, parts, read, tags
from .record import RECORD, digest

# JupyterLab reads two escaped dollars as a formula unless each has an element of its own.
# The first group passes over code and real formulas.
DOLLARS = re.compile(r"(```.*?```|`[^`]*`|\$\$.*?\$\$|\$(?:\\.|[^$\\])+\$)|\\\$", re.S)
LONE_DOLLAR = r"<span>\$</span>"


def student_copy(page: Path) -> NotebookNode:
    """A page as the student receives it. Only the text of each cell is carried over."""
    if page.suffix == ".md":
        # JupyterLab would open a Markdown file in its editor, unrendered.
        source = new_notebook(cells=[new_markdown_cell(page.read_text(encoding="utf-8"))])
    else:
        source = read(page)
    cells: list[NotebookNode] = []
    record = []
    for part in parts(source):
        for cell, *place in (
            _exercise_cells(part) if isinstance(part, Exercise) else [(bare(part),)]
        ):
            if cell.source.strip():
                cell.id = f"cell-{len(cells)}"
                cells.append(cell)
                record.append(":".join([digest(cell), *place]))
    metadata = {"kernelspec": KERNEL, RECORD: {"page": page.stem, "cells": " ".join(record)}}
    return new_notebook(cells=cells, metadata=metadata)


def bare(cell: NotebookNode) -> NotebookNode:
    """A new cell with the same text, made to read well in JupyterLab."""
    if cell.cell_type == "markdown":
        text = re.sub(r"(\]\([\w-]+)\.md\b", r"\1.ipynb", cell.source)
        return new_markdown_cell(DOLLARS.sub(lambda found: found[1] or LONE_DOLLAR, text))
    folded = {"jupyter": {"source_hidden": True}} if "hide-input" in tags(cell) else {}
    return new_code_cell(without_assertions(cell.source), metadata=folded)


def _exercise_cells(exercise: Exercise) -> list[tuple[NotebookNode, str, str]]:
    """Each cell, with its role and the exercise's id."""
    if exercise.answer:
        answer = new_code_cell(without_assertions(exercise.blank_answer()))
    else:
        answer = new_markdown_cell("*Double-click here, and write your answer.*")
    check = new_code_cell(f'# For a hint, run: hint("{exercise.id}")\n{exercise.check.source}')
    given = [(bare(cell), "given") for cell in exercise.given]
    cells = [(bare(exercise.prompt), "prompt"), *given, (answer, "answer"), (check, "check")]
    return [(cell, role, exercise.id) for cell, role in cells]
