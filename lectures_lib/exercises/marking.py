"""The two calls that a student makes."""

import builtins
import difflib
import json
import os
from collections import Counter
from functools import cache
from importlib.util import module_from_spec, spec_from_file_location
from pathlib import Path
from typing import Any

from ..paths import BOOK
from .feedback import Feedback, Shown
from .kinds import Key, SelfMarked

# `lectures check` names a file in this environment variable, and `check` adds each result to it.
# So a result counts whether its cell shows it, prints it or keeps it.
RESULTS_FILE = "LECTURES_RESULTS_FILE"

_hints_given: Counter[str] = Counter()


def keys_file(chapter: str) -> Path:
    """The file that holds the keys of a chapter, such as "2" or "02"."""
    return BOOK / "keys" / f"chapter{chapter.zfill(2)}.py"


@cache
def chapter_keys(chapter: str) -> dict[str, Key]:
    """A chapter's keys by their ids, which its file defines as ``KEYS``."""
    if not (chapter.isdecimal() and keys_file(chapter).exists()):
        return {}
    spec = spec_from_file_location(f"keys_{chapter}", keys_file(chapter))
    assert spec and spec.loader
    module = module_from_spec(spec)
    spec.loader.exec_module(module)
    return module.KEYS


def key_for(exercise: str) -> Key:
    """The key of an exercise, whose id starts with the number of its chapter."""
    keys = chapter_keys(str(exercise).partition("-")[0])
    if str(exercise) not in keys:
        near = difflib.get_close_matches(str(exercise), keys, n=1)
        advice = f"Did you mean {near[0]!r}?" if near else "Its id is in its `check` cell."
        raise LookupError(f"There is no exercise {exercise!r}. {advice}")
    return keys[exercise]


def check(exercise: str, answer: Any = ...) -> Feedback:
    """Say whether an answer is correct and, for a known slip, what went wrong. Never raises.

    >>> check("2-two-tests", ...).status
    'unattempted'
    """
    feedback = _mark(exercise, answer)
    if results := os.environ.get(RESULTS_FILE):
        with open(results, "a") as file:
            print(json.dumps([str(exercise), feedback.status, feedback.message]), file=file)
    return feedback


def _mark(exercise: str, answer: Any) -> Feedback:
    try:
        key = key_for(exercise)
    except LookupError as error:
        return Feedback("incorrect", str(error))
    try:
        feedback = key.mark(answer)
    except Exception as error:
        return Feedback("incorrect", f"The answer cannot be read: {type(error).__name__}: {error}")
    if isinstance(key, SelfMarked) and feedback.status == "unattempted":
        advice = f'Write your answer, then run `check("{exercise}", "done")` to mark it.'
        return Feedback("unattempted", advice)
    return feedback


def hint(exercise: str) -> Feedback:
    """Show the next hint for an exercise; after the last, start again from the first."""
    message = _next_hint(exercise)
    show = getattr(builtins, "display", print)  # Jupyter and IPython add `display`.
    show(Feedback("hint", message))
    return Shown("hint", message)


def _next_hint(exercise: str) -> str:
    try:
        hints = key_for(exercise).hints
    except LookupError as error:
        return f"unavailable. {error}"
    number = _hints_given[exercise] % len(hints)
    _hints_given[exercise] += 1
    return f"{number + 1} of {len(hints)}: {hints[number]}"
