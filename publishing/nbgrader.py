"""``lectures export nbgrader``: a course folder with an assignment for each chapter."""

import re
from pathlib import Path

import nbformat
from nbformat import NotebookNode
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook

from lectures_lib.course.assertions import without_assertions
from lectures_lib.course.chapters import KERNEL, Exercise, chapters, parts, read
from lectures_lib.course.student import bare

POINTS = {"Easy": 1, "Medium": 2, "Hard": 3}
CONFIG = """\
c = get_config()
c.CourseDirectory.course_id = "bayes"
# nbgrader's own stub raises an error, which would stop a student's Run All at the first exercise.
c.ClearSolutions.code_stub = {"python": "...  # Your code here"}
"""


def export(output: Path) -> Path:
    """Write the course folder. It is refused if it exists, since it may hold marks and edits."""
    course = output / "nbgrader"
    if course.exists():
        raise ValueError(f"{course} exists already; move it, or choose another --output")
    for chapter in chapters():
        folder = course / "source" / f"chapter{chapter.name[:2]}"
        folder.mkdir(parents=True)
        nbformat.write(assignment(read(chapter)), folder / chapter.name)
    (course / "nbgrader_config.py").write_text(CONFIG, encoding="utf-8")
    return course


def assignment(chapter: NotebookNode) -> NotebookNode:
    """The chapter, with its answers and checks marked up for nbgrader."""
    cells = []
    for part in parts(chapter):
        cells += _exercise_cells(part) if isinstance(part, Exercise) else [_unlinked(part)]
    return new_notebook(
        cells=[cell for cell in cells if cell.source], metadata={"kernelspec": KERNEL}
    )


def _unlinked(cell: NotebookNode) -> NotebookNode:
    """An assignment stands alone, so links to the book's other pages become plain text."""
    cell = bare(cell)
    if cell.cell_type == "markdown":
        cell.source = re.sub(r"\[([^]]+)\]\([\w-]+\.ipynb[^)]*\)", r"\1", cell.source)
    return cell


def _exercise_cells(exercise: Exercise) -> list[NotebookNode]:
    points = next(n for level, n in POINTS.items() if f"*{level}.*" in exercise.prompt.source)
    cells = [*map(_unlinked, [exercise.prompt, *exercise.given])]
    if exercise.answer:
        # The name is set first, so that a blank answer is unattempted and not an error.
        unset = exercise.name and exercise.answer.source.startswith("### BEGIN")
        code = without_assertions(exercise.answer.source)
        answer = new_code_cell(f"{exercise.name} = ...\n" * bool(unset) + code)
        cells.append(_marked(answer, f"{exercise.id}-answer", solution=True))
    if exercise.name:
        test = f"feedback = {exercise.check.source}\nassert feedback, feedback\nfeedback"
        return [*cells, _marked(new_code_cell(test), exercise.id, points=points)]
    worked = "\n\n".join(c.source for c in exercise.solution if c.cell_type == "markdown")
    essay = _marked(new_markdown_cell(worked), exercise.id, solution=True, points=points)
    return [*cells, essay, new_code_cell(exercise.check.source)]


def _marked(cell: NotebookNode, name: str, solution: bool = False, points: int = 0) -> NotebookNode:
    cell.metadata["nbgrader"] = {
        "schema_version": 3,
        "grade_id": name,
        "solution": solution,
        "locked": not solution,
        "grade": points > 0,
        "task": False,
        **({"points": points} if points else {}),
    }
    return cell
