"""Rival rules for choosing under risk, side by side."""

from dataclasses import dataclass

import numpy as np
from scipy.special import ndtr

from ..inference.checks import finite, positive, probability
from ..inference.draws import JointDraws
from ..inference.normal import Normal
from .decision import Decision
from .payoffs import AnyBelief
from .table import ShownAsTable, Table, distinguished, percentage
from .utility import LINEAR, ExponentialUtility, exponential_utility


@dataclass(frozen=True)
class Verdict:
    """A rule's `action`, the `value` that settled it, and the `reason` in words."""

    action: str
    value: float
    reason: str


@dataclass(frozen=True, repr=False)
class Comparison(ShownAsTable):
    """The `Verdict` of each rule, as in ``comparison["significance"].action``."""

    verdicts: dict[str, Verdict]

    def __getitem__(self, rule: str) -> Verdict:
        return self.verdicts[rule]

    def table(self) -> Table:
        rows = [[rule, str(v.action), v.reason] for rule, v in self.verdicts.items()]
        agree = len({verdict.action for verdict in self.verdicts.values()}) == 1
        return Table(["rule", "choice", "why"], rows, f"The rules {'' if agree else 'dis'}agree.")


def compare_rules(
    decision: Decision,
    belief: AnyBelief,
    *,
    risk_aversion: float | None = None,
    variance_penalty: float | None = None,
    confidence: float = 0.95,
    estimate: float | None = None,
    se: float | None = None,
    alpha: float = 0.05,
    status_quo: str | None = None,
) -> Comparison:
    """What each rule would choose. A rule whose inputs are not given is left out.

    - expected payoff: the highest E[g].
    - expected utility: the highest E[u(g)], with the decision's utility or `risk_aversion`.
    - variance penalty: the highest E[g] - λ Var[g]. By default λ is half the risk aversion.
    - required confidence: the highest E[g] among actions that beat the status quo with a
      probability above `confidence`, and otherwise the status quo.
    - significance: see `significance_rule`, which needs `estimate` and `se`.

    >>> from lectures_lib import Normal
    >>> rollout = Decision({"roll out": lambda ate: 400_000 * ate - 5_000, "keep": 0})
    >>> compare_rules(rollout, Normal(0.02, 0.015), risk_aversion=1e-4, estimate=0.02, se=0.015)
    rule                 choice    why
    expected payoff      roll out  mean 3,000 against 0
    expected utility     roll out  certainty equivalent 1,200 against 0
    variance penalty     roll out  penalised mean 1,200 against 0
    required confidence  keep      roll out is better with chance 69.1%; 95% required
    significance         keep      p = 0.182; below 0.05 required
    The rules disagree.
    """
    confidence = probability("confidence", confidence)
    if risk_aversion is not None:
        decision = decision.with_utility(exponential_utility(risk_aversion))
    means, sds = decision.expected_payoff(belief), decision.payoff_std(belief)
    status_quo = find_status_quo(decision, belief, status_quo)

    def highest(measure: str, scores: dict[str, float]) -> Verdict:
        first, second, *_ = sorted(scores, key=lambda name: -scores[name])
        scale = max(*map(abs, means.values()), *sds.values())
        figures = " against ".join(distinguished([scores[first], scores[second]], scale))
        return Verdict(first, scores[first], f"{measure} {figures}")

    verdicts = {"expected payoff": highest("mean", means)}
    if decision.utility != LINEAR or risk_aversion is not None:
        equivalents = decision.certainty_equivalent(belief)
        verdicts["expected utility"] = highest("certainty equivalent", equivalents)
        if variance_penalty is None and isinstance(decision.utility, ExponentialUtility):
            variance_penalty = decision.utility.risk_aversion / 2
    if variance_penalty is not None:
        penalty = finite("variance_penalty", variance_penalty)
        scores = {name: means[name] - penalty * sds[name] ** 2 for name in means}
        verdicts["variance penalty"] = highest("penalised mean", scores)

    rivals = [name for name in means if name != status_quo]
    chances = {name: decision.probability_better(belief, name, status_quo) for name in rivals}
    passed = [name for name in rivals if chances[name] > confidence]
    rival = max(passed, key=means.__getitem__) if passed else max(rivals, key=chances.__getitem__)
    reason = f"{rival} is better with chance {percentage(chances[rival])}"
    verdicts["required confidence"] = Verdict(
        rival if passed else status_quo, chances[rival], f"{reason}; {100 * confidence:g}% required"
    )
    if estimate is not None or se is not None:
        if isinstance(belief, JointDraws):
            raise ValueError("estimate and se must be None with JointDraws: they test one unknown")
        estimate, se = finite("estimate", estimate), positive("se", se)
        verdicts["significance"] = significance_rule(decision, estimate, se, alpha, status_quo)
    return Comparison(verdicts)


def significance_rule(
    decision: Decision,
    estimate: float,
    se: float,
    alpha: float = 0.05,
    status_quo: str | None = None,
) -> Verdict:
    """Leave the status quo if p = 2Φ(-|estimate| / se) < alpha and the estimate is good news.

    The rule ignores costs. An estimate is good news for an action that gains more over the status
    quo there than at minus the estimate; of several, the one that pays most there is chosen.

    >>> rollout = Decision({"roll out": lambda ate: 400_000 * ate - 5_000, "keep": 0})
    >>> significance_rule(rollout, estimate=0.01, se=0.004).action  # at an expected loss
    'roll out'
    """
    estimate, se = finite("estimate", estimate), positive("se", se)
    alpha = probability("alpha", alpha)
    status_quo = find_status_quo(decision, Normal(estimate, se), status_quo)
    p = float(2 * ndtr(-abs(estimate) / se))
    reason = f"{'p < 0.001' if p < 0.001 else f'p = {p:.3f}'}; below {alpha:g} required"
    if p >= alpha:
        return Verdict(status_quo, p, reason)
    names, payoffs = list(decision.actions), decision.payoffs(np.array([estimate, -estimate]))
    gains = dict(zip(names, payoffs - payoffs[names.index(status_quo)], strict=True))
    del gains[status_quo]
    # A payoff that is flat between the two gives no direction, so positive counts as good.
    favoured = [name for name, (here, there) in gains.items() if (here, estimate) > (there, 0)]
    if not favoured:
        return Verdict(status_quo, p, f"{reason}, but the estimate is bad news")
    return Verdict(max(favoured, key=lambda name: gains[name][0]), p, reason)


def find_status_quo(decision: Decision, belief: AnyBelief, named: str | None) -> str:
    """The action that a cautious rule falls back on: unless named, the one with a sure payoff."""
    if len(decision.actions) < 2:
        raise ValueError(f"decision must have two or more actions, not {list(decision.actions)}")
    if named is not None:
        decision.payoff(named)
        return named
    sure = decision.payoffs.sure(belief)
    if len(sure) != 1:
        raise ValueError(f"status_quo must name one of {list(decision.actions)}, not None")
    return sure[0]
