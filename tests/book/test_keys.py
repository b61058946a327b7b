"""Every key accepts its answer, and refuses each slip, a blank and a constant function."""

import re
from pathlib import Path

import numpy as np
import pytest

from lectures_lib.course.chapters import chapters, exercises, read
from lectures_lib.exercises import check
from lectures_lib.exercises.kinds import Calculation, Concept, Function, SelfMarked
from lectures_lib.exercises.marking import chapter_keys, key_for

EXERCISES = {exercise.id: exercise for path in chapters() for exercise in exercises(read(path))}
PLACES = [
    "the nearest",
    "one decimal",
    "two decimal",
    "three decimal",
    "four decimal",
    "five decimal",
]


def every(*kinds):
    names = [name for name in EXERCISES if isinstance(key_for(name), kinds)]
    return pytest.mark.parametrize("name", names, ids=lambda name: f"ex{name}")


@pytest.mark.parametrize("path", chapters(), ids=lambda path: path.stem)
def test_a_chapter_and_its_keys_match_and_mix_the_kinds(path):
    keys = chapter_keys(path.name[:2])
    assert [exercise.id for exercise in exercises(read(path))] == list(keys)
    kinds = [type(key) for key in keys.values()]
    assert set(kinds) == {Concept, Calculation, Function, SelfMarked}
    assert kinds.count(SelfMarked) >= 2
    assert all(len(key.hints) in (2, 3) for key in keys.values())


@every(Concept, Calculation, Function)
def test_the_answer_passes_and_a_blank_is_unattempted(name):
    assert check(name, key_for(name).answer).status == "correct"
    blank = {}
    exec(EXERCISES[name].blank_answer(), {"np": np}, blank)
    assert check(name, blank[EXERCISES[name].name]).status == "unattempted"


@every(Concept)
def test_every_wrong_option_has_its_own_message(name):
    key = key_for(name)
    options = re.findall(r"^- \*\*([a-z])\.\*\*", EXERCISES[name].prompt.source, re.M)
    assert options == sorted([key.answer, *key.slips])
    for letter, message in key.slips.items():
        assert (check(name, letter).status, check(name, letter).message) == ("incorrect", message)


@every(Calculation, Function)
def test_every_slip_is_named(name):
    assert len(key_for(name).slips) >= 2
    for slip, message in key_for(name).slips:
        feedback = check(name, slip)
        assert feedback.status == "incorrect"
        assert message in feedback.message


@every(Calculation)
def test_a_calculation_states_its_precision_and_keeps_slips_apart(name):
    key = key_for(name)
    prompt = " ".join(EXERCISES[name].prompt.source.split())
    assert re.search(PLACES[key.places] if key.places > 0 else "the nearest|whole number", prompt)
    for right, apart in [(key.answer, 3), *((other, 2) for other in key.also)]:
        assert check(name, np.round(right, key.places)).status == "correct"
        for slip, _ in key.slips:
            assert np.max(np.abs(np.subtract(slip, right))) >= apart * key.tolerance


@every(Function)
def test_a_constant_function_fails_and_slips_are_far_off(name):
    key = key_for(name)
    right = key.results(key.answer)
    for constant in [0, *right]:
        assert check(name, lambda *_, value=constant: value).message.startswith("Given")
    for slip, message in key.slips:
        pairs = zip(key.results(slip), right, strict=True)
        assert not all(key.agree(given, wanted, tolerances=3) for given, wanted in pairs), message


@every(SelfMarked)
def test_a_self_marked_exercise_shows_its_rubric_only_after_an_attempt(name):
    assert check(name).status == "unattempted"
    assert f'`check("{name}", "done")`' in check(name).message
    assert not any(point in check(name).message for point in key_for(name).rubric)
    feedback = check(name, "done")
    assert feedback.status == "self-marked"
    assert 3 <= len(key_for(name).rubric) <= 5
    assert all(point in feedback.message for point in key_for(name).rubric)


def meanings(name):
    """An exercise's id, its kind, and enough of each right answer to show what it asks."""
    key = key_for(name)
    if isinstance(key, Concept):
        return [f"{name} letter {key.answer}"]
    if isinstance(key, SelfMarked):
        return [f"{name} self-marked"]
    if isinstance(key, Function):
        return [f"{name} function {np.ravel(key.results(key.answer)[0])[0]:.4g}"]
    return [f"{name} number {np.ravel(right)[0]:.4g}" for right in [key.answer, *key.also]]


def test_a_released_id_keeps_its_meaning():
    # Students' notebooks hold these ids. Add a line for a new exercise; never change or drop one.
    released = Path(__file__).with_name("released.txt").read_text(encoding="utf-8").splitlines()
    current = [line for name in EXERCISES for line in meanings(name)]
    assert [line for line in released if line not in current] == []
    new = [line for line in current if line not in released]
    assert not new, "\n".join(["Add to released.txt:", *new])
