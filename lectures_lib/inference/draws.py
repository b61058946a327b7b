"""Beliefs known only through a sample: about one unknown, or about several."""

from collections.abc import Iterator
from itertools import product
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from . import checks
from .belief import Belief, Interval, shown
from .checks import Array
from .functions import Function, States, finite_values


class Draws(Belief):
    """A belief that gives each of `values` the same probability.

    The values are a flat list, or one parameter's (chain, draw) array from a sampler.
    It has no density, and so no `pdf` or `mode`. Its quantiles are draws, never values between
    them, and its `hdi` is the one shortest interval.

    Examples
    --------
    >>> draws = Draws([3, 1, 2, 10, 4])
    >>> draws.mean(), draws.sf(3), draws.hdi(0.8)
    (4.0, 0.4, [(1.0, 4.0)])
    """

    values: Array
    _sorted: Array

    def __init__(self, values: ArrayLike) -> None:
        array = _pooled_chains("values", values)
        self._freeze(values=array, _sorted=np.sort(array))

    def __repr__(self) -> str:
        mean, sd = self.mean(), self.std()
        return f"Draws({len(self.values)} values, mean {shown(mean, sd)}, SD {shown(sd)})"

    def mean(self) -> float:
        """The average of the draws."""
        return float(self.values.mean())

    def std(self) -> float:
        """The SD of the draws, dividing by their number."""
        return float(self.values.std())

    def median(self) -> float:
        """The middle draw, or the average of the middle two."""
        return float(np.median(self._sorted))

    def knots(self) -> Array:
        """The distinct draws, at which the cdf steps."""
        return np.unique(self._sorted)

    def quadrature(self, breakpoints: ArrayLike = ()) -> tuple[Array, Array]:
        """The draws, in their own order and equally weighted."""
        return self.values, np.full(len(self.values), 1 / len(self.values))

    def states(self, f: Function, breakpoints: ArrayLike = ()) -> tuple[Array, Array]:
        """The draws in increasing order, equally probable, whatever the function."""
        return self._sorted, self.quadrature()[1]

    def _logpdf(self, x: Array) -> Array:
        raise ValueError("Draws have no density: plot a histogram of their values")

    def _modes(self) -> Array:
        raise ValueError("Draws have no density, and so no mode: use the mean or the median")

    def _cdf(self, x: Array) -> Array:
        return np.searchsorted(self._sorted, x, side="right") / len(self.values)

    def _sf(self, x: Array) -> Array:
        n = len(self.values)
        return (n - np.searchsorted(self._sorted, x, side="right")) / n

    def _needed(self, q: Any) -> Any:
        """The fewest draws that make up a share `q`, forgiving the rounding in 0.07 × 100."""
        return np.ceil(q * len(self.values) * (1 - 1e-12)).astype(int).clip(1)

    def _quantile(self, tail: Array, side: int) -> Array:
        return self._sorted[self._needed(tail if side == 1 else 1 - tail) - 1]

    def _hdi(self, mass: float) -> list[Interval]:
        highs = self._sorted[self._needed(mass) - 1 :]
        best = np.argmin(highs - self._sorted[: len(highs)])
        return [(self._sorted[best], highs[best])]


class JointDraws:
    """A belief about several unknowns, in which each draw is one equally probable state.

    A payoff reads the state by name, as in ``lambda s: 400_000 * s["effect"] - s["cost"]``.
    ``draws["effect"]`` is the `Draws` of one unknown, and `names` lists them all.

    Parameters
    ----------
    draws
        A dictionary of names and their draws, all flat or all (chain, draw) arrays of one shape;
        a DataFrame with a column for each unknown; or a PyMC or ArviZ posterior, in which a vector
        `theta` becomes the unknowns "theta[0]", "theta[1]" and so on, by its coordinates.

    Examples
    --------
    >>> draws = JointDraws({"effect": [0.01, 0.03], "cost": [5_000, 6_000]})
    >>> draws["cost"].mean(), draws.expect(lambda s: 400_000 * s["effect"] - s["cost"])
    (5500.0, 2500.0)
    """

    def __init__(self, draws: Any) -> None:
        draws = getattr(draws, "posterior", draws) if not hasattr(draws, "iloc") else draws
        named = list(_unknowns(draws)) if hasattr(draws, "items") else []
        names = [name for name, _ in named]
        if not names or len(set(names)) < len(names) or not all(names):
            raise ValueError(
                "draws must give each unknown a name of its own, as a dictionary, a DataFrame or a "
                f"PyMC or ArviZ posterior does, not {draws!r:.80}"
            )
        columns = checks.aligned(**dict(named))
        shapes = dict(zip(names, map(np.shape, columns), strict=True))
        if len(set(shapes.values())) > 1:
            raise ValueError(f"draws must all have one shape, so that they pair up, not {shapes}")
        self._states = np.empty(np.size(columns[0]), dtype=[(name, float) for name in names])
        for name, column in zip(names, columns, strict=True):
            self._states[name] = _pooled_chains(f"draws[{name!r}]", column)
        self._states.flags.writeable = False

    @property
    def names(self) -> list[str]:
        """The names of the unknowns."""
        return list(self._states.dtype.names or ())

    def __getitem__(self, name: str) -> Draws:
        if name not in self.names:
            raise ValueError(f"an unknown must be one of {self.names}, not {name!r}")
        return Draws(self._states[name])

    def __repr__(self) -> str:
        return f"JointDraws({len(self._states)} draws of {', '.join(self.names)})"

    def states(self) -> tuple[States, Array]:
        """The draws, as a NumPy array with a field for each name, and their probabilities."""
        return self._states, np.full(len(self._states), 1 / len(self._states))

    def expect(self, f: Function) -> float:
        """The average of `f` over the draws. Like a payoff, it reads the state by name."""
        return float(finite_values("f", f, self._states).mean())


def _unknowns(draws: Any) -> Iterator[tuple[str, Any]]:
    """Each name and its draws, with a posterior's arrays split into their entries."""
    for name, values in draws.items():
        if hasattr(values, "data_vars"):
            raise ValueError(f"draws has no posterior: pass one of its groups, such as .{name}")
        if not hasattr(values, "dims"):
            yield str(name), values
            continue
        sampled = [dim for dim in ("chain", "draw", "sample") if dim in values.dims]
        others = [dim for dim in values.dims if dim not in sampled] if sampled else []
        array = values.transpose(*others, *sampled, ...).to_numpy()
        labels = product(*(values[dim].to_numpy() for dim in others))
        for index, label in zip(np.ndindex(array.shape[: len(others)]), labels, strict=True):
            yield f"{name}[{', '.join(map(str, label))}]" if label else str(name), array[index]


def _pooled_chains(name: str, values: Any) -> Array:
    """One unknown's draws as a flat array, with each chain after the one before."""
    array = checks.require(name, values, "a finite number", np.isfinite)
    if array.ndim != 2:
        return checks.finite_array(name, array)
    if hasattr(values, "dims"):  # ArviZ names its axes
        several = set(values.dims) != {"chain", "draw"}
    else:
        several = hasattr(values, "iloc") or array.shape[0] > array.shape[1] > 1
    if several:
        raise ValueError(
            f"{name} has shape {array.shape}, which looks like the draws of several "
            "unknowns. Select one, or name them in JointDraws. If they are chains, use np.ravel"
        )
    return checks.finite_array(name, array.ravel())
