import ast

import pytest

from lectures_lib.course.assertions import without_assertions
from lectures_lib.course.chapters import chapters, read
from lectures_lib.course.student import student_copy
from publishing.nbgrader import assignment


@pytest.mark.parametrize(
    ("code", "left"),
    [
        ("assert x", ""),
        ("# Why.\nassert (\n    x\n), 'no'  # Why.\n\n# Mine.\ny", "# Mine.\ny"),
        ("x\n\nassert x\nassert y\n\ny", "x\n\ny"),
        ("for a in b:\n    f(a)\n    if a:\n        assert a\ny", "for a in b:\n    f(a)\ny"),
        ("if a:\n    x\nelif b:\n    assert b\nelse:\n    assert c\ny", "if a:\n    x\ny"),
        ("if a:\n    assert a\n    assert b\nelse:\n    y", "if a:\n    pass\nelse:\n    y"),
        ("def f():\n    assert a", "def f():\n    pass"),
        ("try:\n    x\nexcept E:\n    assert a\n    y", "try:\n    x\nexcept E:\n    y"),
        ("x = '''\nassert a\n'''", "x = '''\nassert a\n'''"),
        ("### END SOLUTION\nassert a\nx", "### END SOLUTION\nx"),
    ],
)
def test_assertions_go_and_leave_tidy_code(code, left):
    assert without_assertions(code) == left


@pytest.mark.parametrize("path", chapters(), ids=lambda path: path.stem)
def test_no_assertion_of_the_books_reaches_a_student(path):
    for cell in [*student_copy(path).cells, *assignment(read(path)).cells]:
        assert cell.source
        if cell.cell_type == "code" and not cell.metadata.get("nbgrader", {}).get("grade"):
            assert not any(isinstance(n, ast.Assert) for n in ast.walk(ast.parse(cell.source)))
