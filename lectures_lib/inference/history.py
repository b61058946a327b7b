"""A history of experiments, checked and made ready to learn from."""

from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from . import checks
from .checks import Array


def check_history(estimates: ArrayLike, ses: ArrayLike, at_least: int) -> tuple[Array, Array]:
    """The estimates and their standard errors as arrays, with any pandas rows matched by label."""
    estimates, ses = checks.aligned(estimates=estimates, ses=ses)
    estimates, ses = checks.finite_array("estimates", estimates), checks.positive_array("ses", ses)
    checks.same_length(estimates=estimates, ses=ses)
    check_length("estimates", estimates, at_least)
    return estimates, ses


def check_length(name: str, rows: Array, at_least: int) -> None:
    """Raise unless there are enough experiments to show how much they differ."""
    if len(rows) < at_least:
        raise ValueError(
            f"the history is too short to show a spread: {name} must hold at least {at_least} "
            f"experiments, not {len(rows)}"
        )


def _check_weights(weights: ArrayLike | None, estimates: Array) -> Array:
    if weights is None:
        return np.ones_like(estimates)
    weights = checks.finite_array("weights", weights)
    checks.require("weights", weights, "from 0 to 1", lambda w: (w >= 0) & (w <= 1))
    checks.same_length(estimates=estimates, weights=weights)
    if weights.sum() <= 2:
        raise ValueError(
            "the history is too short to show a spread: weights count experiments, and must add "
            f"up to more than 2, not {weights.sum():g}"
        )
    return weights


class Rows(NamedTuple):
    """Estimates, their standard errors and relative ones, and how many experiments each is."""

    y: Array
    se: Array
    s: Array
    counts: Array


class History:
    """The experiments that have a weight above 0, with estimates `y` measured from the `median`."""

    def __init__(self, estimates: ArrayLike, ses: ArrayLike, weights: ArrayLike | None) -> None:
        estimates, ses, weights = checks.aligned(estimates=estimates, ses=ses, weights=weights)
        estimates, ses = check_history(estimates, ses, at_least=3)
        weights = _check_weights(weights, estimates)
        estimates, self.se, self.weights = np.array([estimates, ses, weights])[:, weights > 0]

        self.median = float(np.median(estimates))
        self.y = estimates - self.median
        self.spread = float(np.median(np.hypot(self.y, self.se)))
        self.pooled_se = float(self.weights @ self.se**-2) ** -0.5
        # One row with a strange SE is no evidence of a trend, so the range leaves out each end.
        end = np.clip(1.5 / self.weights.sum(), 0.01, 0.5)
        self._low, self._typical, self._high = self.quantiles([end, 0.5, 1 - end])

    def quantiles(self, levels: ArrayLike) -> Array:
        """The weighted quantiles of the standard errors."""
        return np.quantile(self.se, np.array(levels), weights=self.weights, method="inverted_cdf")

    def relative(self, se: Array) -> Array:
        """s: the SE over the median one. It stays within the history's range, as trends must."""
        return se.clip(self._low, self._high) / self._typical

    def merged(self, mu: float, beta: float) -> Rows:
        """The rows, merged where they agree in SE and in distance from the centre μ + β·s.

        They must agree to about a fifth, and a long history then costs little more than a short.
        """
        s = self.relative(self.se)
        across = np.round(5 * np.arcsinh((self.y - mu - beta * s) / self.se)).astype(int)
        down = np.round(5 * np.log(self.se / self.se.min())).astype(int)
        cell = (across - across.min()) * (down.max() + 1) + down
        counts = np.bincount(cell, self.weights).astype(float)
        average = lambda x: np.bincount(cell, self.weights * x)[counts > 0] / counts[counts > 0]
        return Rows(average(self.y), average(self.se), average(s), counts[counts > 0])


def focused_axis(centre: float, width: float, low: float, high: float) -> tuple[Array, Array]:
    """Points from low to high, close together within `width` of the centre, and their spacing."""
    # Even steps in u are even steps near the centre, and grow geometrically away from it.
    first, last = np.arcsinh((np.array([low, high]) - centre) / width) / 0.5
    u = 0.5 * np.arange(np.ceil(first), last)
    return centre + width * np.sinh(u), 0.5 * width * np.cosh(u)


def refocus(points: Array, steps: Array, mass: Array) -> tuple[float, float]:
    """Where the mass lies and how widely, given that it is known only to the nearest step."""
    centre = float(mass @ points)
    return centre, float(max(mass @ abs(points - centre), mass @ steps / 4))
