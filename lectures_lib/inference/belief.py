"""What every belief about one unknown number can tell you."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import ArrayLike
from scipy import special

from . import checks
from .checks import Array
from .functions import Function, finite_values
from .intervals import smooth_edges

Interval = tuple[float, float]
Seed = int | np.random.Generator | None

NODES, WEIGHTS = np.polynomial.legendre.leggauss(6)  # Gauss's rule for an integral over [-1, 1]
NEGLIGIBLE = 1e-300  # a state less probable than this is left out


def shown(value: float, spread: float = np.inf) -> str:
    """Six significant figures, or more if it takes more to show a tenth of `spread`.

    >>> shown(0.0123456789), shown(123456789.26, spread=2)
    ('0.0123457', '123456789.3')
    """
    ratio = abs(value) / spread if spread else 0
    return f"{value:.{int(np.clip(np.log10(ratio + 1) + 2.5, 6, 15))}g}"


def elementwise(formula: Callable[[Array], Array], x: ArrayLike, name: str = "x") -> Any:
    """Apply a formula for flat arrays to `x`: a float for a number, an array for an array."""
    rule = checks.PROBABILITY if name == "q" else ("a number", lambda x: ~np.isnan(x))
    array = checks.require(name, x, *rule)
    with np.errstate(divide="ignore", over="ignore"):  # log(0) = -inf is the right answer
        result = formula(array.ravel()).reshape(array.shape)
    return result if result.ndim else float(result)


class Belief(ABC):
    """A probability distribution for one unknown number. Beliefs never change once made.

    A subclass supplies its formulas for flat arrays (`_logpdf`, `_cdf`, `_sf`, `_quantile`)
    and its `knots`. This class checks the arguments and derives the summaries.
    """

    def _freeze(self, **attributes: Any) -> None:
        for value in attributes.values():
            if isinstance(value, np.ndarray):
                value.flags.writeable = False
        vars(self).update(attributes)

    def __setattr__(self, name: str, value: Any) -> None:
        raise AttributeError(f"cannot set {name}: a belief never changes, so make a new one")

    def _key(self) -> tuple[Any, ...]:
        return type(self), *(tuple(np.ravel(v)) for k, v in vars(self).items() if k[0] != "_")

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Belief) and self._key() == other._key()

    def __hash__(self) -> int:
        return hash(self._key())

    @abstractmethod
    def _logpdf(self, x: Array) -> Array: ...
    @abstractmethod
    def _cdf(self, x: Array) -> Array: ...
    @abstractmethod
    def _sf(self, x: Array) -> Array: ...
    @abstractmethod
    def _quantile(self, tail: Array, side: int) -> Array:
        """The value with probability `tail` ≤ ½ below it (side = 1) or above it (side = -1)."""

    @abstractmethod
    def _modes(self) -> Array: ...
    @abstractmethod
    def _hdi(self, mass: float) -> list[Interval] | Array: ...

    def _invert(self, q: Array, side: int) -> Array:
        """Quantiles, each measured from its nearer tail, whose probability has more digits."""
        x, near = np.empty_like(q), q <= 0.5
        for chosen, tail, direction in ((near, q, side), (~near, 1 - q, -side)):
            if chosen.any():
                x[chosen] = self._quantile(tail[chosen], direction)
        return x + 0.0  # never -0.0

    def _pdf(self, x: Array) -> Array:
        return np.exp(self._logpdf(x))

    @abstractmethod
    def knots(self) -> Array:
        """Increasing points that span the belief, with a nearly polynomial density between."""

    @abstractmethod
    def mean(self) -> float:
        """The expected value, E[θ]."""

    @abstractmethod
    def std(self) -> float:
        """The standard deviation, √E[(θ - E[θ])²]."""

    def pdf(self, x: ArrayLike) -> Any:
        """The density at `x`."""
        return elementwise(self._pdf, x)

    def logpdf(self, x: ArrayLike) -> Any:
        """The logarithm of the density at `x`."""
        return elementwise(self._logpdf, x)

    def cdf(self, x: ArrayLike) -> Any:
        """P(θ ≤ x)."""
        return elementwise(self._cdf, x)

    def sf(self, x: ArrayLike) -> Any:
        """P(θ > x), accurate even where ``1 - cdf(x)`` rounds to 0."""
        return elementwise(self._sf, x)

    def ppf(self, q: ArrayLike) -> Any:
        """The quantile: the value with probability `q` below it."""
        return elementwise(lambda q: self._invert(q, 1), q, "q")

    def isf(self, q: ArrayLike) -> Any:
        """The value with probability `q` above it."""
        return elementwise(lambda q: self._invert(q, -1), q, "q")

    def support(self) -> Interval:
        """The lowest and highest possible values, which may be infinite."""
        return self.ppf(0), self.isf(0)

    def median(self) -> float:
        """The value with half of the probability on each side."""
        return self.ppf(0.5)

    def mode(self) -> float:
        """The value of highest density. Raises ``ValueError`` unless there is exactly one."""
        modes = self._modes()
        if len(modes) > 1:
            raise ValueError(
                f"{self} has no single mode: its density is as high at {modes[0]:.6g} as at "
                f"{modes[-1]:.6g}"
            )
        return float(modes[0])

    def interval(self, mass: float = 0.95) -> Interval:
        """The equal-tailed credible interval, which leaves (1 - mass)/2 on each side.

        >>> from lectures_lib import Beta
        >>> print("%.4f to %.4f" % Beta(4, 3).interval(0.95))
        0.2228 to 0.8819
        """
        tail = (1 - _mass(mass)) / 2
        return self.ppf(tail), self.isf(tail)

    def hdi(self, mass: float = 0.95) -> list[Interval]:
        """The highest-density region {θ: p(θ) ≥ c} that holds `mass`, as (low, high) pieces.

        Where the density is flat at height c, the most central part of the flat is taken.

        >>> from lectures_lib import Beta
        >>> np.round(Beta(0.5, 0.5).hdi(0.9), 4).tolist()
        [[0.0, 0.4218], [0.5782, 1.0]]
        """
        return [(float(low), float(high)) for low, high in self._hdi(_mass(mass))]

    def _lower_until(
        self, mass: float, above: Callable[[float], Array], top: float, bottom: float
    ) -> Array:
        """The (low, high) pieces `above` a level, which is lowered until they hold `mass`."""
        from scipy.optimize import brentq

        excess = lambda level: self._between(above(level)).sum() - mass
        return above(brentq(excess, bottom, top, xtol=1e-15 * (top - bottom), maxiter=500))

    def rvs(self, size: int | tuple[int, ...] | None = None, rng: Seed = None) -> Any:
        """Random draws; `rng` is a seed or a NumPy ``Generator``. Without `size`, one float."""
        shape = () if size is None else tuple(checks.count("size", n) for n in np.ravel(size))
        draws = self._rvs(shape, np.random.default_rng(rng))
        return float(draws) if size is None else draws

    def _rvs(self, shape: tuple[int, ...], rng: np.random.Generator) -> Array:
        return self.ppf(rng.random(shape))

    def _between(self, edges: Array) -> Array:
        """The probability between neighbouring edges, from the nearer tail to keep its digits."""
        upper = edges > self.mean()
        tail = np.empty_like(edges)
        tail[~upper], tail[upper] = self.cdf(edges[~upper]), self.sf(edges[upper])
        p = np.diff(np.where(upper, -tail, tail)) + np.diff(upper)  # the cdf is 1 - sf
        return np.where(p > NEGLIGIBLE, p, 0)

    @cached_property
    def _edges(self) -> Array:
        """The knots, and points about 0.5% of the probability apart, so that no window can hide."""
        knots = edges = self.knots()
        for _ in range(2):
            edges = np.union1d(knots, np.interp(np.arange(1, 200) / 200, self.cdf(edges), edges))
        return edges

    def _edges_with(self, breakpoints: ArrayLike) -> Array:
        declared = checks.require("breakpoints", breakpoints, "a number", lambda x: ~np.isnan(x))
        return np.union1d(self._edges, declared.clip(self._edges[0], self._edges[-1]))

    def _inside(self, theta: Array) -> Array:
        """θ, kept off the very ends, where the density or a function like log θ may be infinite."""
        low, high = self._edges[[0, -1]]
        return theta.clip(np.nextafter(low, high), np.nextafter(high, low))

    def quadrature(self, breakpoints: ArrayLike = ()) -> tuple[Array, Array]:
        """Increasing nodes, and weights that sum to 1, with E[f(θ)] ≈ Σ weight · f(node).

        The function must be smooth between the `breakpoints`: list its kinks and steps there.

        >>> from lectures_lib import Normal
        >>> nodes, weights = Normal(0, 1).quadrature(breakpoints=[0])
        >>> print(f"{weights @ abs(nodes):.6f}")  # √(2/π)
        0.797885
        """
        edges = self._edges_with(breakpoints)
        p = self._between(edges)
        low, width, p = edges[:-1][p > 0], np.diff(edges)[p > 0], p[p > 0]
        nodes = self._inside(low[:, None] + width[:, None] * (NODES + 1) / 2)
        # Each interval shares its probability among its nodes, by Gauss's weight times the density.
        logs = np.log(WEIGHTS) + np.nan_to_num(self.logpdf(nodes))
        weights = p[:, None] * special.softmax(logs, axis=1)
        return nodes[weights > NEGLIGIBLE], weights[weights > NEGLIGIBLE]

    def states(self, f: Function, breakpoints: ArrayLike = ()) -> tuple[Array, Array]:
        """Increasing values of θ and their probabilities p, for which E[f(θ)] is ``f(θ) @ p``.

        This is `quadrature`, once the kinks and steps of `f` have been found. Here `f` must take
        an array, and it may give a row of values for each of several functions.
        """
        rows = lambda theta: np.reshape(f(self._inside(theta.ravel())), (-1, *theta.shape))
        return self.quadrature(smooth_edges(rows, self._edges_with(breakpoints), self._between))

    def expect(self, f: Function, breakpoints: ArrayLike = ()) -> float:
        """The expected value E[f(θ)] = ∫ f(θ) p(θ) dθ.

        `f` may take arrays or single numbers. Its kinks and steps are found automatically, but
        a spike that covers under 0.1% of the probability needs its ends listed in `breakpoints`.
        Raises ``ValueError`` if `f` is undefined somewhere, or if the integral does not settle.

        >>> from lectures_lib import Beta
        >>> print(f"{Beta(42, 1278).expect(lambda rate: rate > 0.02):.5f}")
        0.99725
        """
        values = lambda theta: finite_values("f", f, theta)
        theta, p = self.states(values, breakpoints)
        return float(np.average(values(theta), weights=p))


def check_belief(name: str, value: Belief) -> Belief:
    """The value, if it is a belief."""
    if not isinstance(value, Belief):
        raise ValueError(
            f"{name} must be a belief about one unknown, such as Beta(4, 3), not {value!r:.80}"
        )
    return value


def _mass(mass: float) -> float:
    checks.require("mass", mass, "between 0 and 1, such as 0.95", lambda x: (x > 0) & (x < 1))
    return checks.finite("mass", mass)
