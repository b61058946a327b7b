"""The one shortcut: linear payoffs, a normal belief or a mixture, and exponential utility.

These are the formulas of chapters 10 and 11, applied to each component. Indifference to risk is
the case r = 0.
"""

from collections.abc import Collection
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
from scipy import special

from ..inference.belief import NEGLIGIBLE
from ..inference.checks import Array
from ..inference.functions import Constant, Function, evaluate
from ..inference.intervals import switches
from ..inference.mixture import CutOffMixture, NormalMixture
from ..inference.normal import Normal, combine, log_density
from .information import first_best, normal_between
from .utility import LINEAR, ExponentialUtility, certainty_equivalents

# Where a payoff is tried before it is taken for a line, in SDs. The multiples of the golden ratio
# make any run of SAMPLE an evenly spread sample of N(0, 1), which leaves a window no room to hide.
SAMPLE = special.ndtri(np.arange(1, 6001) * (1 + 5**0.5) / 2 % 1)
TAILS = np.r_[np.arange(3, 8, 0.025), np.geomspace(8, 1e20, 100)]


@dataclass(frozen=True)
class NormalClosedForm:
    """Payoffs intercept + slope · t, where t, the distance of θ from its mean, is a normal mixture.

    Intercepts and slopes are columns, with a row for each action. Components run along the rows.
    """

    intercepts: Array
    slopes: Array
    weights: Array
    locs: Array
    scales: Array
    utility: ExponentialUtility

    def _values(self, means: Array, sds: Array, action: Any = ...) -> Array:
        """A normal payoff is worth its mean less r / 2 times its variance."""
        r, slopes = self.utility.risk_aversion, self.slopes[action]
        return self.intercepts[action] + slopes * means - r / 2 * (slopes * sds) ** 2

    def certainty_equivalents(self) -> Array:
        return certainty_equivalents(
            self.utility, self._values(self.locs, self.scales), self.weights
        )

    def payoff_sds(self) -> Array:
        return abs(self.slopes[:, 0]) * np.sqrt(self.weights @ (self.locs**2 + self.scales**2))

    def is_quick(self) -> bool:
        """Under risk aversion, `evsi` weighs each component for each action at each change."""
        return self.utility == LINEAR or len(self.slopes) ** 2 * len(self.weights) < 100_000

    def evsi(self, se: float) -> float:
        """The value of choosing after an estimate y ~ N(θ, se²). At se = 0 it is the EVPI."""
        r, slopes, scales = self.utility.risk_aversion, self.slopes, self.scales
        if r and (abs(r * slopes) * (abs(self.locs) + scales)).max() < 1e-8:  # lost in rounding
            return replace(self, utility=LINEAR).evsi(se)
        # Only differences matter, and they keep more digits when measured from the best action now.
        gain = replace(self, intercepts=self.intercepts - self.certainty_equivalents().max())

        # Each component predicts a normal y. Weighting it by exp(-r · payoff) moves only its mean.
        centres, sds = self.locs - r * slopes * scales**2, np.hypot(scales, se)
        # Two lines change places at one y at most, so the two extremes show every change of choice.
        ends = np.array([(centres - 12 * sds).min(), (centres + 12 * sds).max()])
        zoom = 1e6 * np.ptp(ends) / sds.min()
        cuts, chosen = switches(lambda y: gain._best_after(y[:, None], se), ends, zoom)

        # From here on, each row is a range of y, with the action that is chosen there.
        low = (np.r_[-np.inf, cuts][:, None] - centres[chosen]) / sds
        high = (np.r_[cuts, np.inf][:, None] - centres[chosen]) / sds
        gains = gain._values(self.locs, scales, chosen)
        if r:
            logs = np.log(self.weights) + _log_normal_between(low, high) - r * gains
            return max(0.0, float(-np.logaddexp.reduce(logs.ravel()) / r))
        preposterior_sds = slopes[chosen] * scales**2 / sds
        phi = lambda z: np.exp(log_density(z, 0, 1))
        terms = gains * normal_between(low, high) + preposterior_sds * (phi(low) - phi(high))
        return max(0.0, float(terms.sum(axis=0) @ self.weights))

    def _best_after(self, y: Array, se: float) -> Array:
        """The best action after each of a column of estimates, updating as a mixture does."""
        r = self.utility.risk_aversion
        logs = np.log(self.weights) + log_density(y, self.locs, np.hypot(self.scales, se))
        logs -= logs.max(axis=1, keepdims=True)
        logs -= np.log(np.exp(logs).sum(axis=1, keepdims=True))
        means, sds = combine(self.locs, self.scales, y, se)
        if not r or not se:  # only the posterior mean matters
            return first_best(self.intercepts + self.slopes * (np.exp(logs) * means).sum(axis=1))
        values = (self._values(means, sds, action) for action in range(len(self.slopes)))
        return first_best(
            np.array([-np.logaddexp.reduce(logs - r * v, axis=1) / r for v in values])
        )


def _log_normal_between(low: Array, high: Array) -> Array:
    """The logarithm of `normal_between`, for chances too small for a float."""
    near, far = special.log_ndtr(np.minimum(high, -low)), special.log_ndtr(np.minimum(low, -high))
    return near + special.xlogy(1, -np.expm1(np.minimum(far - near, 0)))


def normal_closed_form(
    payoffs: Collection[Function], belief: Any, utility: Function
) -> NormalClosedForm | None:
    """The problem in closed form, if it has one."""
    if isinstance(belief, Normal):
        weights, locs, scales = np.array([[1.0], [belief.loc], [belief.scale]])
    elif isinstance(belief, NormalMixture):
        live = belief.weights > NEGLIGIBLE
        weights, locs, scales = belief.weights[live], belief.locs[live], belief.scales[live]
    else:
        return None
    if not isinstance(utility, ExponentialUtility):
        return None
    if isinstance(belief, CutOffMixture) and utility != LINEAR:
        return None  # its states will show whether the answer is set by where the tails end

    mean, sd = belief.mean(), belief.std()
    counts = np.diff(np.round(len(SAMPLE) * weights.cumsum()).astype(int), prepend=0)
    sample = locs.repeat(counts) + scales.repeat(counts) * SAMPLE
    theta = np.concatenate([sample, locs, mean - sd * TAILS, mean + sd * TAILS])
    lines = [_line(payoff, mean, 1e9 * (sd + abs(mean)), theta) for payoff in payoffs]
    if None in lines:
        return None
    intercepts, slopes = np.array(lines).T[:, :, None]
    return NormalClosedForm(intercepts, slopes, weights, locs - mean, scales, utility)


@np.errstate(all="ignore")
def _line(payoff: Function, mean: float, far: float, theta: Array) -> tuple[float, float] | None:
    """The payoff's value at the mean and its slope, if it is a line at every θ."""
    if isinstance(payoff, Constant):
        return (payoff.amount, 0) if np.isfinite(payoff.amount) else None
    below, intercept, above = evaluate(payoff, mean + np.array([-far, 0, far]))
    slope = (above - below) / (2 * far)

    def is_on_line(theta: Any, values: Array) -> bool:
        rounding = 1e-14 * (abs(intercept) + abs(slope) * (abs(theta) + abs(mean)))
        return bool((abs(values - intercept - slope * (theta - mean)) - rounding <= 0).all())

    # Most curves show in the first test, which is far cheaper.
    linear = is_on_line(mean + far, above) and is_on_line(theta, evaluate(payoff, theta))
    return (intercept, slope) if linear else None
