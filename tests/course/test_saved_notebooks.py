"""A notebook that a student solved under an earlier release still runs, and is still correct."""

import nbformat
import pytest
from nbclient import NotebookClient
from tools import VERSION_1, git

from lectures_lib.course.chapters import exercises
from lectures_lib.exercises import SelfMarked
from lectures_lib.exercises.marking import key_for


@pytest.mark.parametrize("chapter", range(1, 17))
def test_a_solved_notebook_of_version_1_is_still_marked_correct(chapter, tmp_path):
    names = git("ls-tree", "--name-only", VERSION_1, "book/").split()
    [name] = [name for name in names if name.startswith(f"book/{chapter:02}-")]
    notebook = nbformat.reads(git("show", f"{VERSION_1}:{name}"), as_version=4)
    NotebookClient(notebook, timeout=300).execute(cwd=tmp_path)
    marked = [each for each in exercises(notebook) if not isinstance(key_for(each.id), SelfMarked)]
    verdicts = {each.id: each.check.outputs[-1].data["text/plain"] for each in marked}
    assert len(verdicts) >= 5
    assert verdicts == dict.fromkeys(verdicts, "Correct.")
