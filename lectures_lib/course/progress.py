"""``lectures check``: running a student's notebooks, and reporting on every exercise."""

import csv
import json
import logging
import os
import re
import subprocess
from collections import Counter, defaultdict
from collections.abc import Sequence
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, NamedTuple

from nbclient import NotebookClient
from nbclient.exceptions import CellTimeoutError, DeadKernelError
from nbformat import NotebookNode
from nbformat.v4 import new_code_cell, new_notebook
from tqdm import tqdm

from ..exercises.marking import RESULTS_FILE, check
from .chapters import Exercise, chapters, exercises, read
from .folder import notebooks_in
from .kernel import CLIENT_SETTINGS
from .record import read_copy

SILENT = logging.Logger(__name__, logging.CRITICAL)
STATUSES = ["correct", "incorrect", "unattempted", "self-marked"]
FURTHEST_FIRST = ["correct", "self-marked", "incorrect", "unattempted"]
CALL = re.compile(r"""^[^#\n]*\bcheck\(\s*["'](\d+-[\w-]+)["']""", re.M)

# Runs first, with no time limit, so that loading the library is not charged to a student's cell.
WARM_UP = "import lectures_lib.exercises, lectures_lib.figures.widget"


class Row(NamedTuple):
    """The state of one exercise, or of a notebook that cannot be read."""

    notebook: str
    exercise: str
    status: str
    message: str


def notebooks_at(paths: Sequence[Path]) -> list[Path]:
    """The notebooks named, and those directly inside the folders named."""
    found = []
    for path in paths:
        inside = notebooks_in(path) if path.is_dir() else [path] * path.exists()
        if not inside:
            raise ValueError(f"there is no notebook at {path}; `lectures start` writes them")
        found += inside
    return list({path.resolve(): path for path in found}.values())


def report(paths: Sequence[Path], timeout: int) -> list[Row]:
    """Print each chapter's rows and total as soon as it has run, and return all the rows.

    An exercise counts once in a folder, from the notebook in which it has got furthest.
    """
    book = {chapter.stem: exercises(read(chapter)) for chapter in chapters()}
    rows, expected, groups = [], {}, defaultdict(list)
    for path in paths:
        try:
            code = _code(read(path))
        except Exception as error:
            reason = f"This file is not a whole notebook ({type(error).__name__})."
            rows += _shown(path, [Row(str(path), "", "unreadable", reason)])
            continue
        page = copy.page if (copy := read_copy(path)) else path.stem
        called = CALL.findall("\n".join(code))
        held = {name: [e for e in book[name] if name == page or e.id in called] for name in book}
        expected[path] = [each for name in held for each in held[name]]
        for name in filter(held.get, held):
            untouched = bool(copy and not copy.edited())
            groups[path.resolve().parent, name].append((name != page, untouched, path))

    checked = cache(lambda path: check_notebook(path, expected[path], timeout))
    for folder, name in tqdm(sorted(groups), unit="chapter", leave=False, disable=None):
        notebooks = [path for *_, path in sorted(groups[folder, name])]  # The student's own first.
        found = [row for path in notebooks for row in checked(path)]
        found.sort(key=lambda row: FURTHEST_FIRST.index(row.status))
        best = {row.exercise: row for row in reversed(found)}
        rows += _shown(notebooks[0], [best[each.id] for each in book[name] if each.id in best])
    print(f"In all: {_total(rows)}")
    return rows


def write_csv(rows: Sequence[Row], path: Path) -> None:
    """Write the rows so that a spreadsheet shows every cell as text, and runs none as a formula."""
    with path.open("w", newline="", encoding="utf-8-sig", errors="backslashreplace") as file:
        table = csv.writer(file)
        table.writerow(Row._fields)
        table.writerows([re.sub(r"^(?=\s*[-+=@])", "'", cell) for cell in row] for row in rows)


def check_notebook(path: Path, expected: list[Exercise], timeout: int) -> list[Row]:
    """A row for each of the exercises, as it stands in this notebook."""
    copy = read_copy(path)
    if copy and not copy.edited():  # Nothing has been attempted, so nothing need run.
        results = {each.id: _said(each.id, ...) for each in expected}
    else:
        results = _results(path, _code(read(path)), expected, timeout)
    answered = copy.answered() if copy else set()
    results |= {e.id: _said(e.id, "done") for e in expected if not e.name and e.id in answered}
    return [Row(str(path), each.id, *results[each.id]) for each in expected]


def _code(notebook: NotebookNode) -> list[str]:
    return [cell.source for cell in notebook.cells if cell.cell_type == "code"]


def _said(exercise: str, answer: Any) -> tuple[str, str]:
    feedback = check(exercise, answer)
    return feedback.status, feedback.message


def _results(
    path: Path, code: list[str], expected: list[Exercise], timeout: int
) -> dict[str, tuple[str, str]]:
    """The last feedback on each exercise, or else the error that kept its check from running."""
    places = {name: place for place, cell in enumerate(code) for name in CALL.findall(cell)}
    for exercise in expected:
        if exercise.id not in places:  # Its check was deleted, but its answer may be there.
            places[exercise.id] = len(code)
            code = [*code, f"check({exercise.id!r}, globals().get({exercise.name!r}, ...))"]
    recorded, errors = _run(code, path.parent, timeout)
    for exercise in expected:
        # A check fails with a NameError when the real fault is in the answer just above it.
        place = places[exercise.id]
        error = errors.get(place - 1) or errors.get(place, "its check was never called")
        recorded.setdefault(exercise.id, ("incorrect", f"The code did not run: {error}"))
    return recorded


class _Client(NotebookClient):
    """Keeps errors only, so that a loop that prints for ever cannot fill the memory."""

    def process_message(self, msg: dict[str, Any], cell: NotebookNode, cell_index: int) -> Any:
        if msg["msg_type"] in ("error", "status"):
            return super().process_message(msg, cell, cell_index)
        return None


def _run(
    code: list[str], folder: Path, timeout: int
) -> tuple[dict[str, tuple[str, str]], dict[int, str]]:
    """Run the cells. One that hangs or kills its kernel is left out of a fresh attempt."""
    fatal: dict[int, str] = {}
    while True:
        errors, left_out = dict(fatal), len(fatal)
        with TemporaryDirectory() as scratch:
            log = Path(scratch, "results")
            log.touch()
            cells = [new_code_cell(source) for source in [*code, WARM_UP]]
            client = _Client(new_notebook(cells=cells), log=SILENT, **CLIENT_SETTINGS)
            quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
            settings = {RESULTS_FILE: str(log), "TQDM_DISABLE": "1"}
            with client.setup_kernel(cwd=folder, env=os.environ | settings, **quiet):
                client.execute_cell(cells[-1], len(code))
                client.timeout, client.allow_errors = timeout, True
                for place in sorted(set(range(len(code))) - set(fatal)):
                    try:
                        for error in client.execute_cell(cells[place], place).outputs:
                            errors[place] = f"{error.ename}: {error.evalue}"[:300]
                    except CellTimeoutError:
                        fatal[place] = f"a cell took more than {timeout} s"
                        break
                    except DeadKernelError:
                        fatal[place] = "a cell stopped Python altogether"
                        break
            if len(fatal) == left_out:
                lines = map(json.loads, log.read_text().splitlines())
                return {name: (status, message) for name, status, message in lines}, errors


def _shown(path: Path, rows: list[Row]) -> list[Row]:
    """Print the rows under a notebook's name, and say which of them come from another."""
    lines = [str(path)]
    for row in rows:
        source = "" if row.notebook == str(path) else f"(in {Path(row.notebook).name}) "
        lines.append(f"  {row.status:12} {row.exercise:32} {source}{_brief(row)}".rstrip())
    tqdm.write("\n".join([*lines, f"  Total: {_total(rows)}", ""]))
    return rows


def _brief(row: Row) -> str:
    """The feedback on a fault, on one line, with nothing in it that a terminal would obey."""
    message = row.message if row.status in ("incorrect", "unreadable") else ""
    return "".join(letter if letter.isprintable() else " " for letter in message)


def _total(rows: Sequence[Row]) -> str:
    counts = Counter(row.status for row in rows)
    names = STATUSES + ["unreadable"] * ("unreadable" in counts)
    return ", ".join(f"{counts[status]} {status}" for status in names)
