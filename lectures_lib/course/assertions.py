"""Taking the book's assertions out of a student's code, where a changed number would trip them."""

import ast
from collections.abc import Iterator
from typing import Any


def without_assertions(code: str) -> str:
    r"""The code without its ``assert`` statements, their comments, or blocks that held only them.

    >>> without_assertions("x = 1\n# It is small.\nif x:\n    assert x < 2")
    'x = 1'
    """
    if "assert" not in code:
        return code
    lines = code.split("\n")
    for start, end, filler in sorted(_cuts(ast.parse(code)), reverse=True):
        while start and lines[start - 1].lstrip().startswith("#") and "###" not in lines[start - 1]:
            start -= 1
        while not filler and lines[start - 1] == "" and lines[end : end + 1] == [""]:
            end += 1
        lines[start:end] = filler
    return "\n".join(lines).strip("\n")


def _only_asserts(node: ast.AST) -> bool:
    if isinstance(node, ast.If | ast.For):
        return all(map(_only_asserts, node.body + node.orelse))
    return isinstance(node, ast.Assert)


def _cuts(node: Any) -> Iterator[tuple[int, int, list[str]]]:
    """Each slice of lines to cut, with what must stand in its place."""
    for name in ["body", "handlers", "cases", "orelse", "finalbody"]:
        block = getattr(node, name, [])
        emptied = block and all(map(_only_asserts, block)) and not isinstance(node, ast.Module)
        if emptied and name == "orelse":
            yield getattr(node, "handlers", node.body)[-1].end_lineno, block[-1].end_lineno, []
            continue
        for part in block:
            if _only_asserts(part):
                filler = [" " * part.col_offset + "pass"] if emptied and part is block[0] else []
                yield part.lineno - 1, part.end_lineno, filler
            else:
                yield from _cuts(part)
