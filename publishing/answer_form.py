"""A form for answering an exercise in the page, carrying the feedback that ``check`` gives."""

import numpy as np

from lectures_lib.exercises.feedback import Feedback
from lectures_lib.exercises.kinds import Calculation, Concept

from .rendering import render

UNCLEAR = Feedback("unattempted", "Write a number such as `0.57`, `57%`, `4/7` or `1,200`.")


def answer_form(exercise: str, key: Concept | Calculation) -> str:
    """The form's HTML. An option is looked up by its position, as if that were a number."""
    if isinstance(key, Concept):
        letters, remarks = sorted([key.answer, *key.slips]), []
        ranges = [([place], 0.0, key.mark(letter)) for place, letter in enumerate(letters)]
    else:
        letters, remarks = [], [key.remarks(place) for place in range(np.size(key.answer))]
        ranges = [(centre.tolist(), radius, said) for centre, radius, said in key.ranges()]
    table = {
        "ranges": [[centre, radius, said._repr_html_()] for centre, radius, said in ranges],
        "remarks": remarks,
        "wrong": Feedback("incorrect")._repr_html_(),
        "unclear": UNCLEAR._repr_html_(),
    }
    return render(
        "answer_form.html", exercise=exercise, letters=letters, numbers=len(remarks), table=table
    )
