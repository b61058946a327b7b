"""Copies that the first release really wrote, and today's, carried into newer text."""

import sys
from io import StringIO
from pathlib import Path

import nbformat
import pytest
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook

from lectures_lib.course import folder, student
from lectures_lib.course.chapters import BOOK, exercises, read
from lectures_lib.course.cli import main
from lectures_lib.course.progress import notebooks_at, report
from lectures_lib.course.record import Copy
from lectures_lib.course.upgrade import NOTE, upgraded

COIN = "02-bayes-theorem.ipynb"


@pytest.fixture(autouse=True)
def corrected(revise):
    revise()


def only(monkeypatch, name):
    monkeypatch.setattr(folder, "pages", lambda: [BOOK / name])


def place(notebook, phrase):
    [found] = [n for n, cell in enumerate(notebook.cells) if phrase in cell.source]
    return found


def solved(first, name):
    notebook = read(first / "my-notebooks" / name)
    for exercise in exercises(read(first / "book" / name)):
        answer = notebook.cells[place(notebook, f'hint("{exercise.id}")') - 1]
        answer.source = exercise.full_answer() or f"My own words on {exercise.id}."
    return notebook


def upgrade(path):
    main(["start", str(path.parent), "--no-lab", "--upgrade"])
    nbformat.validate(notebook := read(path))
    assert "Revised." in notebook.cells[0].source
    return notebook


def assert_all_right(first, name, path):
    rows = report(notebooks_at([path.parent]), timeout=300)
    earned = {row.exercise: row.status for row in rows if row.status != "unattempted"}
    due = exercises(read(first / "book" / name))
    assert earned == {each.id: "correct" if each.name else "self-marked" for each in due}, rows
    assert len(rows) == len(exercises(read(BOOK / name)))


def test_first_copies_that_were_only_run_and_unfolded_are_refreshed(first, tmp_path):
    for path in (first / "my-notebooks").iterdir():
        notebook = read(path)
        for cell in notebook.cells:
            cell.metadata = {}
            cell.update({"execution_count": 1} if cell.cell_type == "code" else {})
        nbformat.write(notebook, tmp_path / path.name)
    outcomes = folder.write_copies(tmp_path)
    assert outcomes[tmp_path / COIN] == "refreshed"
    assert set(outcomes.values()) <= {"refreshed", "current", "written"}
    assert set(folder.write_copies(tmp_path).values()) == {"current"}


@pytest.mark.parametrize("chapter", range(1, 17))
def test_a_solved_first_copy_is_all_correct_after_an_upgrade(first, tmp_path, monkeypatch, chapter):
    [name] = [path.name for path in first.glob(f"book/{chapter:02}-*.ipynb")]
    only(monkeypatch, name)
    nbformat.write(solved(first, name), tmp_path / name)
    assert len(upgrade(tmp_path / name).cells) == len(student.student_copy(BOOK / name).cells)
    assert_all_right(first, name, tmp_path / name)


@pytest.mark.parametrize("ids", [True, False])
def test_an_untidy_renamed_copy_loses_nothing(first, tmp_path, monkeypatch, capsys, ids):
    only(monkeypatch, COIN)
    notebook, path = solved(first, COIN), tmp_path / "my θ.ipynb"
    cells, at = notebook.cells, lambda phrase: place(notebook, phrase)
    cells[at("import numpy")].source += "\nfrom fractions import Fraction"
    cells[0].source += " My margin note."
    split = ["mine = Fraction(863, 1000)", cells[at('hint("2-fair-or') - 1].source + "\nmine"]
    cells[at('hint("2-fair-or') - 1 : at('hint("2-fair-or')] = map(new_code_cell, split)
    del cells[at('hint("2-who-can')]
    merged = at('hint("2-two-tests') - 1
    cells[merged : merged + 2] = [
        new_code_cell(f"{cells[merged].source}\n{cells[merged + 1].source}")
    ]
    cells.insert(at('hint("2-three-tails'), cells.pop(at('hint("2-height') - 1))
    cells.append(new_code_cell(cells[at('hint("2-three-tails')].source))
    picture = {"a.png": {"image/png": "AAAA"}}
    cells.insert(3, new_markdown_cell("![Mine](attachment:a.png)", attachments=picture))
    if not ids:  # As Colab saves it.
        notebook.nbformat_minor = 0
        for cell in cells:
            del cell["id"]
    before = nbformat.writes(notebook).replace("\n", "\r\n").encode()
    path.write_bytes(before)

    main(["start", str(tmp_path), "--no-lab"])
    assert f"start {tmp_path} --upgrade" in capsys.readouterr().out
    assert path.read_bytes() == before
    after = upgrade(path).cells
    assert (tmp_path / "my θ.old-1.ipynb").read_bytes() == before
    issued = {cell.source for cell in read(first / "my-notebooks" / COIN).cells}
    assert {cell.source for cell in cells} - issued <= {cell.source for cell in after}
    assert picture in [cell.get("attachments") for cell in after]
    assert_all_right(first, COIN, path)


def test_a_second_upgrade_keeps_both_old_files_and_adds_nothing(first, tmp_path, monkeypatch):
    only(monkeypatch, COIN)
    notebook, path = solved(first, COIN), tmp_path / COIN
    notebook.cells[0].source += " My margin note."
    nbformat.write(notebook, path)
    texts, once = [path.read_bytes()], upgrade(path)
    texts.append(path.read_bytes())
    assert upgrade(path) == once and len(list(tmp_path.iterdir())) == 2
    monkeypatch.setattr(student, "read", read)
    main(["start", str(tmp_path), "--no-lab", "--upgrade"])
    assert [file.read_bytes() for file in sorted(tmp_path.glob("*.old-*"))] == texts
    twice = [cell.source for cell in read(path).cells]
    assert sorted(twice) == sorted(cell.source.removesuffix(" Revised.") for cell in once.cells)


@pytest.mark.parametrize("step", range(4))
def test_an_upgrade_can_be_interrupted_at_each_write(first, tmp_path, monkeypatch, step):
    only(monkeypatch, COIN)
    nbformat.write(solved(first, COIN), path := tmp_path / COIN)
    before, steps = path.read_bytes(), iter(range(4))

    def interrupted(real):
        def call(file, *arguments, **options):
            if next(steps) == step:
                file.write_bytes(b'{"cells": [')
                raise KeyboardInterrupt
            return real(file, *arguments, **options)

        return call

    with monkeypatch.context() as patch, pytest.raises(SystemExit, match="interrupted"):
        patch.setattr(Path, "write_text", interrupted(Path.write_text))
        patch.setattr(Path, "replace", interrupted(Path.replace))
        upgrade(path)
    assert path.read_bytes() == before
    assert "My own words" in str(upgrade(path))
    assert {f.read_bytes() for f in tmp_path.iterdir() if f != path} == {before}
    assert len(list(tmp_path.iterdir())) == 2


@pytest.mark.parametrize(
    ("terminal", "reply", "files"), [(True, "y", 2), (True, "", 1), (False, "y", 1)]
)
def test_only_a_terminal_is_asked(first, tmp_path, monkeypatch, terminal, reply, files):
    only(monkeypatch, COIN)
    nbformat.write(solved(first, COIN), tmp_path / COIN)
    monkeypatch.setattr("jupyterlab.labapp.LabApp.launch_instance", lambda _: None)
    monkeypatch.setattr("sys.stdin", StringIO(f"{reply}\n"))
    monkeypatch.setattr("sys.stdout", StringIO())
    sys.stdin.isatty = sys.stdout.isatty = lambda: terminal
    main(["start", str(tmp_path)])
    assert len(list(tmp_path.iterdir())) == files


def test_a_truncated_copy_is_left_alone(first, tmp_path, monkeypatch, capsys):
    only(monkeypatch, COIN)
    (tmp_path / COIN).write_bytes(cut := (first / "my-notebooks" / COIN).read_bytes()[:9000])
    main(["start", str(tmp_path), "--no-lab", "--upgrade"])
    assert [path.read_bytes() for path in tmp_path.iterdir()] == [cut]
    assert "damaged" in capsys.readouterr().out


def edition(tmp_path, text):
    """A copy of a page in which "Qa" stands for exercise a, and any other word for a cell."""
    cells = []
    for word in text.split():
        if word.startswith("Q"):
            answer = "### BEGIN SOLUTION\n1\n### END SOLUTION"
            cells.append(new_markdown_cell(word, metadata={"tags": ["exercise"]}))
            cells += map(new_code_cell, [answer, f'check("1-{word[1]}", {word[1]})'])
        else:
            cells.append(new_code_cell(word))
    nbformat.write(new_notebook(cells=cells), tmp_path / "page.ipynb")
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(student, "read", read)
        return student.student_copy(tmp_path / "page.ipynb")


@pytest.mark.parametrize(
    ("book", "mine", "newer", "result"),
    [
        # A number is an issued cell; with a colon, it has been edited. The rest were added.
        ("x=1 y=1", "0:x=5 1", "x=1 y=2", "x=5 y=2"),
        ("x=1 y=1", "0:x=5 1", "x=2 y=1", "x=2 note raw:x=5 y=1"),
        ("x=1 y", "0:x=5;k=2;j=k;i=0 1 j+x", "x=2 y", "x=2 note raw:x=5;k=2;j=k;i=0 k=2|j=k y j+x"),
        ("x=f(1) y", "0:x=f(5) 1", "w x=f(n) z y", "w x=f(n) note raw:x=f(5) z y"),
        ("x=1 y", "0:x=( 1", "x=2 y", "x=2 note raw:x=( y"),
        ("x y x", "0 1 2:mine", "w x y x", "w x y mine"),
        ("x y", "top 0 m=1 1 m+1", "y x", "top y x m=1 m+1"),
        ("x y", "1", "x y z", "x y z"),
        ("Qa Qb", "0 1:a=1 2 3 4 5", "Qb Qa2", "Qb b=... check Qa2 a=1 check"),
        ("Qa", "0 1 a=1 2", "x Qa", "x Qa a=... a=1 check"),
        ("Qa Qb", "0 2 3 4 a=1 5", "Qa Qb x", "Qa a=1 check Qb b=... check x"),
        ("Qa", "0 2", "x Qa", "x Qa a=... check"),
        ("x Qa", "a=1 0 1 3", "x y Qa", "a=1 x y Qa check"),
        ("Qa x", "0 1:a=1 2 3", "x", "a=1 x"),
        ("Qa Qb", "0 3 4:b=1 5 1:a=b 2", "Qa Qb x", "Qa Qb b=1 check a=b check x"),
    ],
)
def test_where_each_cell_goes(tmp_path, book, mine, newer, result):
    copy = edition(tmp_path, book)
    issued, copy.cells = copy.cells, []
    for word in mine.split():
        number, _, edit = word.partition(":")
        copy.cells.append(issued[int(number)] if number.isdigit() else new_code_cell(word))
        copy.cells[-1].source = edit or copy.cells[-1].source

    def short(cell):
        text = "check" if "check(" in cell.source else cell.source.replace(NOTE, "note")
        lines = [line.replace(" ", "") for line in text.split("\n") if line[0] != "#"]
        return "raw:" * (cell.cell_type == "raw") + "|".join(lines)

    cells = upgraded(Copy.of(copy), Copy.of(edition(tmp_path, newer))).cells
    assert " ".join(map(short, cells)) == result
