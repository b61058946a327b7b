"""The four kinds of exercise, and how each is marked."""

import copy
import reprlib
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from .feedback import Feedback

CORRECT = Feedback("correct")
UNATTEMPTED = Feedback("unattempted", "Replace the `...` with your answer, and run both cells.")


@dataclass(frozen=True, kw_only=True)
class Key:
    """What every exercise has: two or three hints, the gentlest first."""

    hints: Sequence[str]

    def mark(self, answer: Any) -> Feedback:
        """The feedback on an answer."""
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
        """Centres and radii, each with its feedback. The first to hold an answer marks it."""
        right, step = np.ravel(self.answer).astype(float), self.tolerance
        slips = [(np.ravel(value).astype(float), step, message) for value, message in self.slips]
        coarse = []
        # Nobody rounds a count, so a round number in place of one is some other mistake.
        roundings = (
            [] if self.count else [right.round(self.places - fewer) for fewer in range(1, 5)]
        )
        for rounded in filter(np.any, roundings):
            message = "Give more digits: this is too coarse to tell right from wrong."
            for slip, _, why in slips:
                if np.all(abs(slip - rounded) <= step):
                    message += f" If it is not rounded: {why}"
            coarse.append((rounded, 1e-6 * step, message))
        others = [
            (right, 3 * step, "This is close. Check your last step, and how and when you rounded."),
            (100 * right, 100 * step, "This is 100 times too large. Write 12% as 0.12."),
            (right[::-1], step, "These are in the wrong order."),
            (right, np.finfo(float).max, "That is not the answer. Try a hint."),
        ]
        wrong = [*coarse, *slips, *others]
        correct = [(np.ravel(at).astype(float), step, CORRECT) for at in [right, *self.also]]
        return correct + [(at, r, Feedback("incorrect", m)) for at, r, m in wrong]

    def _mark(self, answer: Any) -> Feedback:
        given, size = _numbers(answer), np.size(self.answer)
        if given is None or given.size != size:
            wanted = "one number" if size == 1 else f"a list of {size} numbers"
            return Feedback("incorrect", f"Give {wanted}; this is `{_brief(answer)}`.")
        for centre, radius, feedback in self.ranges():
            if np.all(abs(given - centre) <= radius):
                return feedback
        return Feedback("incorrect", "This is not finite: look for 0/0 or an overflow.")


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
        return np.allclose(values, wanted, tolerances * self.relative, tolerances * self.noise)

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
        if all(map(_blank, results)):
            return Feedback("unattempted", "Replace the `...` with code that returns the answer.")
        for case, given, right in zip(self.cases, results, self.results(self.answer), strict=True):
            if not self.agree(given, right):
                inputs = ", ".join(map(_brief, case))
                did = "raises" if isinstance(given, BaseException) else "returns"
                report = f"Given `{inputs}`, your function {did} `{_brief(given)}`"
                return Feedback(
                    "incorrect", f"{report}, not `{_brief(right)}`. {self._slip(results)}"
                )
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
    return answer is None or answer is ... or type(answer) is NotImplementedError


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
