import subprocess
import sys
from fractions import Fraction

import numpy as np
import pandas as pd
import pytest

from lectures_lib.exercises import check, hint
from lectures_lib.exercises.kinds import Calculation, Function
from lectures_lib.exercises.marking import key_for

MEAN = Calculation(answer=4 / 7, places=3, slips=[(0.6, "Mode."), (0.5, "Prior.")], hints=[])
ENDS = Calculation(answer=[0.21, 0.88], places=2, slips=[], hints=[])
COUNT = Calculation(answer=480, places=0, count=True, slips=[], hints=[])
LOSS = Calculation(answer=-525.3, places=0, slips=[], hints=[])
DOUBLE = Function(
    answer=lambda x: 2 * x,
    cases=[(np.array([2.0]),), (np.array([3.0, 4.0]),)],
    slips=[(lambda x: x**2, "Squared.")],
    hints=[],
)


@pytest.mark.parametrize(
    "answer", [4 / 7, 0.571, 0.5714, np.float32(4 / 7), [4 / 7], np.array(4 / 7), Fraction(4, 7)]
)
def test_a_right_number_passes_in_any_container(answer):
    assert MEAN.mark(answer).status == "correct"


@pytest.mark.parametrize("kind", [list, tuple, np.array, pd.Series, lambda ends: [tuple(ends)]])
def test_several_numbers_pass_in_any_container(kind):
    assert ENDS.mark(kind([0.21, 0.88]))


@pytest.mark.parametrize(
    ("key", "answer", "message"),
    [
        (MEAN, 0.5, "Prior."),
        (MEAN, 0.57, "Give more digits"),
        (MEAN, -0.571, "wrong sign"),
        (LOSS, 525, "wrong sign"),
        (LOSS, -530, "close"),
        (MEAN, 0.5725, "close"),
        (MEAN, 57.1, "100 times"),
        (MEAN, np.nan, "not finite"),
        (MEAN, "0.571", "Give one number"),
        (MEAN, 0.3, "not the answer"),
        (COUNT, 479.8, "not the answer"),
        (COUNT, 500, "not the answer"),
        (ENDS, [0.88, 0.21], "wrong order"),
        (ENDS, [0.21, 0.5], "The first number is right. The second number is wrong."),
        (ENDS, [-0.21, 0.88], "the wrong sign. The second number is right."),
        (ENDS, [0.21, 0.9], "The second number is too coarse"),
        (ENDS, 0.21, "a list of 2 numbers"),
        (DOUBLE, lambda x: x**2, "Given `[3, 4]`, your function returns `[9, 16]`"),
        (DOUBLE, lambda x: x**2, "Squared."),
        (DOUBLE, lambda x: 1 / 0, "raises `ZeroDivisionError"),
        (DOUBLE, lambda: 0, "raises `TypeError"),
        (DOUBLE, lambda x: exit(), "raises"),
        (DOUBLE, lambda x: print(2 * x), "returns nothing. `print` only shows"),
        (DOUBLE, lambda x: 2 * x if len(x) == 1 else None, "`[3, 4]`, your function returns no"),
        (DOUBLE, 4.0, "the function itself"),
    ],
)
def test_a_wrong_answer_is_told_why(key, answer, message):
    assert key.mark(answer).status == "incorrect"
    assert message in key.mark(answer).message


@pytest.mark.parametrize(
    ("key", "answer"), [(LOSS, -1000), (LOSS, -500), (LOSS, -530), (MEAN, 1), (MEAN, 0.6)]
)
def test_more_digits_are_not_asked_of_a_round_number_or_a_slip(key, answer):
    assert "digits" not in key.mark(answer).message


@pytest.mark.parametrize(
    ("body", "said"),
    [
        ("...", "Not attempted."),
        ("pass", "Not attempted."),
        ("'Twice x.'; ...", "Not attempted."),
        ("return ...", "Not attempted."),
        ("raise NotImplementedError", "Not attempted."),
        ("2 * x", "must reach a `return`"),
        ("y = 2 * x; ...", "must reach a `return`"),
        ("print(2 * x); return 2 * x", "Correct."),
    ],
)
def test_a_missing_return_is_told_from_an_untouched_function(body, said):
    names = {}
    exec(f"def double(x): {body}", names)
    assert said in repr(DOUBLE.mark(names["double"]))


def test_an_error_gives_the_students_line_and_not_a_librarys():
    def inverse(x):
        return np.linalg.inv(x)

    line = inverse.__code__.co_firstlineno + 1
    said = DOUBLE.mark(lambda x: inverse(x) + 1).message
    assert said.endswith(f" at line {line}, `return np.linalg.inv(x)`.")


def test_a_function_that_changes_its_input_does_not_spoil_the_key():
    def in_place(x):
        x *= 2
        return x

    assert DOUBLE.mark(in_place) and DOUBLE.mark(in_place)


class Unreadable:
    def __array__(self, *_, **__):
        raise RuntimeError("no")


@pytest.mark.parametrize("exercise", ["2-two-tests", "2-counting-taxis", "2-height-of-a-curve"])
@pytest.mark.parametrize("answer", [Unreadable(), {}, [[1], [2, 3]], 1j, np, 10**400, b"\xff", ""])
def test_check_never_raises(exercise, answer):
    assert check(exercise, answer).status == "incorrect"


@pytest.mark.parametrize("exercise", ["2-two-test", "99-x", "../x", "", None, 2.1, ["2-two-tests"]])
def test_an_unknown_id_is_named(exercise):
    assert "There is no exercise" in check(exercise, 1).message
    assert "There is no exercise" in hint(exercise).message


def test_a_letter_may_be_written_loosely():
    assert check("2-height-of-a-curve", " (D) ")


def test_a_students_text_stays_text():
    assert "<img" not in check("2-two-tests", "<img src=x>")._repr_html_()


def test_hints_come_one_at_a_time():
    hints = key_for("1-design-effect").hints
    given = [hint("1-design-effect").message for _ in hints]
    assert given == [f"{n} of {len(hints)}: {text}" for n, text in enumerate(hints, 1)]


@pytest.mark.parametrize(
    "prompt",
    [
        "import code; run = code.InteractiveConsole().push",
        "import IPython; run = IPython.InteractiveShell.instance().run_cell",
    ],
    ids=["python", "ipython"],
)
def test_a_hint_is_shown_once_wherever_it_stands(prompt, tmp_path, monkeypatch):
    monkeypatch.setenv("IPYTHONDIR", str(tmp_path))
    call = "hint('1-design-effect')"
    lines = ["from lectures_lib.exercises import hint", call, f"{call}; x = 1", f"print({call})"]
    script = f"{prompt}; [run(line) for line in {lines}]"
    shown = subprocess.check_output([sys.executable, "-X", "utf8", "-c", script], encoding="utf-8")
    assert [shown.count(text) for text in key_for("1-design-effect").hints] == [1, 1, 1]
