"""The four kinds of exercise, and how each is marked."""

import copy
import dis
import reprlib
import traceback
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from .feedback import Feedback

CORRECT = Feedback("correct")
UNATTEMPTED = Feedback("unattempted", "Replace the `...` with your answer, and run both cells.")
NOTHING = Feedback(
    "unattempted", "The answer is `None`. Look for a `print`, or a missing `return`."
)
ORDINALS = ["first", "second", "third", "fourth", "fifth", "sixth"]


@dataclass(frozen=True, kw_only=True)
class Key:
    """What every exercise has: two or three hints, the gentlest first.

    ``needs`` lists the names from the chapter's body that the exercise uses, imports aside.
    """

    hints: Sequence[str]
    needs: Sequence[str] = ()

    def mark(self, answer: Any) -> Feedback:
        """The feedback on an answer."""
        if answer is None:
            return NOTHING
        return UNATTEMPTED if _blank(answer) else self._mark(answer)

    def _mark(self, answer: Any) -> Feedback:
        raise NotImplementedError


@dataclass(frozen=True, kw_only=True)
class Concept(Key):
    """One letter is right; ``slips`` says what is amiss with each of the others."""

    answer: str
    slips: Mapping[str, str]

    def _mark(self, answer: Any) -> Feedback:
        letter = answer.strip(" ().").lower() if isinstance(answer, str) else ""
        if letter == self.answer:
            return CORRECT
        letters = ", ".join(f'"{option}"' for option in sorted([self.answer, *self.slips]))
        return Feedback("incorrect", self.slips.get(letter, f"Answer with one of {letters}."))


@dataclass(frozen=True, kw_only=True)
class Calculation(Key):
    """A number, or several in order, asked for to ``places`` decimal places.

    ``slips`` pairs each known wrong answer with what to say about it. ``noise`` widens the
    tolerance where the method is random or approximate. A ``count`` must be exact. ``also``
    holds other answers that are right, such as one that students have saved in their notebooks.
    """

    answer: ArrayLike
    places: int
    slips: Sequence[tuple[ArrayLike, str]]
    noise: float = 0.0
    count: bool = False
    also: Sequence[ArrayLike] = ()

    @property
    def tolerance(self) -> float:
        """A little over half a unit in the last place: any proper rounding, and no neighbour."""
        return 0.01 if self.count else 0.6 * 10.0**-self.places + self.noise

    def ranges(self) -> list[tuple[NDArray[np.float64], float, Feedback]]:
        """Centres and radii, each with its feedback. The first to hold a whole answer marks it."""
        wrong = [*self.slips, (np.ravel(self.answer)[::-1], "These are in the wrong order.")]
        known = [(right, CORRECT) for right in [self.answer, *self.also]]
        known += [(slip, Feedback("incorrect", message)) for slip, message in wrong]
        return [(np.ravel(at).astype(float), self.tolerance, said) for at, said in known]

    def remarks(self, place: int) -> list[tuple[float, float, str]]:
        """Centres and radii for one number of an answer that no range holds, each with a remark."""
        right, step = float(np.ravel(self.answer)[place]), self.tolerance
        alone = np.size(self.answer) == 1
        it = "This" if alone else f"The {ORDINALS[place]} number"
        remarks = [(right, step, f"{it} is right.")]
        for places in range(self.places):
            if abs(right) >= 10**-places:  # Otherwise not even its first digit would be left.
                coarse = f"{it} is too coarse to tell right from wrong. Give more digits."
                remarks.append((round(right, places), 1e-6 * step, coarse))
        if not self.count:
            close = f"{it} is close. Check your last step, and how and when you rounded."
            remarks.append((right, max(3 * step, abs(right) / 100), close))
        remarks.append((-right, step, f"{it} has the right size, but the wrong sign."))
        if abs(right) < 1:
            percent = f"{it} is 100 times too large. Write 12% as 0.12."
            remarks.append((100 * right, 100 * step, percent))
        wrong = "That is not the answer. Try a hint." if alone else f"{it} is wrong."
        return [*remarks, (right, float(np.finfo(float).max), wrong)]

    def _mark(self, answer: Any) -> Feedback:
        given, size = _numbers(answer), np.size(self.answer)
        if given is None or given.size != size:
            wanted = "one number" if size == 1 else f"a list of {size} numbers"
            return Feedback("incorrect", f"Give {wanted}; this is `{_brief(answer)}`.")
        if not np.isfinite(given).all():
            return Feedback("incorrect", "This is not finite: look for 0/0 or an overflow.")
        for centre, radius, feedback in self.ranges():
            if np.all(abs(given - centre) <= radius):
                return feedback
        remarks = [
            next(said for at, radius, said in self.remarks(place) if abs(number - at) <= radius)
            for place, number in enumerate(given)
        ]
        return Feedback("incorrect", " ".join(remarks))


@dataclass(frozen=True, kw_only=True)
class Function(Key):
    """A function, tried against ``answer`` on each tuple of arguments in ``cases``.

    It returns a number or several. ``slips`` pairs known wrong functions with what to say.
    The tolerance is ``relative`` times each value, plus ``noise``.
    """

    answer: Callable[..., Any]
    cases: Sequence[tuple[Any, ...]]
    slips: Sequence[tuple[Callable[..., Any], str]]
    relative: float = 1e-4
    noise: float = 1e-12

    def agree(self, given: Any, right: Any, tolerances: float = 1) -> bool:
        """Whether a result is within so many tolerances of another."""
        values, wanted = _numbers(given), np.ravel(right).astype(float)
        if values is None or values.size != wanted.size:
            return False
        relative, noise = tolerances * self.relative, tolerances * self.noise
        return np.allclose(values, wanted, relative, noise, equal_nan=True)  # A slip may give NaN.

    def results(self, function: Callable[..., Any]) -> list[Any]:
        """What a function returns or raises in each case, given its own copy of the arguments."""
        results = []
        for case in self.cases:
            try:
                with np.errstate(all="ignore"):
                    results.append(function(*copy.deepcopy(case)))
            except (Exception, SystemExit) as error:
                results.append(error)
        return results

    def _mark(self, answer: Any) -> Feedback:
        if not callable(answer):
            return Feedback("incorrect", "Pass the function itself, with no brackets after it.")
        results = self.results(answer)
        if all(map(_blank, results)) or _empty(answer):
            return Feedback("unattempted", "Replace the `...` with code that returns the answer.")
        for case, given, right in zip(self.cases, results, self.results(self.answer), strict=True):
            if self.agree(given, right):
                continue
            if isinstance(given, BaseException):
                did = f"raises `{_brief(given)}`{_line(given)}."
            elif given is None and any(step.argval == "print" for step in _steps(answer)):
                did = "returns nothing. `print` only shows a value: hand it back with `return`."
            elif given is None:
                did = "returns nothing. It must reach a `return` with the answer."
            else:
                did = f"returns `{_brief(given)}`, not `{_brief(right)}`. {self._slip(results)}"
            inputs = ", ".join(map(_brief, case))
            return Feedback("incorrect", f"Given `{inputs}`, your function {did}".strip())
        return CORRECT

    def _slip(self, results: list[Any]) -> str:
        for slip, message in self.slips:
            if all(map(self.agree, results, self.results(slip))):
                return message
        return ""


@dataclass(frozen=True, kw_only=True)
class SelfMarked(Key):
    """A derivation or an open problem, with three to five points to look for in an answer."""

    rubric: Sequence[str]

    def _mark(self, answer: Any) -> Feedback:
        points = "".join(f"\n{number}. {point}" for number, point in enumerate(self.rubric, 1))
        return Feedback("self-marked", f"A full answer:{points}")


def _blank(answer: Any) -> bool:
    if isinstance(answer, list | tuple):
        return len(answer) > 0 and all(map(_blank, answer))
    return answer is ... or type(answer) is NotImplementedError


def _steps(function: Callable[..., Any]) -> list[dis.Instruction]:
    """What a function does, which can be read even where its text cannot."""
    return list(dis.get_instructions(function)) if hasattr(function, "__code__") else []


def _empty(function: Callable[..., Any]) -> bool:
    """Whether a function's body is only ``...`` or ``pass``."""
    steps = _steps(function)
    return bool(steps) and all(s.argval is None or s.opname == "RESUME" for s in steps)


def _line(error: BaseException) -> str:
    """Where an error last was in the cell or file that defines the student's function."""
    frames = traceback.extract_tb(error.__traceback__)[1:]
    for frame in reversed(frames):
        if frame.filename == frames[0].filename:
            return f" at line {frame.lineno}" + (f", `{frame.line}`" if frame.line else "")
    return ""


def _numbers(answer: Any) -> NDArray[np.float64] | None:
    """The numbers in an answer, in order, or None if it is made of anything else."""
    try:
        values = np.ravel(answer)
        return None if answer is None or values.dtype.kind in "USc" else values.astype(float)
    except (TypeError, ValueError):
        return None


def _brief(value: Any) -> str:
    """A value as a person would write it, cut short if it is long."""
    if isinstance(value, BaseException):
        return f"{type(value).__name__}: {value}"[:200]
    if isinstance(value, np.ndarray | np.generic):
        value = value.tolist()
    if isinstance(value, list | tuple):
        return f"[{', '.join(map(_brief, value[:8]))}{', …' * (len(value) > 8)}]"
    if callable(value):
        return getattr(value, "__name__", "a function")
    return f"{value:.6g}" if isinstance(value, float) else reprlib.repr(value)
