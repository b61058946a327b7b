"""Any one-dimensional density, tabulated at points and joined by straight lines."""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike
from scipy import special

from . import checks
from .belief import Belief, shown
from .checks import Array
from .functions import Function, evaluate


class Grid(Belief):
    """A density that is linear between `points` and zero outside them.

    Parameters
    ----------
    points
        Increasing values of θ, evenly spaced or not.
    density
        The height at each point, up to a constant: it is rescaled to enclose an area of 1.

    Examples
    --------
    >>> q = np.linspace(0, 1, 1001)
    >>> posterior = Grid(q, np.ones(1001)).update(lambda q: 3 * np.log(q) + 2 * np.log(1 - q))
    >>> print(f"{posterior.mean():.4f} {posterior.mode():.4f}")
    0.5714 0.6000
    """

    points: Array
    density: Array
    _labelled: Any

    def __init__(self, points: ArrayLike, density: ArrayLike) -> None:
        points, density = checks.aligned(points=points, density=density)
        x, height = checks.finite_array("points", points), checks.weight_array("density", density)
        checks.same_length(points=x, density=height)
        if len(x) < 2:
            raise ValueError("points must hold at least 2 values, not 1")
        checks.require(
            "points", x, "above the one before", lambda x: np.diff(x, prepend=-np.inf) > 0
        )
        labelled = points.copy() if hasattr(points, "iloc") else x
        self._freeze(points=x, density=height / np.trapezoid(height, x), _labelled=labelled)

    def __repr__(self) -> str:
        first, last = (shown(x, np.ptp(self.points)) for x in self.points[[0, -1]])
        return f"Grid({len(self.points)} points from {first} to {last})"

    def update(self, log_likelihood: Function | ArrayLike) -> "Grid":
        """The posterior, proportional to prior × likelihood at each point.

        `log_likelihood` is a function of θ, or its values at the points; -inf rules a point out.
        Raises ``ValueError`` if the points are too far apart to follow the posterior.
        """
        if callable(log_likelihood):
            log_likelihood = evaluate(log_likelihood, self.points)
        _, logs = checks.aligned(points=self._labelled, log_likelihood=log_likelihood)
        logs = checks.require("log_likelihood", logs, "finite or -inf", lambda x: x < np.inf)
        checks.same_length(points=self.points, log_likelihood=np.atleast_1d(logs))
        log_posterior = special.xlogy(1, self.density) + logs
        if log_posterior.max() == -np.inf:
            raise ValueError(
                "log_likelihood must be above -inf at some point that the prior allows"
            )
        posterior = Grid(self._labelled, np.exp(log_posterior - log_posterior.max()))
        posterior._check_spacing()
        return posterior

    def _check_spacing(self) -> None:
        """Raise if the density changes by a large factor from one likely point to the next."""
        # Under a bell, these changes add up to (spacing / SD)². Three points to two SDs will do.
        changes = 4 * np.diff(np.sqrt(self.density)) ** 2 * np.diff(self.points)
        if changes.sum() > (2 / 3) ** 2:
            low, high = self.points[changes.argmax() :][:2]
            raise ValueError(
                f"the grid is too coarse for this posterior, which changes sharply between the "
                f"points {shown(low, high - low)} and {shown(high, high - low)}. Use more points, "
                "or a narrower range around there"
            )

    def _moment(self, about: float, power: int) -> float:
        """E[(θ - about)^power] by Simpson's rule, which is exact for a power of 1 or 2."""
        x, height = self.points - about, self.density
        ends = x**power * height
        middles = ((x[:-1] + x[1:]) / 2) ** power * (height[:-1] + height[1:]) / 2
        return float(np.diff(self.points) @ (ends[:-1] + 4 * middles + ends[1:]) / 6)

    def mean(self) -> float:
        """∫ θ p(θ) dθ."""
        return self._moment(0, 1)

    def std(self) -> float:
        """√∫ (θ - mean)² p(θ) dθ."""
        return self._moment(self.mean(), 2) ** 0.5

    def knots(self) -> Array:
        """The points, without the stretches of zero density at either end."""
        live = np.flatnonzero(self.density)
        return self.points[max(live[0] - 1, 0) : live[-1] + 2]

    def _pdf(self, x: Array) -> Array:
        return np.interp(x, self.points, self.density, left=0, right=0)

    def _logpdf(self, x: Array) -> Array:
        return np.log(self._pdf(x))

    def _cdf(self, x: Array) -> Array:
        return _area_below(self.points, self.density, x)

    def _sf(self, x: Array) -> Array:
        return _area_below(-self.points[::-1], self.density[::-1], -x)

    def _quantile(self, tail: Array, side: int) -> Array:
        return side * _point_after(side * self.points[::side], self.density[::side], tail)

    def _modes(self) -> Array:
        return self.points[self.density >= self.density.max() * (1 - 1e-14)]

    def _hdi(self, mass: float) -> Array:
        # A slight slope away from the middle of the top decides between points of equal density.
        middle = self._modes()[[0, -1]].mean()
        x = np.union1d(self.points, middle)
        height = self.pdf(x) * (1 - 1e-8 * abs(x - middle) / np.ptp(x))
        x, height = np.pad(x, 1, mode="edge"), np.pad(height, 1)

        def above(level: float) -> Array:
            i = np.flatnonzero(np.diff(height > level))
            share = (level - height[i]) / (height[i + 1] - height[i])
            return (x[i] + share * (x[i + 1] - x[i])).reshape(-1, 2)

        return self._lower_until(mass, above, height.max(), 0)


def _running_area(points: Array, density: Array) -> Array:
    return np.r_[0, np.cumsum(np.diff(points) * (density[:-1] + density[1:]) / 2)]


def _area_below(points: Array, density: Array, x: Array) -> Array:
    """Whole trapezia up to the point before `x`, and part of the next."""
    x = x.clip(points[0], points[-1])
    i = np.searchsorted(points, x, side="right") - 1
    areas = _running_area(points, density)
    part = (x - points[i]) * (density[i] + np.interp(x, points, density)) / 2
    return np.minimum((areas[i] + part) / areas[-1], 1)


def _point_after(points: Array, density: Array, tail: Array) -> Array:
    """Invert `_area_below`: find the trapezium, then solve a quadratic for the way across it."""
    areas = _running_area(points, density)
    i = np.searchsorted(areas, np.maximum(tail, 5e-324)) - 1
    share = (tail - areas[i]) / (areas[i + 1] - areas[i])
    left = density[i] / (density[i] + density[i + 1])
    there = np.sqrt((1 - share) * left**2 + share * (1 - left) ** 2)  # the height at the answer
    return points[i] + (points[i + 1] - points[i]) * share / np.maximum(left + there, 1e-300)
