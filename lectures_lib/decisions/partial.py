"""What to expect once some of several unknowns are known, by regression on the draws.

The method is that of Strong, Oakley and Brennan, for the value of partial information.
"""

from collections.abc import Callable
from itertools import combinations
from math import comb

import numpy as np

from ..inference.checks import Array
from ..inference.functions import States

MOST_PRODUCTS = 250  # a block of products with more terms than this is left out


def others_held_fixed(
    payoffs: Callable[[States], Array], states: States, names: list[str], actual: Array
) -> Array:
    """The payoffs with all but the named unknowns held at one draw, for each of a few draws.

    These show the regression what shapes to look for. The axes are (action, held draw, state).
    """
    tables = []
    for i in np.linspace(0, len(states) - 1, min(2 * len(names), 6)).astype(int):
        held = states[[i]].repeat(len(states))
        held[names] = states[names]
        tables.append(payoffs(held))
    # Such a mixture of two draws may be impossible, so keep its payoffs among those that occur.
    return np.fmin(np.fmax(np.stack(tables, axis=1), actual.min()), actual.max())


def expected_given(known: States, utilities: Array, guesses: Array) -> Array:
    """E[utility | the known unknowns] for each action (row) in each state.

    The rows are measured from the best one, which changes no choice and removes shared noise.
    """
    if len(known) < 100:
        raise ValueError(f"of needs 100 or more draws for its regression, not {len(known)}")
    utilities, guesses = utilities.clip(-1e100, 1e100), guesses.clip(-1e100, 1e100)  # to be squared
    best = utilities.mean(axis=1).argmax()
    gains = zip(utilities - utilities[best], guesses - guesses[best], strict=True)
    rows = np.array([known[name] for name in known.dtype.names or ()])
    return np.array([regress(gain, rows, guess) for gain, guess in gains])


def regress(gain: Array, known: Array, guesses: Array) -> Array:
    """E[gain | the known unknowns] at each draw, by least squares.

    `known` has a row for each of those unknowns, and `guesses` are functions of them that may
    resemble the answer. The model grows block by block, and the size that is kept is the one whose
    fit, less a penalty for each term, is best. So an irrelevant unknown seldom gets a term.
    """
    if not gain.any():
        return gain
    x, n = known - known.mean(axis=1, keepdims=True), len(gain)
    blocks = [np.ones((1, n)), x, guesses - guesses[:, :1], _bends(x, 12).reshape(-1, n)]
    for knots in (0, 4):  # products of each pair: first of the straight lines, then of bent ones
        if 0 < comb(len(x), 2) * (knots + 1) ** 2 <= MOST_PRODUCTS:
            lines = np.hstack([x[:, None], _bends(x, knots)])
            products = [a[:, None] * b for a, b in combinations(lines, 2)]
            blocks.append(np.reshape(products, (-1, n)))

    # The normal equations, XᵀX β = Xᵀy, with each term scaled so that its units cannot matter.
    terms, y = np.vstack(blocks), gain - gain.mean()
    xx = terms @ terms.T
    sizes = np.sqrt(xx.diagonal()) + 1e-100
    xx, xy = xx / np.outer(sizes, sizes), terms @ y / sizes
    least, beta = np.inf, np.zeros(len(terms))
    for k in np.cumsum([len(block) for block in blocks]):
        fit, _, rank, _ = np.linalg.lstsq(xx[:k, :k], xy[:k], rcond=1e-11)
        unexplained = max(y @ y - fit @ xy[:k], 1e-12 * y @ y)
        penalised = unexplained * np.exp(4 * rank / n)
        if penalised < least and rank < n / 2:
            least, beta[:k] = penalised, fit / sizes[:k]
    return gain.mean() + beta @ terms


def _bends(x: Array, knots: int) -> Array:
    """For each row of x, the terms that let a line in it bend at some of its quantiles."""
    at = np.sort(x)[:, x.shape[1] * np.arange(1, knots + 1) // (knots + 1)]
    return np.maximum(x[:, None], at[:, :, None])
