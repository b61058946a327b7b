"""Cutting intervals ever finer, to find a zero, a change of choice, or a kink or a step."""

from collections.abc import Callable
from typing import Any

import numpy as np

from .checks import Array

# Where a function is tried across an interval: evenly, and just inside the ends.
PROBES = np.linspace(1e-9, 1 - 1e-9, 17)
# This matrix takes sixth differences of the values there. They are all but 0 if it is smooth.
DIFFERENCES = np.diff(np.eye(len(PROBES)), n=6) / 2**6


def subdivide(low: Array, high: Array, parts: int) -> Array:
    """For each interval, a row of the edges that cut it into equal parts."""
    return np.linspace(low, high, parts + 1, axis=1)


def bisect(is_past: Callable[[Any], Any], low: Any, high: Any, halvings: int = 64) -> Any:
    """Where `is_past` turns from false at `low` to true at `high`, which may be arrays.

    >>> print(f"{bisect(lambda x: x**2 > 2, 0, 2):.6f}")
    1.414214
    """
    for _ in range(halvings):
        middle = (low + high) / 2
        past = is_past(middle)
        low, high = np.where(past, low, middle), np.where(past, middle, high)
    return high


def switches(choice: Callable[[Array], Any], grid: Array, zoom: float) -> tuple[Array, Any]:
    """The points at which `choice` changes, and what it is before, between and after them.

    Each is first seen on the increasing `grid`, and then placed `zoom` times more finely.

    >>> points, choices = switches(lambda x: abs(x) > 1, np.array([-3.0, 0, 3]), zoom=1e6)
    >>> points.round(4), choices
    (array([-1.,  1.]), array([ True, False,  True]))
    """
    while True:
        chosen = choice(grid)
        before = np.flatnonzero(chosen[:-1] != chosen[1:])
        if zoom <= 1 or not 0 < len(before) < 1000:  # so many can only be rounding in a tie
            return grid[before + 1], np.append(chosen[before], chosen[-1])
        grid, zoom = subdivide(grid[before], grid[before + 1], 16).ravel(), zoom / 16


def smooth_edges(f: Callable[[Array], Array], edges: Array, between: Callable) -> Array:
    """More edges, until no kink, step or steep bend of f within an interval matters to E[f].

    `f` gives a row of values for each of several functions, and `between` gives the probability
    between neighbouring edges. Raises ``ValueError`` if E[f] does not settle.
    """

    def probe(edges: Array, p: Array) -> tuple[Array, Array, Array, Array]:
        """The possible intervals' ends and probabilities, and f by (function, interval, probe)."""
        low, high = edges[..., :-1][p > 0], edges[..., 1:][p > 0]
        return low, high, p[p > 0], f(low[:, None] + (high - low)[:, None] * PROBES)

    low, high, p, values = probe(edges, between(edges))
    # If the outermost intervals still count, then so does what lies beyond them, unseen.
    terms = abs(values).max(axis=2) * p
    if (terms[:, p < 1e-250].sum(axis=1) > 1e-7 * terms.sum(axis=1) + 1e-100).any():
        raise ValueError(
            "an expected value does not settle, and may be infinite: the function outgrows the "
            "belief's tails. Bound it, or lower any risk aversion"
        )
    # Errors are judged against each function's spread, or its rounding if it is constant.
    deviations = values - (values.mean(axis=2) @ p)[:, None, None]
    spread = (abs(deviations) + 1e-6 * abs(values)).mean(axis=2) @ p + 1e-300
    left_over, most_edges = 0.0, len(edges) + 100_000
    for _ in range(100):
        errors = (p * abs(values @ DIFFERENCES).max(axis=2) / spread[:, None]).max(axis=0)
        rough = errors > 1e-9
        divisible = high - low > 1000 * np.spacing(abs(low))  # it still holds many floats
        left_over += errors[rough & ~divisible].sum()
        cut = rough & divisible
        if left_over > 1e-5 or len(edges) > most_edges:
            break
        if not cut.any():
            return edges
        quarters = subdivide(low[cut], high[cut], 4)
        edges = np.union1d(edges, quarters)
        # A sliver's probability can round to 0, which must not hide a pole.
        low, high, p, values = probe(quarters, np.maximum(between(quarters), p[cut, None] / 4))
    raise ValueError(
        "an expected value does not settle: the function may have a pole, be too jagged, or change "
        "faster than floats can follow. Bound it or smooth it, or list its steps in breakpoints"
    )
