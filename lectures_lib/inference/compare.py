"""The probability that one unknown exceeds another."""

import numpy as np
from scipy import special

from .belief import Belief, check_belief
from .beta import Beta, beta_greater
from .draws import Draws
from .normal import Normal


def prob_greater(x: Belief, y: Belief) -> float:
    """P(X > Y) = ∫ P(X > t) p_Y(t) dt, for any two independent beliefs.

    A tie, which only two sets of `Draws` can have, does not count as greater. If X and Y are
    correlated, use their paired draws instead: ``Draws(x - y).sf(0)``.

    Examples
    --------
    >>> print(f"{prob_greater(Beta(57, 1245), Beta(42, 1278)):.6f}")
    0.946892
    """
    x, y = check_belief("x", x), check_belief("y", y)
    if isinstance(x, Beta) and isinstance(y, Beta):
        return beta_greater(x.a, x.b, y.a, y.b)
    if isinstance(x, Normal) and isinstance(y, Normal):
        return float(special.ndtr((x.loc - y.loc) / np.hypot(x.scale, y.scale)))
    if isinstance(y, Draws):
        return y.expect(x.sf)
    if isinstance(x, Draws):
        return x.expect(y.cdf)
    nodes, weights = y.quadrature(breakpoints=x.knots())
    return min(float(weights @ x.sf(nodes)), 1.0)
