"""Carrying what a student wrote in a copy into the book's new text."""

import ast
import re
from difflib import get_close_matches
from symtable import symtable
from typing import Any
from uuid import uuid4

from nbformat import NotebookNode
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook, new_raw_cell

from .record import SEAL, Copy, Issued

NOTE = (
    "> **From your old copy.** You changed the next cell, and the book has since changed it too. "
    "The book's version is the one in use; yours is here to read and to copy from."
)
NEEDED = "# From a cell that you changed in your old copy. Your other cells need it."
WORD = re.compile(r"\w+")

Cells = dict[int, list[NotebookNode]]


def upgraded(old: Copy, new: Copy) -> NotebookNode:
    """The new text, with the student's answers in their exercises and other cells in place."""
    places, traced, written = _places(old.issued, new.issued), old.traced(), old.written()
    # What stands in the place of each new cell, and what follows it.
    standing: Cells = {place: [cell] for place, cell in enumerate(new.cells)}
    after: Cells = {place: [] for place in range(-1, len(new.cells))}
    # A check that was moved stays where it was put, since what it needs may be there.
    astray = [old.issued[origin] for _, origin, at in traced if origin and origin != at]
    moved, last_code = {was.exercise for was in astray if was.role == "check"}, -1
    for each in traced:
        cell, origin, at = each
        spot = _place_after(at, old.issued, new.issued, places)
        if origin is None:
            if cell.cell_type == "code" and not old.issued[at].role:
                spot = last_code = max(spot, last_code)  # In order, even if a section has moved.
            after[spot].append(_carried(cell))
            continue
        was, place = old.issued[origin], places.get(origin)
        if origin != at and was.exercise in moved:
            after[spot].append(_carried(cell))
            if place is not None:
                standing[place] = []
        elif each not in written:
            continue
        elif place is not None and (was.role in ("answer", "check") or was == new.issued[place]):
            standing[place] = [_carried(cell, new.cells[place].id)]
        elif was.exercise:
            after[spot].append(_carried(cell))
        else:
            quoted = new_raw_cell(cell.source) if cell.cell_type == "code" else _carried(cell)
            after[_successor(cell, new, places, spot)] += [new_markdown_cell(NOTE), quoted]
            after[spot] += _still_needed(cell, old, new)
    for origin in sorted(places.keys() - {each.origin for each in traced}):
        if old.issued[origin].role == "answer":
            _replace_blank(places[origin], standing, after, old.issued[origin].exercise in moved)

    notebook = new_notebook()
    notebook.cells = [cell for place in after for cell in standing.get(place, []) + after[place]]
    metadata = old.notebook.metadata | new.notebook.metadata
    notebook.metadata = {key: metadata[key] for key in metadata if key not in (SEAL, "widgets")}
    return notebook


def _replace_blank(place: int, standing: Cells, after: Cells, moved: bool) -> None:
    """A blank that the student did away with must not come back and undo their answer."""
    names = _defined(standing[place][0])
    answers = [(spot, cell) for spot in after for cell in after[spot] if _defined(cell) & names]
    if answers or after[place - 1]:
        standing[place] = []
    if answers and answers[0][0] > place and not moved:  # It was cut, and pasted below its check.
        spot, answer = answers[0]
        after[spot].remove(answer)
        standing[place] = [answer]


def _places(old: list[Issued], new: list[Issued]) -> dict[int, int]:
    """Where each old cell is in the new text: by its role in an exercise, or else by its text."""

    def keys(cells: list[Issued]) -> list[tuple[Issued, int]]:
        names = [c if c.role in ("", "given") else c._replace(digest="") for c in cells]
        return [(name, names[:n].count(name)) for n, name in enumerate(names)]

    places = {key: place for place, key in enumerate(keys(new))}
    return {number: places[key] for number, key in enumerate(keys(old)) if key in places}


def _place_after(at: int, old: list[Issued], new: list[Issued], places: dict[int, int]) -> int:
    """The new cell to follow. If in doubt it is a late one, by which more names are defined."""
    if at < 0:
        return -1
    if old[at].role in ("prompt", "given"):
        later = [places[n] - 1 for n in places if n > at and old[n].role == "answer"]
    else:
        later = [places[n] - (n > at) for n in places if n >= at]
    return later[0] if later else len(new) - 1


def _carried(cell: NotebookNode, name: str = "") -> NotebookNode:
    """A student's cell, not yet run, and with a new id unless one is given."""
    unrun: dict[str, Any] = {"outputs": [], "execution_count": None} if "outputs" in cell else {}
    return NotebookNode(cell | unrun, id=name or uuid4().hex[:8])


def _successor(cell: NotebookNode, new: Copy, places: dict[int, int], otherwise: int) -> int:
    """Which of the book's new or changed cells is most like this one."""
    changed = set(range(len(new.cells))) - set(places.values())
    words = {tuple(WORD.findall(new.cells[place].source)): place for place in changed}
    likest = get_close_matches(WORD.findall(cell.source), words, n=1, cutoff=0.5)
    return words[tuple(likest[0])] if likest else otherwise


def _still_needed(cell: NotebookNode, old: Copy, new: Copy) -> list[NotebookNode]:
    """The statements of a cell that give the student's other cells names which the book lacks."""
    body = [each for each, issued in zip(new.cells, new.issued, strict=True) if not issued.role]
    books = {name for each in body for name in _defined(each)}
    others = [each.cell for each in old.written() if each.cell is not cell]
    needed = [each.source for each in others if each.cell_type == "code"]
    own: list[str] = []
    for statement, names in reversed(_statements(cell)):
        if names.intersection(WORD.findall("\n".join(needed + own))) - books:
            own.insert(0, statement)
    return [new_code_cell("\n".join([NEEDED, *own]))] if own else []


def _defined(cell: NotebookNode) -> set[str]:
    return {name for _, names in _statements(cell) for name in names}


def _statements(cell: NotebookNode) -> list[tuple[str, set[str]]]:
    """Each statement of a cell, with the names that it defines. IPython's commands are left out."""
    try:
        code = re.sub(r"(?m)^[%!].*", "", cell.source) if cell.cell_type == "code" else ""
        tables = {
            text: symtable(text, "cell", "exec") for text in map(ast.unparse, ast.parse(code).body)
        }
    except SyntaxError:
        return []
    return [
        (text, {name.get_name() for name in table.get_symbols() if name.is_local()})
        for text, table in tables.items()
    ]
