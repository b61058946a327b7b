import pytest

from lectures_lib.course import student
from lectures_lib.course.chapters import read


@pytest.fixture
def revise(monkeypatch):
    """Gives every notebook of the book a correction, from the moment that it is called."""

    def newer(path):
        notebook = read(path)
        notebook.cells[0].source += " Revised."
        return notebook

    return lambda: monkeypatch.setattr(student, "read", newer)
