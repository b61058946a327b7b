"""History, prior, evidence, posterior, decision, sensitivity and the value of information."""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from ..decisions.decision import Decision
from ..decisions.rules import find_status_quo, significance_rule
from ..decisions.sensitivity import flip_cost, flip_shift, flip_spread
from ..inference.belief import Interval
from ..inference.checks import finite, positive
from ..inference.empirical_prior import fit_population
from ..inference.mixture import NormalMixture
from ..inference.normal import Normal
from .report import Report


def analyse(
    history: Any,
    estimate: float,
    se: float,
    decision: Decision,
    *,
    weights: ArrayLike | None = None,
    follow_up_se: float | None = None,
    status_quo: str | None = None,
    currency: str = "",
) -> Report:
    """What to do about a new result, how firm that advice is, and what more data are worth.

    Parameters
    ----------
    history
        A table of past experiments with the columns `estimate` and `se`, the new one not among
        them, which gives the `empirical_prior` for this `se`; or a stated prior, which is a
        `Normal` or a `NormalMixture`.
    estimate, se
        The new result, on the same scale as the history and the payoffs.
    weights
        Each past experiment's relevance, from 0 to 1.
    follow_up_se
        The standard error of a follow-up experiment. By default it is `se`: a repeat.
    status_quo
        The action that gains are measured from. By default it is the one with a sure payoff.
    currency
        A sign to write in front of payoffs, such as "$".

    Examples
    --------
    >>> rollout = Decision({"roll out": lambda ate: 400_000 * ate - 5_000, "keep": 0})
    >>> report = analyse(Normal(0, 0.015), estimate=0.02, se=0.015, decision=rollout)
    >>> report.action, round(report.expected_gain), round(report.chance_of_loss, 3)
    ('keep', -1000, 0.593)
    """
    estimate, se = finite("estimate", estimate), positive("se", se)
    follow_up_se = se if follow_up_se is None else positive("follow_up_se", follow_up_se)
    if not isinstance(decision, Decision):
        raise ValueError(f"decision must be a Decision, not {decision!r:.80}")
    prior, experiments, usual_ses = _prior(history, weights, se)
    posterior = prior.update(estimate, se)

    status_quo = find_status_quo(decision, posterior, status_quo)
    worths, payoffs = decision.certainty_equivalent(posterior), decision.expected_payoff(posterior)
    challenger = max((name for name in worths if name != status_quo), key=worths.__getitem__)
    return Report(
        decision=decision,
        estimate=estimate,
        se=se,
        experiments=experiments,
        scale=getattr(history, "attrs", {}).get("scale", "as given"),
        currency=currency,
        prior=prior,
        posterior=posterior,
        surprise=_surprise(prior, estimate, se),
        unusual_se=not usual_ses[0] <= se <= usual_ses[1],
        action=decision.best(posterior),
        status_quo=status_quo,
        challenger=challenger,
        expected_gain=payoffs[challenger] - payoffs[status_quo],
        certain_gain=worths[challenger] - worths[status_quo],
        chance_of_loss=decision.probability_better(posterior, status_quo, than=challenger),
        significance=significance_rule(decision, estimate, se, status_quo=status_quo),
        flip_shift=flip_shift(decision, prior, estimate=estimate, se=se),
        flip_spread=flip_spread(decision, prior, estimate=estimate, se=se),
        flip_cost=flip_cost(decision, posterior, challenger),
        evpi=decision.evpi(posterior),
        evsi=decision.evsi(posterior, follow_up_se),
        follow_up_se=follow_up_se,
    )


def _prior(
    history: Any, weights: ArrayLike | None, se: float
) -> tuple[Normal | NormalMixture, int | None, Interval]:
    """The prior, how many experiments it rests on, and the SEs that suggest no slip in units."""
    if isinstance(history, Normal | NormalMixture):
        if weights is not None:
            raise ValueError(f"weights must be None with a stated prior, not {weights!r:.80}")
        low, high = history.interval(0.68)  # about one SD each way, whatever the tails
        sd = (high - low) / 2
        return history, None, (sd / 30, 10 * sd)
    if not hasattr(history, "keys") or not {"estimate", "se"} <= set(history.keys()):
        raise ValueError(
            "history must be a table with the columns estimate and se, as read_experiments "
            f"gives, or a Normal or NormalMixture prior, not {history!r:.80}"
        )
    population = fit_population(history["estimate"], history["se"], weights)
    low, high = population.history.quantiles([0.1, 0.9])
    return population.prior(se), len(population.history.se), (low / 10, 10 * high)


def _surprise(prior: Normal | NormalMixture, estimate: float, se: float) -> float:
    """Twice the smaller tail, at the estimate, of the prior predictive: the prior plus noise."""
    if isinstance(prior, Normal):
        prior = NormalMixture([1], [prior.loc], [prior.scale])
    predictive = NormalMixture(prior.weights, prior.locs, np.hypot(prior.scales, se))
    return 2 * float(min(predictive.cdf(estimate), predictive.sf(estimate)))
