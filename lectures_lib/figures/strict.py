"""Faults that stop the book's own build, and that a reader's notebook works round."""

import os

VARIABLE = "LECTURES_STRICT"


def strict() -> bool:
    """Whether this is one of the book's own runs, which set the environment variable."""
    return bool(os.environ.get(VARIABLE))
