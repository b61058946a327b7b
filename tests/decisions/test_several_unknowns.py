"""Decisions on joint draws, against closed forms."""

import numpy as np
import pytest
from scipy import stats

import lectures_lib as ll

A, B, C, NOISE = np.random.default_rng(3).normal(size=(4, 40_000))
DRAWS = ll.JointDraws(
    {"a": A, "b": B, "c": C, "like a": 0.6 * A + 0.8 * NOISE, "gap": abs(A - B) + NOISE}
)
PROFIT = lambda s: 3000 + 6000 * s["a"] - 4000 * s["b"]


def against_nothing(payoff, utility=None):
    return ll.Decision({"go": payoff, "stay": 0}, utility)


def value_of_learning(mean, sd):
    return sd * stats.norm.pdf(mean / sd) - abs(mean) * stats.norm.sf(abs(mean) / sd)


def test_the_summaries_of_a_normal_profit():
    decision, sd = against_nothing(PROFIT, ll.exponential_utility(5e-5)), np.hypot(6000, 4000)
    near = lambda value: pytest.approx(value, rel=0.05)
    assert decision.expected_payoff(DRAWS) == {"go": near(3000), "stay": 0}
    assert decision.payoff_std(DRAWS) == {"go": near(sd), "stay": 0}
    assert decision.certainty_equivalent(DRAWS)["go"] == near(3000 - 5e-5 / 2 * sd**2)
    assert decision.probability_best(DRAWS)["go"] == near(stats.norm.cdf(3000 / sd))
    assert decision.probability_better(DRAWS, "stay", than="go") == near(stats.norm.sf(3000 / sd))
    assert decision.probability_of_loss(DRAWS)["go"] == near(stats.norm.sf(3000 / sd))
    assert repr(decision.table(DRAWS)).endswith("Best action: go.")
    assert ll.flip_cost(against_nothing(PROFIT), DRAWS).value == near(3000)
    assert ll.compare_rules(decision, DRAWS)["required confidence"].action == "stay"


GAP = stats.norm(0, 2**0.5)


@pytest.mark.parametrize(
    ("payoff", "of", "expected"),
    [
        (PROFIT, None, value_of_learning(3000, np.hypot(6000, 4000))),
        (PROFIT, "a", value_of_learning(3000, 6000)),
        (PROFIT, "b", value_of_learning(3000, 4000)),
        (PROFIT, ["a", "b"], value_of_learning(3000, np.hypot(6000, 4000))),
        (PROFIT, "like a", value_of_learning(3000, 0.6 * 6000)),
        (lambda s: s["a"] ** 2 - 1 + s["b"], "a", 2 * stats.norm.pdf(1)),
        (lambda s: np.sin(5 * s["a"]) + s["b"], "a", 1 / np.pi),
        (lambda s: (10 if s["a"] > 1.5 else -1) + s["b"], "a", 10 * stats.norm.sf(1.5)),
        (lambda s: s["a"] * s["b"] + s["c"], ["a", "b"], 1 / np.pi),
        (lambda s: s["a"] * s["b"] * s["c"], ["a", "b", "c"], (2 / np.pi) ** 1.5 / 2),
        (lambda s: s["gap"] - 1, ["a", "b"], GAP.expect(lambda t: 1 - abs(t), lb=-1, ub=1)),
    ],
)
def test_the_value_of_learning_some_unknowns(payoff, of, expected):
    assert against_nothing(payoff).evpi(DRAWS, of=of) == pytest.approx(expected, rel=0.05)


@pytest.mark.parametrize(
    ("payoff", "of"),
    [(lambda s: s["a"] - s["b"], "c"), (lambda s: s["a"] * s["b"], ["a", "c"])],
)
def test_learning_what_cannot_help_is_worth_nothing_even_in_a_tie(payoff, of):
    assert against_nothing(payoff).evpi(DRAWS, of=of) < 0.005


def test_a_few_draws_are_not_fitted_one_by_one():
    draws = ll.JointDraws({"a": A[:200], "c": C[:200]})
    decision = against_nothing(lambda s: s["a"])
    assert decision.evpi(draws, of="c") < 0.2 * decision.evpi(draws)


def test_unknowns_that_are_constant_discrete_or_in_odd_units():
    draws = ll.JointDraws({"fixed": 0 * A + 7, "coin": B > 0, "tiny": 5 + 1e-6 * C, "a": A})
    prizes = [-2, 2]
    decision = against_nothing(lambda s: prizes[int(s["coin"])] + 1e6 * (s["tiny"] - 5) + s["a"])
    assert decision.evpi(draws, of="fixed") == pytest.approx(0, abs=1e-9)
    assert decision.evpi(draws, of="coin") == pytest.approx(1, rel=0.05)
    assert decision.evpi(draws, of=["tiny", "fixed"]) == pytest.approx(stats.norm.pdf(0), rel=0.05)


def test_three_actions():
    actions = {"a": lambda s: s["a"] + s["c"], "b": lambda s: s["b"], "not a": lambda s: -s["a"]}
    assert ll.Decision(actions).evpi(DRAWS, of="a") == pytest.approx((2 / np.pi) ** 0.5, rel=0.05)


@pytest.mark.parametrize("utility", [ll.exponential_utility(1e-4), lambda x: -np.exp(-x / 1e4)])
def test_the_price_of_one_unknown_to_someone_averse_to_risk(utility):
    # What stays unknown is normal, so it takes r / 2 times its variance off the payoff.
    one = against_nothing(lambda a: 2200 + 6000 * a, ll.exponential_utility(1e-4))
    price = against_nothing(PROFIT, utility).evpi(DRAWS, of="a")
    assert price == pytest.approx(one.evpi(ll.Normal(0, 1)), rel=0.05)


@pytest.mark.parametrize("se", [1e-4, 1])
def test_an_estimate_of_one_unknown(se):
    expected = value_of_learning(3000, 6000 / np.hypot(1, se))
    assert against_nothing(PROFIT).evsi(DRAWS, se, of="a") == pytest.approx(expected, rel=0.05)


def test_a_follow_up_on_one_unknown():
    n = np.arange(1, 2000)
    nets = value_of_learning(3000, 6000 / np.hypot(1, 10 / n**0.5)) - n
    best = ll.best_follow_up(against_nothing(PROFIT), DRAWS, unit_sd=10, unit_cost=1, of="a")
    assert (best.size, best.net) == pytest.approx((n[nets.argmax()], nets.max()), rel=0.05)


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda decision: decision.evpi(DRAWS, of="z"), r"of must name .*\['a', 'b'.* not 'z'"),
        (lambda decision: decision.evpi(DRAWS, of=[]), "of must name"),
        (lambda decision: decision.evpi(ll.JointDraws({"a": [0], "b": [1]}), "a"), "100 or more"),
        (lambda decision: decision.evsi(DRAWS, 1), "of must name the one"),
        (lambda decision: decision.evsi(DRAWS, 1, of=["a", "b"]), "of must name the one"),
        (lambda decision: ll.flip_shift(decision, DRAWS), "about one unknown"),
        (lambda decision: ll.compare_rules(decision, DRAWS, estimate=1, se=1), "one unknown"),
        (lambda decision: against_nothing(lambda t: 2 * t).best(DRAWS), "by name"),
    ],
)
def test_clear_errors(call, message):
    with pytest.raises(ValueError, match=message):
        call(against_nothing(PROFIT))
