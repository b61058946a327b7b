"""What each action pays, and the states at which to ask."""

from collections.abc import Callable, Mapping
from itertools import compress
from numbers import Real
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from ..inference.belief import Belief, check_belief
from ..inference.checks import Array, require
from ..inference.draws import Draws, JointDraws
from ..inference.functions import Constant, Function, States, evaluate, finite_values
from ..inference.intervals import switches
from ..inference.mixture import CutOffMixture
from .information import first_best
from .utility import ExponentialUtility, UndefinedUtility, certainty_equivalents, rescaled_utilities

AnyBelief = Belief | JointDraws


class Payoffs:
    """Called on states, gives a table with a row for each action and a column for each state."""

    def __init__(self, actions: Mapping[str, Function | float], breakpoints: ArrayLike) -> None:
        if not isinstance(actions, Mapping) or not actions:
            raise ValueError(f"actions must be a dictionary of names and payoffs, not {actions!r}")
        self.functions: dict[str, Function] = {}
        for name, payoff in actions.items():
            if not callable(payoff) and not isinstance(payoff, Real):
                raise ValueError(f"actions[{name!r}] must be a function or number, not {payoff!r}")
            self.functions[name] = payoff if callable(payoff) else Constant(float(payoff))
        self.breakpoints = require("breakpoints", breakpoints, "finite", np.isfinite).ravel()

    def __call__(self, states: States) -> Array:
        named = self.functions.items()
        return np.array([finite_values(f"the payoff of {name!r}", g, states) for name, g in named])

    def unchecked(self, states: States) -> Array:
        """The same table, with any NaN or infinity left in: for states that may be out of reach."""
        return np.array([evaluate(g, states) for g in self.functions.values()])

    def sure(self, belief: AnyBelief) -> list[str]:
        """The actions that pay the same in every state, likely or not."""
        table = self.unchecked(_near_and_far(belief))
        return list(compress(self.functions, (table == table[:, :1]).all(axis=1)))

    def changes_of_best(self, belief: AnyBelief) -> Array:
        """The values of θ at which the action that pays most changes. Sums over draws need none."""
        if isinstance(belief, Draws | JointDraws):
            return np.zeros(0)
        grid, _ = check_belief("belief", belief).quadrature(self.breakpoints)
        return switches(lambda theta: first_best(self(theta)), grid, zoom=1e8)[0]

    def states(
        self, belief: AnyBelief, f: Callable[[Array], Any], cuts: ArrayLike = ()
    ) -> tuple[States, Array]:
        """States and probabilities that suit a sum of f(payoffs), which may step at the `cuts`."""
        if isinstance(belief, JointDraws):
            self._check_not_random(belief.states()[0][:1])
            return belief.states()
        self._check_not_random(check_belief("belief", belief).rvs(1, rng=0))
        return belief.states(lambda theta: f(self(theta)), np.append(self.breakpoints, cuts))

    def _check_not_random(self, states: States) -> None:
        if not np.array_equal(self.unchecked(states), self.unchecked(states), equal_nan=True):
            raise ValueError("a payoff is random; put all that is unknown in JointDraws instead")

    def expect(self, belief: AnyBelief, f: Callable[[Array], Any], cuts: ArrayLike = ()) -> Array:
        """The expected value of a function of the table."""
        states, p = self.states(belief, f, cuts)
        return f(self(states)) @ p

    def states_for(
        self, utility: Function, belief: AnyBelief, se: float | None = None
    ) -> tuple[States, Array]:
        """States and probabilities that suit a sum of each action's utilities.

        Given `se`, they suit a choice instead: made now, or after an estimate with that error.
        """
        if isinstance(belief, Draws | JointDraws):
            return self.states(belief, lambda table: table)
        check_belief("belief", belief)
        cuts = np.zeros(0) if se is None else self.changes_of_best(belief)
        if se:  # where the choice turns, the states must be close enough to follow the likelihood
            cuts = np.append(cuts, se * (np.round(cuts[:, None] / se) + np.arange(-8, 9)))

        typical, floors = np.zeros(1), np.full(len(self.functions), -np.inf)

        def rows(table: Array) -> Array:
            """The payoffs to follow. A choice adds a row, for always choosing well."""
            floored = np.maximum(table, floors[:, None])
            return table if se is None else np.vstack([floored, table.max(axis=0)])

        if not isinstance(utility, ExponentialUtility):  # it must exist even in negligible tails
            table = self.unchecked(_near_and_far(belief).clip(*belief.support()))
            undefined = np.isfinite(table) & np.isnan(evaluate(utility, table))
            if undefined.any():
                raise UndefinedUtility(table[undefined])
        elif r := utility.risk_aversion:
            theta, p = belief.quadrature(np.append(self.breakpoints, cuts))
            table = self(theta)
            # To reject an action there is no need to know how ruinous it is, if the ruin is real.
            if r > 0 and not isinstance(belief, CutOffMixture):
                values = certainty_equivalents(utility, table, p)
                floors[values < values.max()] = values.max() - 100 / r
            typical = certainty_equivalents(utility, rows(table), p)[:, None]
        return self.states(belief, lambda g: rescaled_utilities(utility, rows(g), typical), cuts)


def _near_and_far(belief: AnyBelief) -> States:
    """The draws of several unknowns, or values of θ from its mean out to a billion SDs each way."""
    if isinstance(belief, JointDraws):
        return belief.states()[0]
    distances = np.outer(np.sinh(np.linspace(0, 22, 111)), [1, -1]).ravel()
    return check_belief("belief", belief).mean() + (belief.std() or 1) * distances
