"""Marks: the things that a picture shows, in the units of its axes.

Each takes a ``role``, which fixes its colour and line style: "prior", "likelihood", "posterior",
"data", "truth", "gain", "loss", "other", "muted" or "guide". A point that is NaN or infinite is
left out. Each also takes these keywords:

label : str
    Puts the mark in the key above the picture.
panel : int
    Which panel it belongs to, counting from 0 at the top.
size : float
    The width of a line or the diameter of a point, in printer's points.
opacity : float
    From 0, which is invisible, to 1.
clip : bool
    Cuts the mark off at the axes, which would otherwise widen to hold it.
"""

from dataclasses import dataclass
from typing import Any, Literal

import numpy as np
from numpy.typing import ArrayLike, NDArray


@dataclass(frozen=True, eq=False)
class Mark:
    """Some pieces of line, each a row of ``x`` and ``y``. None spans the whole axis."""

    kind: Literal["line", "area", "dots", "text"]
    x: NDArray[np.float64] | None
    y: NDArray[np.float64] | None
    role: str
    label: str = ""
    panel: int = 0
    size: float = 2.0
    opacity: float = 1.0
    clip: bool = False
    words: str = ""
    align: str = "center"


def _together(*values: ArrayLike) -> tuple[NDArray[np.float64], ...]:
    return tuple(np.broadcast_arrays(*(np.atleast_1d(np.asarray(v, float)) for v in values)))


def curve(x: ArrayLike, y: ArrayLike, role: str, **style: Any) -> Mark:
    """A line through the points; two-dimensional input gives a line for each row."""
    x, y = np.atleast_2d(*_together(x, y))
    return Mark("line", x, y, role, **style)


def band(x: ArrayLike, low: ArrayLike, high: ArrayLike, role: str, **style: Any) -> Mark:
    """The area between two curves."""
    x, low, high = np.atleast_2d(*_together(x, low, high))
    outline = np.hstack([x, x[:, ::-1]]), np.hstack([high, low[:, ::-1]])
    return Mark("area", *outline, role, **{"opacity": 0.22, **style})


def bars(
    x: ArrayLike, top: ArrayLike, role: str, width: ArrayLike, bottom: ArrayLike = 0, **style: Any
) -> Mark:
    """Upright bars centred on ``x``."""
    x, top, width, bottom = _together(x, top, width, bottom)
    sides = np.column_stack([x - width / 2, x + width / 2])
    return band(sides, bottom[:, None], top[:, None], role, **{"opacity": 0.6, **style})


def segments(
    x0: ArrayLike, y0: ArrayLike, x1: ArrayLike, y1: ArrayLike, role: str, **style: Any
) -> Mark:
    """Straight lines from each (x0, y0) to its (x1, y1)."""
    x0, y0, x1, y1 = _together(x0, y0, x1, y1)
    return Mark("line", np.column_stack([x0, x1]), np.column_stack([y0, y1]), role, **style)


def points(x: ArrayLike, y: ArrayLike, role: str, **style: Any) -> Mark:
    """Round dots, each drawn as a line of no length with round ends."""
    x, y = (np.column_stack([values, values]) for values in _together(x, y))
    return Mark("dots", x, y, role, **{"size": 6.0, **style})


def vline(x: ArrayLike, role: str = "guide", **style: Any) -> Mark:
    """A rule from the bottom of the panel to the top, at each ``x``."""
    return Mark("line", np.column_stack(_together(x, x)), None, role, **{"size": 1.2, **style})


def hline(y: ArrayLike, role: str = "guide", **style: Any) -> Mark:
    """A rule across the panel, at each ``y``."""
    return Mark("line", None, np.column_stack(_together(y, y)), role, **{"size": 1.2, **style})


def text(x: float, y: float, words: str, role: str = "truth", **style: Any) -> Mark:
    """One line of plain text standing on (x, y); ``align`` is "left", "center" or "right"."""
    return Mark("text", np.array([[x]], float), np.array([[y]], float), role, words=words, **style)
