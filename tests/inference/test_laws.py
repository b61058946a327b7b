"""What holds for every belief."""

import pickle

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from lectures_lib import Beta, Draws, Grid, Normal, NormalMixture, prob_greater

seeded = settings(derandomize=True, deadline=None, database=None, max_examples=80)

shapes = st.floats(-2, 9).map(lambda power: 10**power)
scales = st.floats(-4, 4).map(lambda power: 10**power)
locs = st.floats(-10, 10)
shares = st.floats(0.001, 0.999)
betas = st.builds(Beta, shapes, shapes)
normals = st.builds(Normal, locs, scales)
mixtures = st.lists(st.tuples(shares, locs, scales), min_size=1, max_size=5).map(
    lambda rows: NormalMixture(*np.transpose(rows))
)
grids = (
    st.lists(st.tuples(shares, st.integers(0, 3)), min_size=2, max_size=8)
    .map(np.transpose)
    .filter(lambda columns: columns[1].any())
    .map(lambda columns: Grid(columns[0].cumsum(), columns[1]))
)
smooth = betas | normals | mixtures | grids

EXAMPLES = [
    Beta(4, 3),
    Normal(0.02, 0.015),
    NormalMixture([1, 3], [0, 2], [1, 0.5]),
    Grid([0, 1, 3], [0, 1, 0]),
    Draws(np.linspace(0, 1, 1000)),
]
examples = pytest.mark.parametrize("belief", EXAMPLES, ids=repr)


def floats_around(x):
    reach = max(4 * abs(np.spacing(x)), 1e-307)
    return [x - reach, x + reach]


@seeded
@given(betas, st.lists(st.booleans(), max_size=20))
def test_beta_updates_in_one_batch_or_one_at_a_time(prior, tosses):
    belief = prior
    for toss in tosses:
        belief = belief.update(toss, 1)
    batch = prior.update(sum(tosses), len(tosses))
    assert (belief.a, belief.b) == pytest.approx((batch.a, batch.b), rel=1e-14)


@seeded
@given(normals | mixtures, st.lists(locs, min_size=1, max_size=4), st.floats(0.1, 10))
def test_estimates_update_in_one_batch_or_one_at_a_time(prior, estimates, se):
    belief = prior
    for estimate in estimates:
        belief = belief.update(estimate, se)
    batch = prior.update(np.mean(estimates), se / len(estimates) ** 0.5)
    assert belief.mean() == pytest.approx(batch.mean(), abs=1e-9 * batch.std())
    assert belief.std() == pytest.approx(batch.std(), rel=1e-9)


@seeded
@given(grids)
def test_a_grid_updates_in_one_batch_or_one_at_a_time(coarse):
    points = np.linspace(*coarse.support(), 2001)
    prior = Grid(points, 1 + coarse.pdf(points) / coarse.density.max())
    batch = prior.update(lambda t: np.sin(t) + np.log(t))
    assert prior.update(np.sin).update(np.log).density == pytest.approx(batch.density, rel=1e-12)


@seeded
@given(smooth, shares | st.floats(-12, -3).map(lambda power: 10**power))
def test_quantiles_invert_the_tails_as_closely_as_floats_allow(belief, q):
    low, high = belief.cdf(floats_around(belief.ppf(q)))
    assert low * (1 - 1e-6) <= q <= high * (1 + 1e-6)
    high, low = belief.sf(floats_around(belief.isf(q)))
    assert low * (1 - 1e-6) <= q <= high * (1 + 1e-6)


@seeded
@given(smooth, shares)
def test_hdi_holds_its_mass_and_is_no_longer_than_the_equal_tailed_interval(belief, mass):
    pieces = belief.hdi(mass)
    assert np.all(np.diff(np.ravel(pieces)) >= 0)
    cdfs = belief.cdf([floats_around(x) for x in np.ravel(pieces)])
    assert (cdfs[1::2, 0] - cdfs[::2, 1]).sum() <= mass + 1e-6
    assert (cdfs[1::2, 1] - cdfs[::2, 0]).sum() >= mass - 1e-6
    assert np.diff(pieces).sum() <= np.ptp(belief.interval(mass)) * (1 + 1e-5) + 1e-15


@seeded
@given(smooth, shares)
def test_quadrature_gives_the_moments_and_honours_a_breakpoint(belief, q):
    cut = np.clip(belief.ppf(q), -1e9, 1 - 1e-9) if isinstance(belief, Beta) else belief.ppf(q)
    nodes, weights = belief.quadrature(breakpoints=[cut])
    mean, sd = belief.mean(), belief.std()
    assert weights.min() > 0 and weights.sum() == pytest.approx(1, abs=1e-14)
    assert weights @ (nodes - mean) == pytest.approx(0, abs=1e-6 * sd + 1e-15)
    assert weights @ (nodes - mean) ** 2 == pytest.approx(sd**2, rel=1e-5, abs=0)
    if abs(cut) > 1e-290:
        assert weights @ (nodes > cut) == pytest.approx(belief.sf(cut), abs=1e-6)


@seeded
@given(smooth, smooth)
def test_one_of_two_beliefs_is_the_greater(x, y):
    assert prob_greater(x, y) + prob_greater(y, x) == pytest.approx(1, abs=1e-5)


@examples
def test_numbers_give_floats_and_arrays_keep_their_shape(belief):
    for method in (belief.cdf, belief.sf, belief.ppf, belief.isf):
        assert type(method(0.3)) is float
        assert method(np.full((2, 3), 0.3)).shape == (2, 3)
        assert method([]).shape == (0,)
    summaries = [belief.mean(), belief.median(), belief.std(), belief.expect(abs), belief.rvs()]
    assert {type(x) for x in [*summaries, *belief.interval(), *belief.hdi()[0]]} == {float}
    assert belief.cdf([-np.inf, np.inf]) == pytest.approx([0, 1])


@examples
def test_draws_follow_the_cdf_and_repeat_with_the_seed(belief):
    draws = belief.rvs((2, 20_000), rng=3)
    assert np.array_equal(draws, belief.rvs((2, 20_000), np.random.default_rng(3)))
    for q in (0.1, 0.5, 0.9):
        assert np.mean(draws <= belief.ppf(q)) == pytest.approx(q, abs=0.01)


@examples
def test_a_belief_is_a_value_that_never_changes(belief):
    copy = pickle.loads(pickle.dumps(belief))
    assert copy == belief and hash(copy) == hash(belief) and belief != Beta(3, 4)
    with pytest.raises(AttributeError, match="never changes"):
        belief.loc = 1


@pytest.mark.parametrize(
    "make",
    [
        lambda x: Normal(x, 1),
        lambda x: Beta(x + 0.5, 3),
        lambda x: NormalMixture([1, 1], [0, x], [1, 1]),
        lambda x: NormalMixture([1] * 5, [x] * 5, [1] * 5),
        lambda x: Grid([x, x + 1], [1, 1]),
        lambda x: Draws([x, x + 1]),
    ],
)
def test_beliefs_that_differ_print_differently(make):
    assert len({repr(make(x)) for x in (123_456, 123_458, 123_456_789, 123_456_791)}) == 4


def test_arrays_are_private_and_read_only():
    values = np.array([1.0, 2.0])
    draws = Draws(values)
    values[0] = 99
    assert draws.mean() == 1.5
    with pytest.raises(ValueError, match="read-only"):
        draws.values[0] = 99


@examples
def test_impossible_arguments_are_named(belief):
    for call, message in [
        (lambda: belief.interval(95), "mass must be between 0 and 1, such as 0.95, not 95"),
        (lambda: belief.hdi(0), "mass must .* not 0"),
        (lambda: belief.ppf([0.5, 1.5]), r"q\[1\] must be a probability from 0 to 1, not 1.5"),
        (lambda: belief.cdf(np.nan), "x must be a number, not nan"),
        (lambda: belief.rvs(-1), "size must .* not -1"),
    ]:
        with pytest.raises(ValueError, match=message):
            call()
