"""A model function with one slip in it is marked wrong, unless the slip changes nothing."""

import pytest
from mutants import mutants

from lectures_lib.course.chapters import chapters, exercises, read
from lectures_lib.exercises import Function, check
from lectures_lib.exercises.marking import key_for
from publishing.needs import needed_code

# How many of an exercise's mutants are as right as its model answer, and why.
EQUIVALENT = {
    "2-counting-taxis": (1, "Any constant is a flat prior."),
    "5-shrunken-rate": (1, "The bias is squared."),
    "6-weighted-moments": (1, "The distance is squared."),
    "7-second-look": (1, "A normal's median is its mean."),
    "8-allowing-for-bad-luck": (1, "The probability is never exactly 95%."),
    "8-information-in-a-pool": (2, "The slope is squared, and p(1 - p) is symmetric."),
    "11-pilot": (2, "A count above n has no chance."),
    "13-original-units": (6, "Centred columns ignore a constant in y."),
    "16-fourth-contestant": (3, "An estimate is never exactly on a bar, and 2 may stand for 1.96."),
}


@pytest.mark.filterwarnings("ignore")
@pytest.mark.parametrize("path", chapters(), ids=lambda path: path.stem)
def test_only_equivalent_mutants_are_marked_correct(path):
    chapter = read(path)
    for exercise in exercises(chapter):
        if not isinstance(key_for(exercise.id), Function):
            continue
        body = {}
        exec(needed_code(chapter, exercise), body)

        def passes(source, exercise=exercise, body=body):
            names = body | {"turns": iter(range(1, 1000))}  # Some mutants would loop for ever.
            exec(source.replace("while ", "while next(turns) and "), names)
            return check(exercise.id, names[exercise.name])

        assert passes(exercise.full_answer())
        survivors = [slip for source, slip in mutants(exercise.full_answer()) if passes(source)]
        assert len(survivors) == EQUIVALENT.get(exercise.id, [0])[0], (exercise.id, survivors)
