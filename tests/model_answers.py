"""Type the model answers into a student's notebooks: ``python tests/model_answers.py FOLDER``."""

import sys
from itertools import pairwise
from pathlib import Path

import nbformat

from lectures_lib.course.chapters import chapters, exercises, read


def fill_in(folder):
    for chapter in chapters():
        copy = read(folder / chapter.name)
        answers = {each.id: each.full_answer() for each in exercises(read(chapter)) if each.answer}
        for name, answer in answers.items():
            call = f'check("{name}"'
            [blank] = [cell for cell, below in pairwise(copy.cells) if call in below.source]
            blank.source = answer
        nbformat.write(copy, folder / chapter.name)


if __name__ == "__main__":
    fill_in(Path(sys.argv[1]))
