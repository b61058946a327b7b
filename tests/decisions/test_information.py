"""EVPI and EVSI against mpmath, brute-force sums and their own inequalities."""

import mpmath as mp
import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy import optimize, special, stats

import lectures_lib as ll

ROLLOUT = {"roll out": lambda ate: 400_000 * ate - 5_000, "keep": lambda ate: 0}
BELIEF = ll.Normal(0.02, 0.015)
# Declaring a breakpoint, even an idle one, sends a straight line through the quadrature.
ROUTES = pytest.mark.parametrize("breakpoints", [(), (0.0,)], ids=["closed form", "quadrature"])


@mp.workdps(60)
def exact(components, slope, threshold, a, se):
    """The value of information for slope·(θ - threshold) against 0, as the best cut-off rule."""
    a = mp.mpf(a)
    parts = [
        (mp.mpf(w), slope * (mp.mpf(m) - threshold), slope * mp.mpf(s)) for w, m, s in components
    ]
    parts = [(w / sum(p[0] for p in parts), m, s, mp.hypot(s, slope * se)) for w, m, s in parts]

    def acting_pays(y):
        total = 0
        for w, m, s, v in parts:
            mean, variance = m + (s / v) ** 2 * (y - m), s**2 * (1 - (s / v) ** 2)
            gain = -mp.expm1(-a * mean + a**2 * variance / 2) / a if a else mean
            total += w * mp.npdf(y, m, v) * gain
        return total > 0

    high = max(abs(m) + 50 * v + abs(a) * s**2 for _, m, s, v in parts)
    low = -high
    for _ in range(90):
        middle = (low + high) / 2
        low, high = (low, middle) if acting_pays(middle) else (middle, high)
    if not a:
        z = lambda m, v: (m - low) / v
        after = sum(
            w * (m * mp.ncdf(z(m, v)) + s**2 / v * mp.npdf(z(m, v))) for w, m, s, v in parts
        )
        return float(after - max(0, sum(w * m for w, m, _, _ in parts)))
    tilt = lambda m, s: mp.exp(-a * m + a**2 * s**2 / 2)
    after = sum(
        w * (mp.ncdf(low, m, v) + tilt(m, s) * mp.ncdf((m - a * s**2 - low) / v))
        for w, m, s, v in parts
    )
    now = max(0, -mp.log(sum(w * tilt(m, s) for w, m, s, _ in parts)) / a)
    return float(-mp.log(after) / a - now)


def value(decision, belief, se):
    return decision.evsi(belief, se) if se else decision.evpi(belief)


@ROUTES
@pytest.mark.parametrize(
    ("se", "expected"), [(0, 1186.7793), (0.015, 598.92369), (0.005, 1079.1080)]
)
def test_rollout(breakpoints, se, expected):
    decision = ll.Decision(ROLLOUT, breakpoints=breakpoints)
    assert value(decision, BELIEF, se) == pytest.approx(expected, rel=5e-8)


@ROUTES
@pytest.mark.parametrize(("loc", "sd"), [(0.02, 0.015), (0.02, 1e-9), (1e6, 1e-5), (-3e8, 5e7)])
@pytest.mark.parametrize("caution", [0, 1e-9, 1e-4, 1, 12, -2])
@pytest.mark.slow
def test_normal_beliefs_however_narrow_or_far(breakpoints, loc, sd, caution):
    a = caution / (7 * sd)
    for z, noise in (0.5, 0), (0.5, 1), (-3, 1e-3), (5, 0.5), (0.01, 40):
        threshold = loc - z * sd
        actions = {"go": lambda t, c=threshold: 7 * (t - c), "stay": 0}
        decision = ll.Decision(actions, ll.exponential_utility(a), breakpoints)
        expected = exact([(1, loc, sd)], 7, threshold, a, noise * sd)
        error = abs(value(decision, ll.Normal(loc, sd), noise * sd) - expected)
        assert error <= 1e-6 * expected + 1e-9 * 7 * sd, (z, noise)


@ROUTES
@pytest.mark.parametrize("a", [0, 0.05, 0.6])
@pytest.mark.parametrize("se", [0, 1e-4, 0.3, 20])
def test_mixtures_with_very_different_scales(breakpoints, a, se):
    components = [(0.6, 0.0, 1e-5), (0.3, 0.4, 0.2), (0.09, -1.0, 2.0), (0.01, 3.0, 15.0)]
    belief = ll.NormalMixture(*zip(*components, strict=True))
    actions = {"go": lambda t: t - 1e-5, "stay": 0}
    decision = ll.Decision(actions, ll.exponential_utility(a), breakpoints)
    assert value(decision, belief, se) == pytest.approx(exact(components, 1, 1e-5, a, se), rel=1e-6)


@pytest.mark.parametrize("se", [0, 0.003, 0.05])
def test_a_cautious_choice_on_a_prior_with_tails_as_heavy_as_cauchy(se):
    # Acting now is ruinous beyond what a sum can measure, but that need not be known to reject it.
    components = [(1 / sd, 0.002, sd) for sd in np.geomspace(0.005, 50, 12)]
    prior = ll.NormalMixture(*zip(*components, strict=True))
    decision = ll.Decision(ROLLOUT, ll.exponential_utility(1e-4), breakpoints=[0])
    assert decision.best(prior) == "keep"
    expected = exact(components, 400_000, 0.0125, 1e-4, se)
    assert value(decision, prior, se) == pytest.approx(expected, rel=1e-5)
    both_ruinous = ll.Decision(
        {"up": lambda t: t, "down": lambda t: -t}, ll.exponential_utility(40), [0]
    )
    with pytest.raises(ValueError, match="outgrows"):
        value(both_ruinous, prior, se)


@pytest.mark.parametrize("se", [0, 0.01, 1])
@pytest.mark.parametrize("threshold", [0.5, -500, -501])
def test_enormous_stakes(se, threshold):
    decision = ll.Decision({"go": lambda t: t - threshold, "stay": 0}, ll.exponential_utility(1000))
    expected = exact([(1, 0, 1)], 1, threshold, 1000, se)
    assert value(decision, ll.Normal(0, 1), se) == pytest.approx(expected, rel=1e-6, abs=1e-9)


@pytest.mark.parametrize("caution", [0, 1e-7, 1])
def test_a_straight_line_on_a_belief_narrower_than_a_float(caution):
    a = caution / 1e-20
    decision = ll.Decision({"go": lambda t: t - 3, "stay": 0}, ll.exponential_utility(a))
    expected = exact([(1, 3, 1e-20)], 1, 3, a, 2e-20)
    assert decision.evsi(ll.Normal(3, 1e-20), 2e-20) == pytest.approx(expected, rel=1e-8, abs=0)


@ROUTES
@pytest.mark.parametrize("a", [0, -3e-9, 2e-7, 3])
@pytest.mark.parametrize("se", [1e-3, 300])
def test_spikes_a_near_tie_and_a_duplicate_action(breakpoints, a, se):
    components = [(0.5, -1, 1e-4), (0.5, 1, 0.02)]
    actions = {"go": lambda t: 0.3 * t, "same": lambda t: 0.1 * t * 3, "stay": 0}
    decision = ll.Decision(actions, ll.exponential_utility(a), breakpoints)
    evsi = decision.evsi(ll.NormalMixture(*zip(*components, strict=True)), se)
    assert evsi == pytest.approx(exact(components, 0.3, 0, a, se), rel=1e-5, abs=1e-8)


def brute_force(actions, utility, theta, weights, se):
    """The price of an estimate, by sums over fine grids of θ and y."""
    y = np.linspace(theta.min() - 7 * se, theta.max() + 7 * se, 1501)
    joint = weights / weights.sum() * special.softmax(-(((y[:, None] - theta) / se) ** 2) / 2, 0)
    payoffs = np.array([[g(t) for t in theta] for g in actions.values()])
    now = (utility(payoffs) @ joint.sum(axis=0)).max()
    surplus = lambda c: (utility(payoffs - c) @ joint.T).max(axis=0).sum() - now
    return optimize.brentq(surplus, 0, 20)


THREE = {
    "launch": lambda t: 100 * t - 50,
    "insured": lambda t: max(-12, 100 * t - 56),
    "prize": lambda t: 14 if 0.4 < t < 0.7 else -6,
}
MIDDLES = (np.arange(1000) + 0.5) / 1000
SAMPLE = np.random.default_rng(1).beta(4, 3, 300)


@pytest.mark.parametrize(
    "utility",
    [None, ll.exponential_utility(0.08), ll.log_utility(90), lambda x: np.minimum(x, 2 * x)],
    ids=["linear", "exponential", "log", "loss averse"],
)
@pytest.mark.parametrize(
    ("belief", "theta", "weights"),
    [
        (ll.Beta(4, 3), MIDDLES, stats.beta.pdf(MIDDLES, 4, 3)),
        (ll.Grid([0, 0.5, 1], [1, 0, 3]), MIDDLES, np.interp(MIDDLES, [0, 0.5, 1], [1, 0, 3])),
        (ll.Draws(SAMPLE), SAMPLE, np.ones(300)),
    ],
    ids=["Beta", "Grid", "Draws"],
)
def test_undeclared_kinks_and_steps_under_any_belief_and_utility(utility, belief, theta, weights):
    expected = brute_force(THREE, utility or (lambda x: x), theta, weights, 0.1)
    assert ll.Decision(THREE, utility).evsi(belief, 0.1) == pytest.approx(expected, rel=1e-4)


@pytest.mark.parametrize("se", [0, 1e-3, 0.4, 3])
def test_a_step_against_its_closed_form(se):
    # Acting wins 3 if θ > 0.3 and otherwise loses 1, so it pays once that has a chance of 1/4.
    decision = ll.Decision({"go": lambda t: 3 if t > 0.3 else -1, "stay": 0})
    v = mp.hypot(1, se)
    cut = (0.3 + stats.norm.ppf(0.25) * se / v) * v**2
    avoided = lambda t: mp.npdf(t) * (mp.ncdf(cut, t, se) if se else t < 0.3)
    below, above = (sorted(0.3 + side * d for d in (0, 10 * se + 1e-9, 40)) for side in (-1, 1))
    expected = float(mp.quad(avoided, below) - 3 * mp.quad(avoided, above))
    assert value(decision, ll.Normal(0, 1), se) == pytest.approx(expected, rel=1e-7)


def test_an_action_that_wins_only_on_a_sliver_of_estimates():
    # With se = 1 the posterior mean m is N(0, 1/2), and acting is worth 1e-3 - (m - 0.317)².
    decision = ll.Decision({"go": lambda t: 0.501 - (t - 0.317) ** 2, "stay": 0})
    gain = lambda m: (1e-3 - (m - 0.317) ** 2) * mp.npdf(m, 0, 0.5**0.5)
    expected = float(mp.quad(gain, [0.317 - 1e-3**0.5, 0.317 + 1e-3**0.5]))
    assert decision.evsi(ll.Normal(0, 1), 1) == pytest.approx(expected, rel=1e-6)


def test_evpi_is_a_price_and_not_a_difference_of_certainty_equivalents():
    # Log utility; the truth pays 100 or 0 with equal chances: (200 - c)(100 - c) = 100².
    actions = {"bet": lambda t: 100 if t > 0.5 else -60, "pass": 0}
    decision = ll.Decision(actions, ll.log_utility(wealth=100))
    assert decision.evpi(ll.Beta(2, 2)) == pytest.approx(150 - 50 * 5**0.5, rel=1e-8)


def test_a_price_that_would_leave_the_utility_undefined():
    decision = ll.Decision({"go": lambda t: 100 * t, "stay": 50}, np.sqrt)
    with pytest.raises(ValueError, match="once the information is paid for.*undefined"):
        decision.evsi(ll.Beta(2, 2), 0.1)


@settings(derandomize=True, deadline=None, database=None, max_examples=40)
@given(
    belief=st.sampled_from(
        [
            ll.Normal(0.5, 0.2),
            ll.NormalMixture([5, 1], [0.3, 0.6], [0.01, 0.4]),
            ll.Beta(0.5, 0.3),
            ll.Grid([0, 0.2, 0.4, 0.6, 1], [1, 0, 0, 2, 0]),
            ll.Draws(SAMPLE),
        ]
    ),
    threshold=st.floats(0, 1),
    floor=st.sampled_from([-np.inf, -0.2]),
    a=st.floats(-3, 10),
    se=st.floats(1e-3, 3),
    ratio=st.floats(1.01, 10),
)
def test_evsi_lies_below_evpi_and_grows_with_precision(belief, threshold, floor, a, se, ratio):
    actions = {"go": lambda t: np.maximum(t - threshold, floor), "stay": 0}
    decision = ll.Decision(actions, ll.exponential_utility(a))
    vague, sharp = decision.evsi(belief, se * ratio), decision.evsi(belief, se)
    assert 0 <= vague <= sharp + 1e-10 <= decision.evpi(belief) + 2e-10


@pytest.mark.parametrize("se", [0, -1, np.nan, None])
def test_evsi_needs_a_positive_se(se):
    with pytest.raises(ValueError, match="se must be"):
        ll.Decision(ROLLOUT).evsi(BELIEF, se)


@pytest.mark.parametrize(
    ("unit_cost", "fixed_cost"), [(0.5, 0), (2, 100), (6, 0), (20, 0), (1, 900)]
)
def test_best_follow_up_against_every_size(unit_cost, fixed_cost):
    n = np.arange(1, 5000)
    spread = 400_000 * 0.015**2 / np.hypot(0.015, 0.15 / np.sqrt(n))
    evsi = spread * stats.norm.pdf(3000 / spread) - 3000 * stats.norm.sf(3000 / spread)
    net = np.r_[0, evsi - unit_cost * n - fixed_cost]
    best = ll.best_follow_up(ll.Decision(ROLLOUT), BELIEF, 0.15, unit_cost, fixed_cost)
    assert (best.size, best.net) == (net.argmax(), pytest.approx(net.max()))
    assert ("No follow-up" in repr(best)) == (net.argmax() == 0)
