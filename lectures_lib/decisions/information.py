"""Which action is chosen by someone who sees the state, or an estimate of it."""

from collections.abc import Callable

import numpy as np
from scipy import special

from ..inference.checks import Array
from ..inference.intervals import switches

TIE = 1e-12  # scores this close, relative to their size, differ only by rounding


def winners(scores: Array) -> Array:
    """For scores with a row for each action, 1 for the highest of each column; a tie splits it."""
    top = scores.max(axis=0)
    wins = top - scores <= TIE * abs(top)
    return wins / wins.sum(axis=0)


def first_best(scores: Array) -> Array:
    """The row of the highest score in each column; of several that tie, the first."""
    return winners(scores).argmax(axis=0)


def pool(theta: Array, p: Array, utilities: Array, se: float) -> tuple[Array, Array, Array]:
    """The θ, probability and utilities of groups of states that an estimate cannot tell apart.

    This makes a million draws as quick to update as a few thousand.
    """
    order = theta.argsort(kind="stable")
    steps = np.flatnonzero(np.diff(theta[order] // (se / 30))) + 1
    starts = np.union1d(steps, np.arange(0, len(theta), 1 + len(theta) // 2000))
    total = lambda terms: np.add.reduceat(terms[..., order], starts, axis=-1)
    prior = total(p)
    return total(p * theta) / prior, prior, total(p * utilities) / prior


def chances_of_choosing(
    expected_utilities: Callable[[Array], Array], theta: Array, utilities: Array, se: float
) -> Array:
    """The chance of each action (row) in each state, for someone who acts on y ~ N(θ, se²).

    `expected_utilities` takes a column of estimates, and says how good each action is after each.
    """
    # Try estimates across the states and beyond them, and wherever the truth changes the choice.
    order = theta.argsort(kind="stable")
    across = order[np.linspace(0, len(theta) - 1, 300).astype(int)]
    changes = np.flatnonzero(np.diff(first_best(utilities)[order]))
    either_side = order[np.append(changes, changes + 1)]
    grid = np.append(theta[across] + se * np.linspace(-8, 8, 300), theta[either_side])

    def best_after(y: Array) -> Array:
        blocks = np.array_split(y[:, None], 1 + len(y) // 50)  # a few at a time, to save memory
        return np.concatenate([first_best(expected_utilities(block)) for block in blocks])

    cuts, actions = switches(best_after, np.unique(grid), zoom=1e4)
    chances = np.zeros_like(utilities)
    for action, low, high in zip(actions, np.r_[-np.inf, cuts], np.r_[cuts, np.inf], strict=True):
        chances[action] += normal_between((low - theta) / se, (high - theta) / se)
    return chances


def normal_between(low: Array, high: Array) -> Array:
    """Φ(high) - Φ(low), reflected where both are near 1, so that it keeps its digits."""
    return special.ndtr(np.minimum(high, -low)) - special.ndtr(np.minimum(low, -high))
