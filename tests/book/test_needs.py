"""Each exercise runs alone with the code that its `needs` call for, and needs nothing less."""

import re

import pytest
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook

from lectures_lib.course.chapters import chapters, exercises, read
from lectures_lib.exercises.marking import key_for
from publishing.needs import body_statements, names_quoted, names_read, needed_code

every_chapter = pytest.mark.parametrize("path", chapters(), ids=lambda path: path.stem)


def steady(text):
    """The text without the results that differ between processors."""
    return re.sub(r"≈\S+", "≈", text)


@every_chapter
def test_the_record_is_neither_short_nor_padded(path):
    chapter = read(path)
    defined = {name for s in body_statements(chapter) if not s.is_import for name in s.binds}
    for exercise in exercises(chapter):
        used, offered = names_read(exercise) & defined, names_quoted(exercise) & defined
        assert used <= set(key_for(exercise.id).needs) <= used | offered, exercise.id


@every_chapter
def test_each_exercise_runs_alone_and_prints_what_it_does_in_its_chapter(path, capsys):
    chapter = read(path)
    for exercise in exercises(chapter):
        names = {}
        exec(needed_code(chapter, exercise), names)
        assert capsys.readouterr().out == "", exercise.id
        assert set(key_for(exercise.id).needs) <= set(names)
        cells = [c for c in [*exercise.given, exercise.answer] if c and c.cell_type == "code"]
        exec("\n".join(cell.source for cell in cells), names)
        stored = [o.text for cell in cells for o in cell.outputs if o.get("name") == "stdout"]
        assert steady(capsys.readouterr().out) == steady("".join(stored)), exercise.id
        verdict = eval(exercise.check.source, names)
        assert verdict.status == ("correct" if exercise.name else "unattempted"), exercise.id


def test_only_what_leads_to_a_needed_name_is_kept():
    # The key of this exercise needs `bayes`. A line that starts with a minus sign must be dropped.
    lines = """\
        import numpy as np
        -import pandas as pd
        from lectures_lib.exercises import check
        -rng = np.random.default_rng(0)
        -forgotten = rng.normal()
        rng = np.random.default_rng(1)
        def draw(): return rng.normal()
        unused = [draw() for _ in range(3)]
        -print(unused)
        -scale = 1
        noise = [draw()]
        noise.append(1)
        noise[0] += 2
        def bayes(prior): return scale * prior + noise[0]
        scale = 2
        -later = draw()"""
    lines = [line.strip() for line in lines.splitlines()]
    cells = [
        new_code_cell("\n".join(line.removeprefix("-") for line in lines)),
        new_markdown_cell("A prompt.", metadata={"tags": ["exercise"]}),
        new_code_cell('check("2-two-tests")'),
    ]
    chapter = new_notebook(cells=cells)
    code = needed_code(chapter, *exercises(chapter))
    assert code.splitlines() == [line for line in lines if not line.startswith("-")]
