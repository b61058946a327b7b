import itertools
import math

import numpy as np
import pytest
from exact_beta import log_beta, log_density, mp, tails
from scipy import stats

from lectures_lib import Beta

SHAPES = [0.01, 0.7, 1, 1.01, 30, 1000.5, 1e9]
PAIRS = list(itertools.product(SHAPES, SHAPES))


def close(expected, rel=1e-5):
    return pytest.approx(float(expected), rel=rel, abs=1e-307)


def test_the_reference_agrees_with_mpmath():
    for a, b, x in [(0.01, 3, 1e-40), (42, 1278, 0.02), (7, 0.3, 0.99)]:
        assert tails(a, b, x)[0] == close(mp.betainc(a, b, 0, x, regularized=True), 1e-15)


@pytest.mark.parametrize(("a", "b"), PAIRS)
def test_density_tails_and_quantiles_match_mpmath(a, b):
    belief = Beta(a, b)
    for q, side in itertools.product([1e-12, 0.025, 0.6], [0, 1]):
        x = belief.isf(q) if side else belief.ppf(q)
        reach = max(1e-6 * min(x, 1 - x), 2 * np.spacing(x), 1e-307)
        low, high = sorted(tails(a, b, x + step)[side] for step in (-reach, reach))
        assert low <= q <= high
        if 1e-300 < x < 1:
            below, above = tails(a, b, x)
            assert belief.cdf(x) == close(below)
            assert belief.sf(x) == close(above)
            assert belief.pdf(x) == close(mp.exp(log_density(a, b, x)))


@pytest.mark.parametrize(("a", "b"), PAIRS)
def test_moments_match_mpmath(a, b):
    first, second = (mp.exp(log_beta(mp.mpf(a) + k, b) - log_beta(a, b)) for k in (1, 2))
    belief = Beta(a, b)
    assert belief.mean() == close(first)
    assert belief.expect(lambda t: t) == close(first)
    assert belief.std() == close(mp.sqrt(second - first**2))
    nodes, weights = belief.quadrature()
    assert weights @ nodes**2 == close(second)


@pytest.mark.parametrize(
    ("a", "b"),
    [
        (1.3, 30),
        (30, 1.2),
        (2, 1e9),
        (1e9, 40),
        (1e7, 1e9),
        (1.001, 1.002),
        (0.05, 0.3),
        (0.9, 0.4),
    ],
)
@pytest.mark.parametrize("mass", [0.5, 0.99])
def test_hdi_matches_mpmath(a, b, mass):
    pieces = Beta(a, b).hdi(mass)
    low, high = pieces[0] if a > 1 else (pieces[0][1], pieces[1][0])
    # One Newton step on "equal density, right mass" measures how far each end is from the truth.
    x, y = mp.mpf(low), mp.mpf(high)
    slope = lambda t: (a - 1) / t - (b - 1) / (1 - t)
    log_x, log_y = log_density(a, b, x), log_density(a, b, y)
    misses = [log_x - log_y, tails(a, b, y)[0] - tails(a, b, x)[0] - (mass if a > 1 else 1 - mass)]
    jacobian = [[slope(x) * x, -slope(y) * y], [-mp.exp(log_x) * x, mp.exp(log_y) * y]]
    assert max(abs(step) for step in mp.lu_solve(jacobian, misses)) < 1e-5


def test_hdi_with_a_tail_too_thin_for_floats():
    assert Beta(1.0001, 5).hdi() == [(0, close(Beta(1.0001, 5).ppf(0.95)))]
    assert Beta(5, 1.0001).hdi() == [(close(Beta(5, 1.0001).ppf(0.05)), 1)]
    assert Beta(0.9999, 0.3).hdi(0.5) == [(0, 0), (close(Beta(0.9999, 0.3).median()), 1)]


def test_the_coin():
    coin = Beta(1, 1).update(successes=3, trials=5)
    assert coin == Beta(4, 3)
    assert (coin.mean(), coin.mode(), coin.sf(0.5)) == pytest.approx((4 / 7, 0.6, 21 / 32))
    assert coin.median() == pytest.approx(0.57859281, abs=5e-9)
    assert coin.interval() == pytest.approx((0.22277810, 0.88188275), abs=5e-9)
    assert coin.hdi() == [pytest.approx((0.23870612, 0.89516889), abs=5e-9)]
    assert Beta(1, 1).expect(lambda q: q**3 * (1 - q) ** 2) == close(1 / 60)


def test_the_survey():
    survey = Beta(1, 1).update(successes=41, trials=1318)
    assert repr(survey) == "Beta(42, 1278)"
    assert (survey.mean(), survey.mode()) == pytest.approx((0.03181818, 0.03110774), abs=5e-9)
    assert survey.interval() == pytest.approx((0.02304352, 0.04193456), abs=5e-9)
    assert survey.hdi() == [pytest.approx((0.02261951, 0.04141947), abs=5e-9)]
    assert survey.sf(0.02) == pytest.approx(0.99724505, abs=5e-9)


@pytest.mark.parametrize(
    ("a", "b", "mass", "pieces"),
    [
        (0.5, 0.5, 0.9, [(0, 0.42178276748), (0.57821723252, 1)]),
        (6, 1, 0.95, [(0.606962231003, 1)]),
        (1, 31, 0.95, [(0, 0.0921140599473)]),
        (1, 0.5, 0.5, [(0.75, 1)]),
        (1, 1, 0.9, [(0.05, 0.95)]),
    ],
)
def test_hdi_that_reaches_a_boundary_or_is_flat(a, b, mass, pieces):
    np.testing.assert_allclose(Beta(a, b).hdi(mass), pieces, rtol=1e-10)


def test_huge_counts():
    assert Beta(1000, 1e9).interval() == (close(9.38972108556e-7), close(1.0629200554e-6))
    vast = Beta(1e9, 1e9)
    assert vast.cdf(0.5 - 0.1 * vast.std()) == close(mp.ncdf(-0.1))
    for call in (Beta(1e12, 3e12).cdf, Beta(1e12, 3e12).pdf, Beta(1e15, 1e15).predictive(9).pmf):
        with pytest.raises(ValueError, match="4e9 or less.*use Normal"):
            call(0.25)
    assert Beta(601, 1401).pdf(0.3) == close(38.9461413136)


def test_modes_and_densities_at_the_ends():
    assert [Beta(*s).mode() for s in [(6, 1), (1, 31), (0.5, 1), (2, 0.5)]] == [1, 0, 0, 1]
    for shapes in [(1, 1), (0.5, 0.5), (0.2, 0.9)]:
        with pytest.raises(ValueError, match="no single mode"):
            Beta(*shapes).mode()
    assert Beta(1, 3).pdf([-1, 0, 1, 2]) == pytest.approx([0, 3, 0, 0])
    assert Beta(0.5, 2).pdf(0) == np.inf
    assert Beta(0.5, 2).support() == (0, 1)


@pytest.mark.parametrize(("a", "b"), [(0.5, 0.5), (1, 1), (42, 1278), (0.1, 5), (1e9, 1e9)])
def test_expected_logarithm_is_a_difference_of_digammas(a, b):
    exact = mp.digamma(a) - mp.digamma(a + b)
    assert Beta(a, b).expect(np.log) == close(exact)
    assert Beta(a, b).expect(math.log) == close(exact)


@pytest.mark.parametrize(
    ("belief", "f"),
    [
        (Beta(1, 1), lambda t: 1 / t),
        (Beta(3, 1), lambda t: t / (1 - t)),
        (Beta(0.001, 1), np.log),
        (Beta(1, 0.1), lambda t: np.log(1 - t)),
    ],
)
def test_an_expectation_that_is_infinite_or_beyond_floats_is_refused(belief, f):
    with pytest.raises(ValueError, match="does not settle|no pole"):
        belief.expect(f)


@pytest.mark.parametrize(("a", "b"), [(0.01, 0.01), (4, 3), (0.5, 1e9), (1e9, 0.01), (1e8, 3e8)])
def test_predictive_matches_mpmath(a, b):
    n, k = 12, np.arange(13)
    a, b = mp.mpf(a), mp.mpf(b)
    pmf = [
        mp.binomial(n, i) * mp.exp(log_beta(a + i, b + n - i) - log_beta(a, b)) for i in range(13)
    ]
    counts = Beta(float(a), float(b)).predictive(n)
    assert list(counts.pmf(k)) == [close(p) for p in pmf]
    assert list(counts.cdf(k)) == [close(sum(pmf[: i + 1])) for i in k]
    assert list(counts.sf(k)) == [close(sum(pmf[i + 1 :])) for i in k]
    mean = sum(i * p for i, p in enumerate(pmf))
    assert counts.mean() == close(mean)
    assert counts.std() == close(mp.sqrt(sum((i - mean) ** 2 * p for i, p in enumerate(pmf))))


def test_the_tails_of_a_predictive_for_very_many_trials():
    assert Beta(1, 1).predictive(10**9).cdf(2_999) == close(3_000 / (10**9 + 1))
    k = np.array([-1, 0, 200_000, 300_000, 500_000, 10**7])
    pmf = stats.betabinom.pmf(np.arange(10**6), 10**7, 42, 1278)  # the rest is under 1e-20
    counts = Beta(42, 1278).predictive(10**7)
    assert list(counts.cdf(k)) == [close(pmf[: i + 1].sum()) for i in k]
    assert list(counts.sf(k)) == [close(pmf[i + 1 :].sum()) for i in k]


def test_predictive_outside_its_range_and_by_simulation():
    counts = Beta(4, 3).predictive(5)
    assert list(counts.pmf([-1, 2.5, 6])) == [0, 0, 0]
    assert list(counts.cdf([-np.inf, -1, 5, np.inf])) == [0, 0, 1, 1]
    assert Beta(4, 3).predictive(0).pmf(0) == close(1)
    shares = np.bincount(counts.rvs(100_000, rng=1)) / 100_000
    assert shares == pytest.approx(counts.pmf(np.arange(6)), abs=0.006)


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: Beta(0, 1), "a must be a positive, finite number, not 0"),
        (lambda: Beta(1, np.nan), "b must .* not nan"),
        (lambda: Beta(None, 1), "a must .* not None"),
        (lambda: Beta([1, 2], 1), "a must be a single number"),
        (lambda: Beta(1, 1).update(6, 5), r"successes must be at most trials \(5\), not 6"),
        (lambda: Beta(1, 1).update(0.4, 5), "successes must be a whole number.* not 0.4"),
        (lambda: Beta(1, 1).predictive(-1), "trials must .* not -1"),
    ],
)
def test_impossible_input_is_named(call, message):
    with pytest.raises(ValueError, match=message):
        call()
