"""The least code from a chapter's body with which one of its exercises runs alone."""

import ast
import dis
import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from types import CodeType

from nbformat import NotebookNode

from lectures_lib.course.chapters import Exercise, parts
from lectures_lib.exercises.marking import key_for

MUTATORS = {"append", "extend", "fit", "sort", "write_text"}


@dataclass
class Statement:
    """A top-level statement, and what it does with the chapter's names."""

    source: str
    is_import: bool
    binds: set[str]
    reads: set[str]
    changes: set[str]
    # What the functions that it defines will read, whenever they are called.
    defers: set[str]


def needed_code(chapter: NotebookNode, exercise: Exercise) -> str:
    """The statements that give the exercise's ``needs`` their values, and the imports it uses.

    Every earlier draw from a generator, whose name ends in ``rng``, is kept, so that it reaches
    the same state.
    """
    body = body_statements(chapter)
    imports = {name for each in body if each.is_import for name in each.binds}
    used = names_read(exercise) | names_quoted(exercise)
    wanted = set(key_for(exercise.id).needs) | (used & imports)
    wanted, kept = _with_deferred(wanted, body), []
    for statement in reversed(body):
        if wanted & (statement.binds | statement.changes):
            kept.append(statement.source)
            wanted = (wanted - statement.binds) | statement.reads
    return "\n".join(reversed(kept))


def names_read(exercise: Exercise) -> set[str]:
    """The names that the exercise's given cells, model answer and check take from outside."""
    given = [cell.source for cell in exercise.given if cell.cell_type == "code"]
    code = "\n".join([*given, exercise.full_answer(), exercise.check.source])
    binds, reads, defers = _names(compile(code, exercise.id, "exec"))
    return reads | (defers - binds)


def names_quoted(exercise: Exercise) -> set[str]:
    """The names that the exercise's prompt and hints set as code."""
    text = " ".join([exercise.prompt.source, *key_for(exercise.id).hints])
    return set(re.findall(r"(?<![.\w])\w+", " ".join(re.findall("`([^`]+)`", text))))


def body_statements(chapter: NotebookNode) -> list[Statement]:
    """The statements of the chapter's code cells, outside its exercises."""
    body: list[Statement] = []
    for cell in parts(chapter):
        if isinstance(cell, Exercise) or cell.cell_type != "code":
            continue
        for node in ast.parse(cell.source).body:
            first = min(each.lineno for each in [node, *getattr(node, "decorator_list", [])])
            source = "\n".join(cell.source.splitlines()[first - 1 : node.end_lineno])
            binds, reads, defers = _names(compile(source, "chapter", "exec"))
            changes = set()
            if not isinstance(node, ast.FunctionDef):
                reads = _with_deferred(reads | (defers - binds), body)
                changes = {*_changed(node), *(name for name in reads if name.endswith("rng"))}
            is_import = isinstance(node, ast.Import | ast.ImportFrom)
            body.append(Statement(source, is_import, binds, reads, changes, defers))
    return body


def _names(code: CodeType) -> tuple[set[str], set[str], set[str]]:
    """The global names that code binds, that it reads first, and that its functions read."""
    binds: set[str] = set()
    reads: set[str] = set()
    defers: set[str] = set()
    for step in dis.get_instructions(code):
        if step.opname == "STORE_NAME":
            binds.add(step.argval)
        elif step.opname in ("LOAD_NAME", "LOAD_GLOBAL") and step.argval not in binds:
            reads.add(step.argval)
        elif isinstance(step.argval, CodeType):
            inside = set.union(*_names(step.argval)[1:])
            if step.argval.co_name.endswith(("comp>", "expr>")):  # A comprehension runs at once.
                reads |= inside - binds
            else:
                defers |= inside
    return binds, reads, defers


def _with_deferred(names: Iterable[str], body: list[Statement]) -> set[str]:
    """The names, and all that is read by calling those of them that are functions."""
    defers = {name: statement.defers for statement in body for name in statement.binds}
    found = set(names)
    while more := {each for name in found for each in defers.get(name, ())} - found:
        found |= more
    return found


def _changed(statement: ast.stmt) -> Iterator[str]:
    """The names of what a statement changes in place, as in ``x[0] = 1`` or ``x.append(1)``."""
    for node in ast.walk(statement):
        stored = isinstance(node, ast.Subscript | ast.Attribute) and isinstance(node.ctx, ast.Store)
        if stored or (isinstance(node, ast.Attribute) and node.attr in MUTATORS):
            yield re.split(r"\W", ast.unparse(node))[0]
