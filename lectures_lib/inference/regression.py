"""The linear model y = Xβ + ε, with independent errors ε ~ N(0, σ²).

Nothing here adds an intercept or standardises a column.
"""

from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import ArrayLike
from scipy.special import betaln, gammaln, ndtri, stdtrit

from .belief import Seed
from .checks import (
    aligned,
    count,
    finite,
    finite_array,
    positive,
    probability,
    require,
    same_labels,
)
from .results import Result, table, written

# The posterior's covariance has a row and a column for each coefficient: 200 MB at this size.
MOST_COEFFICIENTS = 5000


def ridge(X: ArrayLike, y: ArrayLike, penalty: float) -> np.ndarray:
    """Return the β that minimises RSS + λ Σ βⱼ², where λ is `penalty`.

    This is the posterior mode, and mean, under the prior βⱼ ~ N(0, σ²/λ).
    A penalty of 0 gives least squares, and the shortest β if several fit equally well.

    Examples
    --------
    >>> ridge([1, 2, 3], [2, 3, 7], penalty=2)
    array([1.8125])
    """
    X, y = _data(X, y)
    if finite("penalty", penalty) < 0:
        raise ValueError(f"penalty must be 0 or more, not {penalty}")
    X, y = _independent_rows(X, y)
    rank, p = X.shape
    # A part of β at right angles to every row adds to the penalty and not to the fit. So β is
    # made of the rows, and there are no more unknowns than rows, however many the columns.
    basis = np.linalg.qr(X.T).Q if rank < p else np.eye(p)
    return basis @ _penalised_fit(X @ basis, y, np.sqrt(penalty) * np.eye(rank))[0]


def lasso(X: ArrayLike, y: ArrayLike, penalty: float) -> np.ndarray:
    """Return a β that minimises RSS + λ Σ |βⱼ|, where λ is `penalty`.

    This is the posterior mode under Laplace priors with rate λ/(2σ²).
    scikit-learn's ``alpha`` is λ/(2n).

    Examples
    --------
    >>> lasso([1, 2, 3], [2, 3, 7], penalty=2)
    array([2.])
    """
    from scipy.optimize import lsq_linear, nnls

    X, y = _data(X, y)
    if finite("penalty", penalty) <= 0 or not y.any():
        return ridge(X, y, penalty)
    # With β = β⁺ - β⁻, the conditions for a minimum are those of one non-negative least-squares
    # problem. That is solved exactly, where coordinate descent stalls on near-collinear columns.
    size, signed = np.linalg.norm(y), np.hstack([X, -X])
    pull = (y @ signed - penalty / 2) / size
    system = np.vstack([signed, pull])
    lengths = np.linalg.norm(system, axis=0)
    problem, limit = (system / lengths, np.append(0 * y, 1)), 100 * len(pull)

    def coefficients(solution: np.ndarray) -> np.ndarray:
        weights = solution / lengths
        plus, minus = np.split(size * weights / (1 - pull @ weights), 2)
        return plus - minus

    # Each solver has a rare failure that the other lacks: nnls when columns tie exactly, and
    # bvls on a long run of powers of x. The objective says which to believe.
    bvls = lsq_linear(*problem, (0, np.inf), method="bvls", tol=1e-15, max_iter=limit)
    solutions = np.where(bvls.active_mask, 0, bvls.x), nnls(*problem, maxiter=limit)[0]
    objective = lambda beta: np.sum((y - X @ beta) ** 2) + penalty * np.sum(np.abs(beta))
    return min(map(coefficients, solutions), key=objective)


@dataclass(frozen=True, eq=False, repr=False)
class RegressionPosterior(Result):
    """The posterior of β: centre + s·Lt, with t standard normal or multivariate Student t.

    Attributes
    ----------
    centre : ndarray
        The posterior mode of β, and its mean.
    stretch : ndarray
        L, where σ²LLᵀ is the covariance of β given σ².
    sigma, df : float
        s and the degrees of freedom. A known σ has s = σ and infinite df. Otherwise σ² is
        inverse-gamma, with shape df/2 and scale s²·df/2.
    log_evidence : float
        log p(y | X), with β and any unknown σ² integrated out.
    labels : pandas Index or None
        The names of the coefficients, if X was a DataFrame.
    """

    centre: np.ndarray
    stretch: np.ndarray
    sigma: float
    df: float
    log_evidence: float
    labels: Any

    def mean(self) -> np.ndarray:
        """Return the posterior mean of each coefficient."""
        return self.centre.copy()

    def cov(self) -> np.ndarray:
        """Return the posterior covariance of the coefficients, E[σ²]·LLᵀ."""
        return self._mean_variance() * self.stretch @ self.stretch.T

    def std(self) -> np.ndarray:
        """Return the posterior standard deviation of each coefficient."""
        return np.sqrt(self._mean_variance()) * np.linalg.norm(self.stretch, axis=1)

    def rvs(self, size: int, rng: Seed = None) -> np.ndarray:
        """Return draws of β, one to a row."""
        size, rng = count("size", size), np.random.default_rng(rng)
        t = rng.standard_normal((size, len(self.centre)))
        if np.isfinite(self.df):
            t /= np.sqrt(rng.chisquare(self.df, (size, 1)) / self.df)
        return self.centre + self.sigma * t @ self.stretch.T

    def interval(self, mass: float = 0.95) -> tuple[np.ndarray, np.ndarray]:
        """Return (low, high), the equal-tailed credible interval of each coefficient."""
        margin = self._quantile(mass) * self.sigma * np.linalg.norm(self.stretch, axis=1)
        return self.centre - margin, self.centre + margin

    def predictive_interval(
        self, X: ArrayLike, mass: float = 0.95, *, noise: bool = True
    ) -> tuple[np.ndarray, np.ndarray]:
        """Return (low, high) for a new y at each row x of X, or for xᵀβ without `noise`.

        If the fit's columns had labels, those of a DataFrame or a Series are matched to them.
        """
        p = len(self.centre)
        is_one_column = p == 1 and np.ndim(X) == 1
        X = require(
            "X", X if is_one_column else _in_order("X", X, self.labels), "finite", np.isfinite
        )
        X = X[:, None] if is_one_column else np.atleast_2d(X)
        if X.shape[1:] != (p,):
            raise ValueError(f"X must have {p} columns, not shape {X.shape}")
        scale = self.sigma * np.sqrt(np.sum((X @ self.stretch) ** 2, axis=1) + noise)
        margin = self._quantile(mass) * scale
        return X @ self.centre - margin, X @ self.centre + margin

    def _mean_variance(self) -> float:
        """Return E[σ²]."""
        if self.df <= 2:
            raise ValueError(f"a finite variance needs over 2 degrees of freedom, not {self.df:g}")
        return self.sigma**2 / (1 - 2 / self.df)

    def _quantile(self, mass: float) -> float:
        upper = (1 + probability("mass", mass)) / 2
        return stdtrit(self.df, upper) if np.isfinite(self.df) else ndtri(upper)

    def __repr__(self) -> str:
        noise = "known" if np.isinf(self.df) else f"estimated, {self.df:g} degrees of freedom"
        names = range(len(self.centre)) if self.labels is None else self.labels
        low, high = self.interval()
        values = {"mean": self.centre, "2.5%": low, "97.5%": high}
        return (
            f"Regression posterior: σ = {written(self.sigma, self.sigma)} ({noise}), "
            f"log evidence {self.log_evidence:.2f}\n"
        ) + table([f"β[{name}]" for name in names], (high - low) / 4, values)


def regression_posterior(
    X: ArrayLike,
    y: ArrayLike,
    penalty: ArrayLike,
    *,
    sigma: float | None = None,
    a: float | None = None,
    b: float | None = None,
    prior_mean: ArrayLike = 0.0,
) -> RegressionPosterior:
    """Return the conjugate posterior under the prior β | σ² ~ N(m, σ²Λ⁻¹).

    Given σ², the posterior is N(m + (XᵀX + Λ)⁻¹Xᵀ(y - Xm), σ²(XᵀX + Λ)⁻¹).
    pandas objects are matched by label: y to the rows of X, and Λ and m to its columns.

    Parameters
    ----------
    penalty : float, vector or matrix
        Λ: ridge's λ, or one λ for each column (a small one frees an intercept), or all of Λ.
    sigma : float
        The standard deviation of the errors, if it is known.
    a, b : float
        Otherwise, the shape and scale of an inverse-gamma prior on σ².
    prior_mean : float or vector
        m.

    Examples
    --------
    >>> regression_posterior([1, 2, 3], [2, 3, 7], penalty=2, sigma=2)
    Regression posterior: σ = 2.00 (known), log evidence -7.06
            mean    2.5%   97.5%
    β[0]   1.812   0.833   2.792
    """
    labels = getattr(X, "columns", None)
    X, y = _data(X, y)
    n, p = X.shape
    if p > MOST_COEFFICIENTS:
        raise ValueError(
            f"X must have at most {MOST_COEFFICIENTS:,} columns, not {p:,}, or the covariance "
            "would fill the memory. ridge gives the posterior mean for any number"
        )
    if hasattr(penalty, "columns"):
        penalty = _in_order("penalty", penalty, labels).T  # Its rows are matched next.
    penalty, prior_mean = aligned(
        penalty=_in_order("penalty", penalty, labels),
        prior_mean=_in_order("prior_mean", prior_mean, labels),
    )
    m = require("prior_mean", prior_mean, "finite", np.isfinite)
    if m.shape not in [(), (1,), (p,)]:
        raise ValueError(f"prior_mean must be one number or {p}, not shape {m.shape}")
    m = np.broadcast_to(m, p)
    P = _prior_rows(penalty, p)
    shift, R = _penalised_fit(*_independent_rows(X, y - X @ m), P)
    misfit = np.sum((y - X @ (m + shift)) ** 2) + np.sum((P @ shift) ** 2)
    # The log of (prior volume left after the data): this is what charges a model for flexibility.
    occam = np.sum(np.log(np.diag(P) / np.abs(np.diag(R))))

    if sigma is not None and a is None and b is None:
        sigma, df = positive("sigma", sigma), np.inf
        fit = -n / 2 * np.log(2 * np.pi * sigma**2) - misfit / (2 * sigma**2)
    elif sigma is None and a is not None and b is not None:
        a, b = positive("a", a), positive("b", b)
        df = 2 * a + n
        sigma = float(np.sqrt((2 * b + misfit) / df))
        fit = gammaln(n / 2) - betaln(a, n / 2) - n / 2 * np.log(2 * np.pi * b)
        fit -= df / 2 * np.log1p(misfit / (2 * b))
    else:
        raise ValueError(f"give either sigma, or both a and b, not {sigma=}, {a=}, {b=}")
    return RegressionPosterior(m + shift, np.linalg.inv(R), sigma, df, float(fit + occam), labels)


def _penalised_fit(X: np.ndarray, y: np.ndarray, P: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Return the β that minimises RSS + |Pβ|², and a triangular R with RᵀR = XᵀX + PᵀP."""
    # The prior enters as extra observations of 0. Forming XᵀX would lose half of the digits.
    Q, R = np.linalg.qr(np.vstack([X, P]))
    return np.linalg.solve(R, y @ Q[: len(y)]), R


def _independent_rows(X: np.ndarray, y: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Rotate the data down to rank(X) rows, which changes the RSS only by a constant."""
    # The rank is judged on columns of equal length, so that their units do not matter.
    lengths = np.linalg.norm(X, axis=0)
    U, s, Vt = np.linalg.svd(X / np.where(lengths > 0, lengths, 1), full_matrices=False)
    keep = s > s[0] * max(X.shape) * np.finfo(float).eps
    return s[keep, None] * Vt[keep] * lengths, y @ U[:, keep]


def _data(X: ArrayLike, y: ArrayLike) -> tuple[np.ndarray, np.ndarray]:
    """Check the data, and read a vector X as one column."""
    X, y = aligned(X=X, y=y)
    X, y = require("X", X, "finite", np.isfinite), finite_array("y", y)
    X = X[:, None] if X.ndim == 1 else X
    if X.ndim != 2 or y.shape != X.shape[:1] or X.size == 0:
        raise ValueError(f"X and y must have shapes (n, p) and (n,), not {X.shape} and {y.shape}")
    return X, y


def _in_order(name: str, value: Any, labels: Any) -> Any:
    """Put a Series' entries, or a DataFrame's columns, in the order of the coefficients' labels."""
    if labels is None or not hasattr(value, "iloc") or value.axes[-1].equals(labels):
        return value
    own = value.axes[-1]
    if not same_labels(labels, own):
        raise ValueError(
            f"{name} must have the labels {labels.tolist()!s:.200}, each once, not "
            f"{own.tolist()!s:.200}. Select those, or pair by position with .to_numpy()"
        )
    return value[labels]


def _prior_rows(penalty: Any, p: int) -> np.ndarray:
    """Return the triangular P with PᵀP = Λ."""
    given = require("penalty", penalty, "finite", np.isfinite)
    if given.shape in [(), (1,), (p,)]:
        return np.sqrt(require("penalty", given, "positive", lambda x: x > 0)) * np.eye(p)
    if given.shape == (p, p) and np.allclose(given, given.T) and np.linalg.eigvalsh(given)[0] > 0:
        return np.linalg.cholesky(given).T
    raise ValueError(
        f"penalty must be one number, {p} numbers or a symmetric positive-definite "
        f"{p} by {p} matrix, not {given}"
    )
