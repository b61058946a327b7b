import mpmath
import numpy as np
import pandas as pd
import pytest
from scipy import special

from lectures_lib import Normal, NormalMixture

mp = mpmath.mp.clone()
mp.dps = 80

CASES = {
    "skewed": ([0.7, 0.3], [0, 1], [1, 3]),
    "two peaks": ([0.25, 0.75], [-4, 3], [1, 0.5]),
    "a wide gap": ([0.5, 0.5], [-10, 20], [1, 2]),
    "spike and slab": ([0.3, 0.3, 0.4], [0, 1, 5e8], [1e-9, 1, 1e9]),
    "tiny": ([0.6, 0.4], [1e-9, 8e-9], [1e-9, 2e-9]),
    "far away": ([0.6, 0.4], [1e6, 1e6 + 9], [1, 2]),
}
cases = pytest.mark.parametrize("parts", CASES.values(), ids=CASES)


def close(expected, rel=1e-5):
    return pytest.approx(float(expected), rel=rel, abs=0)


def pdf(parts, x):
    return sum(w * mp.npdf(x, m, s) for w, m, s in zip(*parts, strict=True))


def cdf(parts, x, side=1):
    return sum(w * mp.ncdf(side * x, side * m, s) for w, m, s in zip(*parts, strict=True))


def slope(parts, x):
    return sum(
        w * mp.npdf(x, m, s) * (m - mp.mpf(x)) / s**2 for w, m, s in zip(*parts, strict=True)
    )


@cases
def test_density_tails_and_quantiles_match_mpmath(parts):
    belief = NormalMixture(*parts)
    for q in [1e-12, 0.025, 0.2, 0.45]:
        for side, x in [(1, belief.ppf(q)), (-1, belief.isf(q))]:
            assert abs(cdf(parts, x, side) - q) / pdf(parts, x) < 1e-12 * (abs(x) + belief.std())
            assert (belief.cdf(x) if side == 1 else belief.sf(x)) == close(cdf(parts, x, side))
            assert belief.pdf(x) == close(pdf(parts, x))
    far = belief.mean() + 1000 * belief.std()
    assert belief.logpdf(far) == close(mp.log(pdf(parts, far)))


@cases
def test_moments_and_mode_match_mpmath(parts):
    belief, rows = NormalMixture(*parts), list(zip(*parts, strict=True))
    mean = sum(mp.mpf(w) * m for w, m, _ in rows)
    variance = sum(w * (s**2 + (m - mean) ** 2) for w, m, s in rows)
    assert (belief.mean(), belief.std()) == (close(mean), close(mp.sqrt(variance)))
    assert belief.expect(lambda t: (t - float(mean)) ** 2) == close(variance)
    mode, step = belief.mode(), 1e-8 * min(parts[2])
    assert slope(parts, mode - step) > 0 > slope(parts, mode + step)
    assert all(pdf(parts, mode) >= pdf(parts, m) * (1 - 1e-12) for m in parts[1])


@cases
@pytest.mark.parametrize("mass", [0.2, 0.9, 0.9999])
def test_hdi_is_a_level_set_of_the_right_mass(parts, mass):
    belief = NormalMixture(*parts)
    pieces = belief.hdi(mass)
    held = sum(cdf(parts, high) - cdf(parts, low) for low, high in pieces)
    assert (held, sum(map(mp.mpf, parts[0])) - held) == (close(mass), close(1 - mass))
    heights = [float(pdf(parts, x)) for x in np.ravel(pieces)]
    assert heights == [close(heights[0])] * len(heights)
    x = belief.rvs(2000, rng=0)
    inside = np.searchsorted(np.ravel(pieces), x) % 2 == 1
    assert np.array_equal(inside, belief.pdf(x) > heights[0])


def test_equal_peaks_have_two_pieces_and_no_single_mode():
    belief = NormalMixture([1, 1], [-20, 20], [1, 1])
    np.testing.assert_allclose(belief.hdi(), [Normal(m, 1).interval() for m in (-20, 20)])
    with pytest.raises(ValueError, match="no single mode"):
        belief.mode()
    assert NormalMixture([1, 1], [-1, 1], [1, 1]).mode() == pytest.approx(0, abs=1e-4)


def test_a_spike_narrower_than_a_float_does_not_trap_the_quantile():
    belief = NormalMixture([0.1, 0.9], [1e9, 1e9], [1e-9, 1e3])
    assert belief.ppf(0.4) == close(Normal(1e9, 1e3).ppf(0.4 / 0.9), 1e-14)


def test_update_is_prior_times_likelihood():
    parts = CASES["two peaks"]
    joint = lambda t: pdf(parts, t) * mp.npdf(0.5, t, 2)
    with mp.workdps(20):
        evidence = mp.quad(joint, [-20, -4, 0, 3, 20])
    posterior = NormalMixture(*parts).update(estimate=0.5, se=2)
    for t in (-3, 0, 2.5):
        assert posterior.pdf(t) == close(joint(t) / evidence)


def test_an_outlying_estimate_does_not_underflow_the_weights():
    posterior = NormalMixture([0.99, 0.01, 0], [0, 0, 0], [1, 2, 9]).update(1e4, 1)
    assert list(posterior.weights) == [0, 1, 0]
    assert posterior.mode() == close(8_000)


def test_labelled_components_are_matched_by_label():
    parts = pd.DataFrame({"weight": [0.9, 0.1], "loc": [0, 10], "scale": [1, 2]})
    assert NormalMixture(parts["weight"], parts["loc"][::-1], parts["scale"]).mean() == close(1)


def test_thousands_of_components():
    rng = np.random.default_rng(2)
    weights, locs = rng.dirichlet(np.ones(2000)), rng.normal(0, 0.1, 2000)
    scales = np.exp(rng.uniform(-5, 5, 2000))
    belief = NormalMixture(weights, locs, scales)
    assert repr(belief).startswith("NormalMixture(2000 components, mean ")
    assert weights @ special.ndtr((belief.ppf(0.025) - locs) / scales) == close(0.025)
    nodes, rule = belief.quadrature(breakpoints=[0.03])
    assert rule @ (nodes > 0.03) == close(weights @ special.ndtr((locs - 0.03) / scales))
    assert rule @ nodes**2 == close(weights @ (locs**2 + scales**2))


@pytest.mark.parametrize(
    ("parts", "message"),
    [
        (([1, -1], [0, 0], [1, 1]), r"weights\[1\] must be 0 or more, not -1"),
        (([0, 0], [0, 0], [1, 1]), "weights must be positive somewhere"),
        (([1, 1], [np.nan, 0], [1, 1]), r"locs\[0\] must be a finite number, not nan"),
        (([1, 1], [0, 0], [1, 0]), r"scales\[1\] must .* not 0"),
        (([1, 1], [0], [1, 1]), "same length, but weights has 2, locs has 1"),
        (([], [], []), "weights must be a flat list of one or more"),
    ],
)
def test_impossible_input_is_named(parts, message):
    with pytest.raises(ValueError, match=message):
        NormalMixture(*parts)
