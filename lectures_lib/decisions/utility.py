"""Utilities, and what they make a lottery worth. Any increasing function of the payoff is one."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from ..inference.checks import Array, finite
from ..inference.functions import Function, evaluate


@dataclass(frozen=True, repr=False)
class ExponentialUtility:
    """The one kind of utility under which a sure gain changes no choice, however large it is."""

    risk_aversion: float

    def __call__(self, payoff: Any) -> Any:
        r = self.risk_aversion
        return -np.expm1(-r * np.asarray(payoff)) / r if r else payoff

    def __repr__(self) -> str:
        return f"exponential_utility({self.risk_aversion:g})"


@dataclass(frozen=True, repr=False)
class WealthUtility:
    """A `shape`, such as the logarithm, applied to the wealth that a payoff leaves."""

    shape: np.ufunc
    wealth: float

    def __call__(self, payoff: Any) -> Any:
        return self.shape(self.wealth + payoff)

    def __repr__(self) -> str:
        return f"{self.shape.__name__}_utility({self.wealth:.12g})"


LINEAR = ExponentialUtility(0)


def exponential_utility(risk_aversion: float) -> ExponentialUtility:
    """u(x) = (1 - exp(-r x)) / r, which is u(x) = x at r = 0 and seeks risk when r < 0.

    A normal payoff is worth its mean less r / 2 times its variance.

    >>> print(round(exponential_utility(1 / 6000)(3000)))
    2361
    """
    return ExponentialUtility(finite("risk_aversion", risk_aversion))


def sqrt_utility(wealth: float = 0) -> Function:
    """u(x) = √(wealth + x).

    >>> print(sqrt_utility(wealth=100)(-36))
    8.0
    """
    return WealthUtility(np.sqrt, finite("wealth", wealth))


def log_utility(wealth: float = 0) -> Function:
    """u(x) = log(wealth + x).

    >>> print(log_utility(wealth=100)(-99))
    0.0
    """
    return WealthUtility(np.log, finite("wealth", wealth))


def as_utility(utility: Function | None) -> Function:
    """The utility itself, where None stands for indifference to risk."""
    if utility is not None and not callable(utility):
        raise ValueError(f"utility must be a function of the payoff, or None, not {utility!r}")
    return LINEAR if utility is None else utility


class UndefinedUtility(ValueError):
    """A payoff that can occur has no utility."""

    def __init__(self, payoffs: Array) -> None:
        example = np.sort(payoffs)[len(payoffs) // 2]
        super().__init__(
            f"the utility is undefined or infinite at a payoff of {example:g}, which can occur; it "
            "must be defined on the whole of the belief's support, as exponential_utility is"
        )


def utilities(utility: Function, payoffs: Array) -> Array:
    """u(x) for each payoff, all of them finite."""
    values = evaluate(utility, payoffs)
    if not np.isfinite(values).all():
        raise UndefinedUtility(payoffs[~np.isfinite(values)])
    return values


def rescaled_utilities(utility: Function, payoffs: Array, typical: Any) -> Array:
    """Utilities that give the same choices, and that floats can tell apart at any stakes.

    An exponential utility measures the payoffs from a `typical` one. Others are left as they are.
    """
    if not isinstance(utility, ExponentialUtility):
        return utilities(utility, payoffs)
    r, gains = utility.risk_aversion, payoffs - typical
    if not r:
        return gains
    return -np.expm1(np.minimum(-r * gains, 700)) * np.sign(r)  # exp(710) would overflow


def certainty_equivalent(utility: Function, payoffs: Array, p: Array) -> float:
    """The sure payoff c with u(c) = Σ p u(x)."""
    payoffs, p = payoffs[p > 0], p[p > 0]
    if utility == LINEAR:
        return float(payoffs[p.argmax()] + p @ (payoffs - payoffs[p.argmax()]))  # exact if sure
    if isinstance(utility, ExponentialUtility):
        # c = -log(Σ p exp(-r x)) / r. The second step restores the digits that a small r loses.
        r = utility.risk_aversion
        c = np.clip(-np.logaddexp.reduce(np.log(p) - r * payoffs) / r, payoffs.min(), payoffs.max())
        return float(c - np.log1p(-np.sign(r) * p @ rescaled_utilities(utility, payoffs, c)) / r)

    from scipy.optimize import brentq

    order = payoffs.argsort()
    payoffs, p, values = payoffs[order], p[order], utilities(utility, payoffs[order])
    falls = np.diff(values) < -1e-12 * (abs(values[1:]) + p @ abs(values))
    if falls.any():
        where = payoffs[falls.argmax()]
        raise ValueError(f"utility falls after a payoff of {where:g}; it must be increasing")
    u = lambda payoff: utilities(utility, np.array([payoff]))[0]
    expected = np.clip(p @ values, *sorted([u(payoffs[0]), u(payoffs[-1])]))
    c = brentq(lambda c: u(c) - expected, payoffs[0], payoffs[-1], xtol=1e-300, maxiter=2000)
    flat = np.ptp(payoffs) > 0 and u(c + 1e-7 * (np.ptp(payoffs) + abs(c))) <= u(c)
    jumps = abs(u(c) - expected) > 1e-6 * np.ptp(values) + 1e-12 * abs(expected)
    if flat or jumps:
        raise ValueError(
            f"utility is flat or jumps at a payoff of {c:g}, so no certainty equivalent exists; "
            "it must rise steadily (exponential_utility does at any stakes)"
        )
    return c


def certainty_equivalents(utility: Function, table: Array, p: Array) -> Array:
    """The certainty equivalent of each row of a table of payoffs."""
    return np.array([certainty_equivalent(utility, row, p) for row in table])


def price(utility: Function, payoffs: Array, p: Array, sure: float) -> float:
    """The most worth paying to swap a sure payoff for a lottery: Σ p u(x - price) = u(sure)."""
    if isinstance(utility, ExponentialUtility):
        return max(0.0, certainty_equivalent(utility, payoffs - sure, p))

    from scipy.optimize import brentq

    payoffs, p, now = payoffs[p > 0], p[p > 0], utilities(utility, np.array([sure]))

    def surplus(paid: float) -> float:
        value = float(p @ (evaluate(utility, payoffs - paid) - now))
        return value if np.isfinite(value) else -1.0  # a price that cannot be paid is too high

    if surplus(0) <= 0:
        return 0.0
    most = brentq(surplus, 0, 2 * (payoffs.max() - sure), xtol=1e-300, rtol=1e-11, maxiter=2000)
    utilities(utility, payoffs - most * (1 + 1e-9))  # raises if it was the means that ran out
    return float(most)
