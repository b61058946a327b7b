"""Expected utilities, certainty equivalents, chances and tables."""

import itertools
import math
import pickle

import mpmath as mp
import numpy as np
import pytest
from scipy import stats

import lectures_lib as ll

ROLLOUT = {"roll out": lambda ate: 400_000 * ate - 5_000, "keep": lambda ate: 0}
BELIEF = ll.Normal(0.02, 0.015)
NOISE = itertools.count()
STANDARD = ll.Normal(0, 1)


def equivalent(payoff, belief, utility=None, **options):
    return ll.Decision({"act": payoff}, utility, **options).certainty_equivalent(belief)["act"]


def test_rollout():
    rollout = ll.Decision(ROLLOUT)
    assert rollout.expected_utility(BELIEF) == pytest.approx({"roll out": 3000, "keep": 0})
    assert rollout.payoff_std(BELIEF) == pytest.approx({"roll out": 6000, "keep": 0})
    assert rollout.best(BELIEF) == "roll out"
    assert rollout.probability_best(BELIEF)["roll out"] == pytest.approx(0.69146246, abs=5e-9)
    assert rollout.probability_of_loss(BELIEF) == pytest.approx({"roll out": 0.30853754, "keep": 0})
    free = ll.Decision({"roll out": lambda ate: ate, "keep": 0})
    assert free.probability_better(BELIEF, "roll out", "keep") == pytest.approx(
        0.90878878, abs=5e-9
    )


def test_a_sceptical_prior_reverses_the_rollout():
    posterior = ll.Normal(0, 0.015).update(estimate=0.02, se=0.015)
    assert ll.Decision(ROLLOUT).expected_utility(posterior)["roll out"] == pytest.approx(-1000)
    assert ll.Decision(ROLLOUT).best(posterior) == "keep"


@pytest.mark.parametrize(("factor", "best"), [(1 - 1e-8, "roll out"), (1 + 1e-8, "keep")])
def test_the_rollout_flips_at_a_risk_aversion_of_one_in_6000(factor, best):
    assert ll.Decision(ROLLOUT, ll.exponential_utility(factor / 6000)).best(BELIEF) == best


@pytest.mark.parametrize("breakpoints", [(), (0.0125,)])
@pytest.mark.parametrize("sd", [1e-5, 1e-12, 1e-30])
def test_a_narrow_peak(breakpoints, sd):
    mean = equivalent(ROLLOUT["roll out"], ll.Normal(0.02, sd), breakpoints=breakpoints)
    assert mean == pytest.approx(3000, rel=1e-12)


@pytest.mark.parametrize(
    ("payoff", "expected"),
    [
        (7, 7),
        (lambda t: max(0, t - 0.3), stats.norm.pdf(0.3) - 0.3 * stats.norm.sf(0.3)),
        (lambda t: np.max([t, 0]), stats.norm.pdf(0)),
        (lambda t: np.max(t), 0),
        (lambda t: 1 if t > 1 / 3 else 0, stats.norm.sf(1 / 3)),
        (lambda t: t > 1e-7, stats.norm.sf(1e-7)),
        (lambda t: 1e12 * (t > 7.1), 1e12 * stats.norm.sf(7.1)),
        (lambda t: 0.11 < t < 0.145, stats.norm.cdf(0.145) - stats.norm.cdf(0.11)),
        (lambda t: math.floor(t), -0.5),
        (lambda t: math.exp(12 * t), math.exp(72)),
        (lambda t: math.cos(5 * t) + 1, 1 + math.exp(-12.5)),
        (lambda t: abs(t) ** 0.5, 2**0.25 * math.gamma(0.75) / math.pi**0.5),
    ],
)
def test_payoffs_as_students_write_them(payoff, expected):
    assert equivalent(payoff, STANDARD) == pytest.approx(expected, rel=1e-5, abs=1e-12)


@pytest.mark.parametrize(
    "belief",
    [
        STANDARD,
        ll.Beta(0.5, 40),
        ll.NormalMixture([0.5, 0.45, 0.05], [0, 9, 0], [1, 0.01, 300]),
        ll.Grid([0, 1, 9], [0, 5, 0]),
    ],
    ids=repr,
)
def test_a_window_holding_a_thousandth_of_the_probability_is_seen(belief):
    for q in np.random.default_rng(1).uniform(0, 0.999, 60):
        low, high = belief.ppf([q, q + 0.001])
        payoff = lambda t, low=low, high=high: t + 1e6 * ((low < t) & (t < high))
        assert equivalent(payoff, belief) == pytest.approx(belief.mean() + 1000, rel=1e-4)


@pytest.mark.parametrize("utility", [None, ll.log_utility(9), ll.sqrt_utility(9), np.log1p])
def test_a_decision_can_be_pickled(utility):
    copy = pickle.loads(pickle.dumps(ll.Decision({"go": np.exp, "stay": 2}, utility)))
    assert copy.certainty_equivalent(ll.Draws([0])) == pytest.approx({"go": 1, "stay": 2})


def test_values_that_differ_print_differently():
    decision = ll.Decision({"old": 50_000.1, "new": lambda t: 50_000.3 + 9_000 * t})
    assert [row[1] for row in decision.table(STANDARD).rows] == ["50,000.1", "50,000.3"]
    assert "mean 50,000.3 against 50,000.1" in repr(ll.compare_rules(decision, STANDARD))


def test_the_sd_of_a_lognormal_payoff():
    sd = ll.Decision({"act": np.exp}).payoff_std(ll.Normal(0, 9))["act"]
    assert sd == pytest.approx(stats.lognorm.std(9), rel=1e-5)


def test_a_declared_sliver():
    sliver = lambda t: 0.1234 < t < 0.12341
    expected = stats.norm.cdf(0.12341) - stats.norm.cdf(0.1234)
    decision = ll.Decision({"hit": sliver, "sure": 0.5}, breakpoints=[0.1234, 0.12341])
    assert decision.expected_payoff(STANDARD)["hit"] == pytest.approx(expected, rel=1e-5)
    assert decision.probability_best(STANDARD)["hit"] == pytest.approx(expected, rel=1e-5)


@pytest.mark.parametrize(
    ("a", "b"), [(4, 3), (42, 1278), (0.5, 0.5), (0.02, 0.05), (1, 31), (0.5, 1e9), (1000, 1e9)]
)
def test_beta_beliefs(a, b):
    mean, belief = a / (a + b), ll.Beta(a, b)
    call = mean * (stats.beta.sf(mean, a + 1, b) - stats.beta.sf(mean, a, b))
    assert equivalent(lambda t: max(0, t - mean), belief) == pytest.approx(call, rel=1e-5)
    decision = ll.Decision({"go": lambda t: t, "stay": mean})
    assert decision.probability_best(belief)["go"] == pytest.approx(stats.beta.sf(mean, a, b))


@pytest.mark.parametrize(("a", "b"), [(42, 1278), (0.5, 1000), (2, 0.4)])
@pytest.mark.parametrize("risk_aversion", [-500, 3, 5000])
def test_exponential_utility_on_a_beta_against_its_generating_function(a, b, risk_aversion):
    expected = float(-mp.log(mp.hyp1f1(a, a + b, -risk_aversion)) / risk_aversion)
    utility = ll.exponential_utility(risk_aversion)
    assert equivalent(lambda t: t, ll.Beta(a, b), utility) == pytest.approx(expected, rel=1e-5)


@pytest.mark.parametrize("a", [1e-12, 1, 25])
def test_a_capped_payoff_at_low_and_high_stakes(a):
    with mp.workdps(50):
        a = mp.mpf(a)
        expected = -mp.log(mp.exp(a**2 / 2) * mp.ncdf(1 + a) + mp.exp(-a) * mp.ncdf(-1)) / a
    utility = ll.exponential_utility(float(a))
    assert equivalent(lambda t: min(t, 1), STANDARD, utility) == pytest.approx(
        float(expected), rel=1e-5
    )


@pytest.mark.parametrize("belief", [STANDARD, ll.Beta(2, 2), ll.Draws([0, 1])])
@pytest.mark.parametrize("stake", [1e9, -1e9])
def test_large_stakes_neither_overflow_nor_tie(belief, stake):
    actions = {"less": lambda t: stake + t, "more": lambda t: stake + t + 5}
    decision = ll.Decision(actions, ll.exponential_utility(0.1))
    values = decision.certainty_equivalent(belief)
    assert decision.best(belief) == "more"
    assert values["more"] - values["less"] == pytest.approx(5, rel=1e-6)
    with pytest.raises(ValueError, match="certainty_equivalent"):
        decision.expected_utility(belief)


@pytest.mark.parametrize("widest", [1, 3, 30, 100, 300, 1e3, 1e4])
def test_an_answer_ruled_by_tails_beyond_reach_is_refused(widest):
    belief = ll.NormalMixture([1, 1e-5], [0, 0], [0.01, widest])
    with pytest.raises(ValueError, match="outgrows"):
        equivalent(lambda t: np.minimum(t, 0.02), belief, ll.exponential_utility(40))


def test_a_payoff_defined_only_at_the_draws():
    assert equivalent({0: 10, 1: 30}.__getitem__, ll.Draws([0, 1])) == 20


def test_square_root_and_logarithm_on_a_bounded_belief():
    flat = ll.Beta(1, 1)
    assert equivalent(lambda t: 900 * t, flat, math.sqrt) == pytest.approx(400)
    assert equivalent(lambda t: t, flat, np.log) == pytest.approx(1 / math.e)
    assert ll.Decision({"act": lambda t: t}, np.sqrt).expected_utility(flat)["act"] == (
        pytest.approx(2 / 3)
    )


def test_a_hand_written_exponential_utility():
    utility = lambda x: -math.exp(-x / 10_000)
    assert equivalent(ROLLOUT["roll out"], BELIEF, utility) == pytest.approx(1200)


@pytest.mark.parametrize("utility", [np.sqrt, math.sqrt, lambda x: x**0.5, ll.log_utility(1e7)])
@pytest.mark.parametrize("belief", [BELIEF, ll.Normal(0.02, 1e-6)])
@pytest.mark.parametrize("method", ["expected_utility", "best", "evpi", "table"])
def test_a_utility_undefined_anywhere_on_the_support(utility, belief, method):
    with pytest.raises(ValueError, match="utility is undefined.*support"):
        getattr(ll.Decision(ROLLOUT, utility), method)(belief)


def test_ties_share_the_chance_of_being_best():
    decision = ll.Decision({"option": lambda t: max(0, t), "nothing": 0, "same": 0})
    expected = {"option": 2 / 3, "nothing": 1 / 6, "same": 1 / 6}
    assert decision.probability_best(STANDARD) == pytest.approx(expected)
    assert decision.probability_best(ll.Draws([-1, 1])) == pytest.approx(expected)
    assert decision.probability_better(STANDARD, "nothing", than="option") == 0


def test_the_table_escapes_names_and_rounds_away_noise():
    actions = {"<b>go</b> & see": ROLLOUT["roll out"], "keep": 0}
    table = ll.Decision(actions, ll.exponential_utility(1 / 6000)).table(BELIEF)
    assert table.rows[0] == ["<b>go</b> & see", "3,000", "6,000", "0", "69.1%"]
    assert "<td>&lt;b&gt;go&lt;/b&gt; &amp; see</td>" in table._repr_html_()
    assert "<b>" not in table._repr_html_()


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: ll.Decision({}), "actions must be"),
        (lambda: ll.Decision({"a": "lots"}), r"actions\['a'\] must be"),
        (lambda: ll.Decision(ROLLOUT, utility=0.1), "utility must be"),
        (lambda: ll.Decision(ROLLOUT, breakpoints=[np.nan]), "breakpoints"),
        (lambda: ll.Decision(ROLLOUT).best(0.02), "belief must be"),
        (lambda: ll.exponential_utility(np.inf), "risk_aversion"),
        (lambda: equivalent(np.log, STANDARD), "payoff of 'act' must be finite"),
        (lambda: equivalent(np.log, ll.Normal(20, 1)), "payoff of 'act' must be finite"),
        (lambda: equivalent(lambda t: 1 if t > 0 else None, STANDARD), "must give a number"),
        (lambda: equivalent(lambda t: t, STANDARD, lambda x: -x), "must be increasing"),
        (lambda: equivalent(lambda t: np.sin(1e6 * t), STANDARD), "too jagged"),
        (lambda: equivalent(lambda t: 1 / (t - 0.1234), STANDARD), "pole"),
        (lambda: equivalent(lambda t: t + next(NOISE), STANDARD), "random"),
        (lambda: equivalent(lambda t: t, STANDARD, lambda x: x > 1), "flat or jumps"),
        (
            lambda: equivalent(lambda t: t + 1000, STANDARD, lambda x: 1 - np.exp(-x)),
            "flat or jumps",
        ),
        (lambda: equivalent(lambda t: 0.999 - t, ll.Beta(42, 1278), np.sqrt), "undefined"),
        (lambda: equivalent(lambda t: min(t, 1), STANDARD, ll.exponential_utility(50)), "outgrows"),
        (lambda: equivalent(lambda s: s["effect"], STANDARD), "with JointDraws"),
        (lambda: ll.Decision(ROLLOUT).evpi(BELIEF, of="ate"), "unless the belief is JointDraws"),
        (lambda: equivalent(lambda t: -t * t, STANDARD, ll.exponential_utility(1)), "infinite"),
    ],
)
def test_clear_errors(call, message):
    with pytest.raises(ValueError, match=message):
        call()
