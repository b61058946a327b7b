import csv
import json
import os

import nbformat
import psutil
import pytest
from nbformat.v4 import new_code_cell, new_notebook
from tools import tool

from lectures_lib.course import kernel
from lectures_lib.course.chapters import BOOK, exercises, read
from lectures_lib.course.cli import main
from lectures_lib.course.student import student_copy

COIN, SHAPES = "02-bayes-theorem.ipynb", "03-conjugacy.ipynb"


def attempted(name, path, edits):
    """A student's copy in which each cell that holds a phrase is replaced by the cells given."""
    notebook = student_copy(BOOK / name)
    # Leaving out the body of the chapter keeps the test quick.
    start = next(n for n, cell in enumerate(notebook.cells) if cell.source.startswith("## Exerc"))
    notebook.cells[:start] = [new_code_cell("from lectures_lib.exercises import check")]
    for phrase, sources in edits.items():
        [place] = [n for n, cell in enumerate(notebook.cells) if phrase in cell.source]
        notebook.cells[place : place + 1] = map(new_code_cell, sources)
    nbformat.write(notebook, path)


def checked(folder, *options):
    main(["check", str(folder), "--csv", str(folder / "marks.csv"), *options])
    return table(folder)


def table(folder):
    with (folder / "marks.csv").open(encoding="utf-8-sig", newline="") as file:
        return {row["exercise"]: row for row in csv.DictReader(file)}


def test_an_untidy_folder_is_reported_whole_and_left_as_it_was(tmp_path, capsys):
    attempted(
        COIN,
        tmp_path / "renamed by me.ipynb",
        {
            "meaning = ...": ["while True:\n    try: print('x' * 999)\n    except: pass"],
            "chance_infected = ...": ["chance_infected = (0.041"],
            "outcome = ...": ["outcome = 'b'"],
            'check("2-who-can': [],
            "three_tails = ...": ["import os; os._exit(1)", "three_tails = (3 / 7) ** 3"],
            'check("2-fair-or': [
                'check("2-fair-or-anything", 0.5)',
                'x = check("2-fair-or-anything", 0.863);',
            ],
            "def mean_fleet": ["def mean_fleet(seen, most):\n    return input()"],
        },
    )
    attempted(SHAPES, tmp_path / "z.ipynb", {"wider = ...": ["wider = 'c'"]})
    (tmp_path / "cut.ipynb").write_bytes((tmp_path / "z.ipynb").read_bytes()[:900])
    before = {path: path.read_bytes() for path in tmp_path.iterdir()}

    with pytest.raises(SystemExit, match="1"):
        checked(tmp_path, "--timeout", "8")
    rows = table(tmp_path)
    for exercise, status, message in [
        ("2-height-of-a-curve", "incorrect", "more than 8 s"),
        ("2-two-tests", "incorrect", "Error: incomplete input"),
        ("2-who-can-be-persuaded", "correct", ""),
        ("2-three-tails", "incorrect", "plugged in the posterior mean"),
        ("2-fair-or-anything", "correct", ""),
        ("2-counting-taxis", "incorrect", "raises"),
        ("2-pooled-samples", "unattempted", ""),
        ("2-when-did-they-stop", "unattempted", "Write your answer"),
        ("3-surprising-result", "correct", ""),
        ("", "unreadable", "not a whole notebook"),
    ]:
        assert (rows[exercise]["status"], message in rows[exercise]["message"]) == (status, True)
    assert "Total: 2 correct, 4 incorrect, 3 unattempted, 0 self-marked" in capsys.readouterr().out
    assert all(path.read_bytes() == contents for path, contents in before.items())
    children = psutil.Process().children(recursive=True)
    assert [c for c in children if c.status() != "zombie" and "ipykernel" in str(c.cmdline())] == []


def test_the_solutions_are_all_correct_and_fresh_copies_all_unattempted(tmp_path):
    main(["start", str(tmp_path), "--no-lab"])
    assert {row["status"] for row in checked(tmp_path).values()} == {"unattempted"}
    nbformat.write(read(BOOK / SHAPES), tmp_path / SHAPES)
    rows = checked(tmp_path)
    assert {rows[e.id]["status"] for e in exercises(read(BOOK / SHAPES)) if e.name} == {"correct"}


def test_an_exercise_counts_once_from_the_notebook_where_it_got_furthest(tmp_path, capsys):
    attempted(COIN, tmp_path / "mine.ipynb", {"outcome = ...": ["outcome = 'b'"]})
    nbformat.write(student_copy(BOOK / COIN), tmp_path / COIN)
    code = "from lectures_lib.exercises import check\ncheck('2-fair-or-anything', 0.863)\n"
    scratch = new_notebook(cells=[new_code_cell(code + "check('3-surprising-result', 'a')")])
    nbformat.write(scratch, tmp_path / "Untitled.ipynb")
    rows, count = checked(tmp_path), len(exercises(read(BOOK / COIN)))
    assert len(rows) == count + 1
    assert rows["2-who-can-be-persuaded"]["notebook"].endswith("mine.ipynb")
    said = capsys.readouterr().out
    assert f"In all: 2 correct, 1 incorrect, {count - 2} unattempted, 0 self-marked" in said
    assert "(in Untitled.ipynb)" in said


def test_a_narrow_encoding_and_another_python3_kernel_do_no_harm(tmp_path, monkeypatch):
    (tmp_path / "kernels/python3").mkdir(parents=True)
    other = {"argv": [str(tmp_path / "no-python")], "display_name": "conda", "language": "python"}
    (tmp_path / "kernels/python3/kernel.json").write_text(json.dumps(other))
    monkeypatch.setenv("JUPYTER_PATH", str(tmp_path))
    monkeypatch.setenv("PYTHONIOENCODING", "cp1252")
    assert tool(tmp_path, "lectures", "start", "θ", "--no-lab").returncode == 0
    edits = {"outcome = ...": ["outcome = 'b'"], "meaning = ...": ["θ"]}
    attempted(COIN, tmp_path / "θ" / COIN, edits)
    result = tool(tmp_path, "lectures", "check", f"θ/{COIN}", "--csv", "marks.csv")
    assert "In all: 1 correct, 1 incorrect" in result.stdout, result.stderr
    assert "'θ' is not defined" in table(tmp_path)["2-height-of-a-curve"]["message"]


@pytest.mark.parametrize(("module", "warned"), [("zmq", True), (kernel.__name__, False)])
def test_pyzmq_is_quiet_about_the_loop_that_windows_uses(tmp_path, module, warned):
    code = (
        f"import asyncio, zmq.asyncio, {module}; loop = asyncio.new_event_loop();"
        "asyncio.ProactorEventLoop = type(loop); zmq.asyncio._get_selector_windows(loop)"
    )
    assert ("Proactor" in tool(tmp_path, "python", "-c", code).stderr) == warned


def test_a_name_that_looks_like_a_formula_stays_text(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    attempted(COIN, tmp_path / "=1+1, é.ipynb", {})
    main(["check", "=1+1, é.ipynb", "--csv", "marks.csv"])
    row = table(tmp_path)["2-two-tests"]
    assert list(row) == ["notebook", "exercise", "status", "message"]
    assert row["notebook"] == "'=1+1, é.ipynb"


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["nowhere"], "no notebook at nowhere"),
        ([os.curdir], "no notebook at"),
        (["--csv", "work.ipynb"], "must end in .csv"),
        (["--timeout", "0"], "at least 1"),
    ],
)
def test_a_bad_command_names_its_cause(tmp_path, monkeypatch, arguments, message):
    monkeypatch.chdir(tmp_path)
    with pytest.raises(SystemExit, match=message):
        main(["check", *arguments])


def test_the_help_says_that_code_is_run(capsys):
    with pytest.raises(SystemExit):
        main(["check", "--help"])
    assert "runs the code in the notebooks" in " ".join(capsys.readouterr().out.split())
