"""The Beta belief about a rate, and the counts that it predicts."""

from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import ArrayLike
from scipy import special

from . import checks
from .belief import Belief, Interval, Seed, elementwise, shown
from .checks import Array
from .intervals import bisect


class Beta(Belief):
    """A belief about a rate θ, with density proportional to θ^(a - 1) (1 - θ)^(b - 1).

    Parameters
    ----------
    a, b
        Positive shapes, which act like counts of successes and failures already seen.

    Examples
    --------
    >>> Beta(1, 1).update(successes=41, trials=1318)
    Beta(42, 1278)
    """

    a: float
    b: float

    def __init__(self, a: float, b: float) -> None:
        self._freeze(a=checks.positive("a", a), b=checks.positive("b", b))

    def __repr__(self) -> str:
        return f"Beta({shown(self.a, 10)}, {shown(self.b, 10)})"

    def update(self, successes: int, trials: int) -> "Beta":
        """The posterior after k successes in n trials: Beta(a + k, b + n - k)."""
        k, n = checks.count("successes", successes), checks.count("trials", trials)
        if k > n:
            raise ValueError(f"successes must be at most trials ({n}), not {k}")
        return Beta(self.a + k, self.b + (n - k))

    def predictive(self, trials: int) -> "BetaBinomial":
        """The distribution of the number of successes in `trials` further trials."""
        return BetaBinomial(checks.count("trials", trials), self.a, self.b)

    def mean(self) -> float:
        """a / (a + b)."""
        return self.a / (self.a + self.b)

    def std(self) -> float:
        """√(ab / (a + b + 1)) / (a + b)."""
        n = self.a + self.b
        return (self.a / n * self.b / n / (n + 1)) ** 0.5

    def _logpdf(self, x: Array) -> Array:
        a, b = self.a, self.b
        log = special.xlogy(a - 1, x) + special.xlog1py(b - 1, -x) - _log_beta(a, b)
        return np.where((x < 0) | (x > 1), -np.inf, log)

    def _cdf(self, x: Array) -> Array:
        return special.betainc(*_within_reach(self.a, self.b), x.clip(0, 1))

    def _sf(self, x: Array) -> Array:
        return special.betaincc(*_within_reach(self.a, self.b), x.clip(0, 1))

    def _quantile(self, tail: Array, side: int) -> Array:
        area = self._cdf if side == 1 else self._sf
        x = (special.betaincinv if side == 1 else special.betainccinv)(self.a, self.b, tail)
        # SciPy's inverse can be many SDs out at large shapes. If so, search the log odds.
        wrong = ~(abs(area(x) - tail) <= 1e-7 * tail)
        if wrong.any():
            is_past = lambda log_odds: side * (area(special.expit(log_odds)) - tail[wrong]) >= 0
            x[wrong] = special.expit(bisect(is_past, -750, 40))
        return x

    def _rvs(self, shape: tuple[int, ...], rng: np.random.Generator) -> Array:
        return rng.beta(self.a, self.b, shape)

    def _modes(self) -> Array:
        a, b = self.a, self.b
        if a > 1 and b > 1:
            return np.array([(a - 1) / ((a - 1) + (b - 1))])
        return np.array([0.0, 1.0] if max(a, b) < 1 or a == b else [float(a > b)])

    def _hdi(self, mass: float) -> list[Interval]:
        a, b = self.a, self.b
        if a == b == 1:  # every region is equally dense: take the central one
            return [self.interval(mass)]
        if (a - 1) * (b - 1) <= 0:  # the density only falls, or only rises
            return [(0, self.ppf(mass))] if a < b else [(self.isf(mass), 1)]
        if a > 1:  # a peak leaves its tails out
            return [self._equally_dense(tails=1 - mass)]
        low, high = self._equally_dense(tails=mass)  # and a U keeps them
        return [(0, low), (high, 1)]

    def _equally_dense(self, tails: float) -> Interval:
        """The two rates of equal density that have probability `tails`, in all, outside them."""
        from scipy.optimize import brentq

        def ends(log_odds: float) -> Array:
            """The rates, if the lower tail and the upper share their probability at these odds."""
            lower, upper = tails * special.expit([log_odds, -log_odds])
            return np.array([self.ppf(lower), self.isf(upper)])

        # Ends that round to 0 or 1 are kept just inside, and in their order.
        inside = lambda rates: rates.clip([1e-300, 1e-299], [1 - 1e-15, 1 - 1e-16])
        gap = lambda log_odds: np.diff(self.logpdf(inside(ends(log_odds))))[0]
        if gap(-40) * gap(40) > 0:  # one tail is too thin to matter
            return tuple(ends(np.inf if (self.a > self.b) == (self.a > 1) else -np.inf))
        return tuple(ends(brentq(gap, -40, 40, xtol=1e-10)))

    def knots(self) -> Array:
        """From 0 to 1, at even steps in the log odds, and at longer steps in the far tails."""
        centre, spread = np.log(self.a / self.b), np.sqrt(1 / self.a + 1 / self.b)
        body = centre + min(spread, 1) * np.arange(-40, 41)
        return np.unique(special.expit(np.r_[-np.inf, -680:-40:20, -40:38, body, np.inf]))


def _within_reach(a: Any, b: Any) -> tuple[Any, Any]:
    """The shapes, unless they are so large that SciPy's Beta functions lose their fifth digit."""
    if (total := np.max(a + b, initial=0)) > 4e9:
        raise ValueError(
            f"a Beta's shapes, with any further trials, must add up to 4e9 or less, not "
            f"{total:g}. For a rate known so well, use Normal(belief.mean(), belief.std())"
        )
    return a, b


def _log_beta(a: Any, b: Any) -> Any:
    return special.betaln(*_within_reach(a, b))


def beta_greater(a: float, b: float, c: float, d: float) -> float:
    """P(X > Y) = ∫ p_X(t) P(Y < t) dt for X ~ Beta(a, b) and Y ~ Beta(c, d).

    In the log odds the integrand is one smooth peak, which evenly spaced points sum very well.
    """
    if a * d > c * b:  # find the smaller probability, to keep its digits
        return 1 - beta_greater(c, d, a, b)
    if 1 / a + 1 / b > 1 / c + 1 / d:  # average over the narrower: X > Y means 1 - Y > 1 - X
        a, b, c, d = d, c, b, a
    # The peak lies where the two rates' pooled counts put it.
    centre, spread = np.log((a + c) / (b + d)), (1 / (a + c) + 1 / (b + d)) ** 0.5
    step = 0.6 * min(spread, 0.5)
    low = max(centre - 10 * spread - 30 / (a + c), -100)
    high = min(centre + 10 * spread + 30 / b, 100)
    log_odds = np.arange(low, high + step, step)
    log_rate, log_rest = special.log_expit(log_odds), special.log_expit(-log_odds)
    weights = step * np.exp(a * log_rate + b * log_rest - _log_beta(a, b))
    # A rate near 1 has lost the digits of 1 - rate, so there P(Y < t) is P(1 - Y > 1 - t).
    below = np.append(
        special.betainc(c, d, np.exp(log_rate[log_odds < 10])),
        special.betaincc(d, c, np.exp(log_rest[log_odds >= 10])),
    )
    # Small shapes reach past log odds of ±100, where the remaining terms are geometric series.
    series = lambda decay: np.exp(-decay * step) / -np.expm1(-decay * step)
    before = weights[0] * below[0] * series(a + c)
    after = weights[-1] * (series(b) - (1 - below[-1]) * series(b + d)) if high == 100 else 0
    return float(before + weights @ below + after)


@dataclass(frozen=True, repr=False)
class BetaBinomial:
    """The number of successes in n trials whose common rate is Beta(a, b).

    P(k) = C(n, k) B(a + k, b + n - k) / B(a, b). Make one with `Beta.predictive`.

    Examples
    --------
    >>> Beta(1, 1).predictive(trials=3).pmf([0, 1, 2, 3])
    array([0.25, 0.25, 0.25, 0.25])
    """

    trials: int
    a: float
    b: float

    def __repr__(self) -> str:
        return f"{Beta(self.a, self.b)}.predictive(trials={self.trials})"

    def _logpmf(self, x: Array) -> Array:
        n, a, b = self.trials, self.a, self.b
        k = np.floor(x.clip(0, n))
        log_ways = -np.log(n + 1) - special.betaln(k + 1, n - k + 1)  # log C(n, k)
        log = log_ways + _log_beta(a + k, b + (n - k)) - _log_beta(a, b)
        return np.where(k == x, np.minimum(log, 0), -np.inf)

    def logpmf(self, k: ArrayLike) -> Any:
        """log P(exactly k successes)."""
        return elementwise(self._logpmf, k, "k")

    def pmf(self, k: ArrayLike) -> Any:
        """P(exactly k successes)."""
        return elementwise(lambda k: np.exp(self._logpmf(k)), k, "k")

    def cdf(self, k: ArrayLike) -> Any:
        """P(at most k successes)."""
        return elementwise(self._cdf, k, "k")

    def sf(self, k: ArrayLike) -> Any:
        """P(more than k successes), which is P(at most n - k - 1 failures)."""
        failures = BetaBinomial(self.trials, self.b, self.a)
        return elementwise(lambda k: failures._cdf(self.trials - np.floor(k) - 1), k, "k")

    def _cdf(self, x: Array) -> Array:
        n = self.trials
        k = np.floor(x).clip(-1, n).astype(np.int64)
        if n < 1000 * len(k):
            sums = np.r_[0, self.pmf(np.arange(n + 1)).cumsum()]
            return sums[k + 1] / sums[-1]
        # A trial succeeds if a uniform draw falls below θ. So at most k do if the (k + 1)th
        # smallest of n such draws, which is Beta(k + 1, n - k), is above θ.
        at_most = lambda k: beta_greater(k + 1, n - k, self.a, self.b) if 0 <= k < n else k == n
        return np.array([at_most(each) for each in k.tolist()], dtype=float)

    def mean(self) -> float:
        """n a / (a + b)."""
        return self.trials * Beta(self.a, self.b).mean()

    def std(self) -> float:
        """√(n (a + b + n)) times the SD of the rate."""
        return (self.trials * (self.a + self.b + self.trials)) ** 0.5 * Beta(self.a, self.b).std()

    def rvs(self, size: int | tuple[int, ...] | None = None, rng: Seed = None) -> Any:
        """Random counts: draw a rate, then the successes at that rate."""
        rng = np.random.default_rng(rng)
        return rng.binomial(self.trials, Beta(self.a, self.b).rvs(size, rng))
