"""How large a further experiment is worth running."""

from dataclasses import dataclass
from functools import cache

import numpy as np

from ..inference.checks import finite, positive, require
from .decision import Decision
from .payoffs import AnyBelief
from .table import rounded


@dataclass(frozen=True, repr=False)
class FollowUp:
    """The best `size`, with its `evsi` and `cost`. The size is 0 if no follow-up pays."""

    size: int = 0
    evsi: float = 0.0
    cost: float = 0.0

    @property
    def net(self) -> float:
        return self.evsi - self.cost

    def __repr__(self) -> str:
        if not self.size:
            return "No follow-up is worth its cost."
        evsi, cost, net = (rounded(x, self.evsi) for x in (self.evsi, self.cost, self.net))
        return f"The best follow-up has size {self.size:,}: worth {evsi}, cost {cost}, net {net}."


def best_follow_up(
    decision: Decision,
    belief: AnyBelief,
    unit_sd: float,
    unit_cost: float,
    fixed_cost: float = 0,
    of: str | None = None,
) -> FollowUp:
    """The whole number n that maximises EVSI(se = unit_sd / √n) - fixed_cost - unit_cost · n.

    If an experiment with n units had standard error se, then `unit_sd` is se · √n. With
    `JointDraws`, `of` names the unknown that the experiment estimates.

    >>> from lectures_lib import Normal
    >>> rollout = Decision({"roll out": lambda ate: 400_000 * ate - 5_000, "keep": 0})
    >>> best_follow_up(rollout, Normal(0.02, 0.015), unit_sd=0.15, unit_cost=20)
    No follow-up is worth its cost.
    """
    from scipy.optimize import minimize_scalar

    unit_sd, unit_cost = positive("unit_sd", unit_sd), positive("unit_cost", unit_cost)
    require("fixed_cost", finite("fixed_cost", fixed_cost), "0 or more", lambda cost: cost >= 0)

    @cache
    def follow_up(n: float) -> FollowUp:
        evsi = decision.evsi(belief, unit_sd / np.sqrt(n), of)
        return FollowUp(round(n), evsi, float(fixed_cost + unit_cost * n))

    largest = (decision.evpi(belief, of) - fixed_cost) / unit_cost  # no sample beats the truth
    if largest < 1:
        return FollowUp()
    # Small samples rarely change the decision, so the net value can fall before it rises.
    sizes = np.geomspace(1, largest, 3 + int(np.log2(largest)))
    nets = np.array([-np.inf, *(follow_up(n).net for n in sizes), -np.inf])
    options = [FollowUp()]
    for i in np.flatnonzero((nets[1:-1] >= nets[:-2]) & (nets[1:-1] >= nets[2:])).tolist():
        bounds = sizes[max(i - 1, 0)], sizes[min(i + 1, len(sizes) - 1)]
        close = {"xatol": 0.05 + 1e-6 * sizes[i]}
        n = minimize_scalar(lambda n: -follow_up(n).net, bounds=bounds, options=close).x
        options += [follow_up(np.floor(n)), follow_up(np.ceil(n))]
    return max(options, key=lambda option: option.net)
