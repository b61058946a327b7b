import itertools
import statistics

import numpy as np
import pandas as pd
import pytest

from lectures_lib import Draws, JointDraws

SAMPLE = np.random.default_rng(0).gamma(2, size=200)


def test_summaries_match_the_standard_library_and_numpy():
    draws, q = Draws(SAMPLE), np.linspace(0, 1, 33)
    assert draws.mean() == pytest.approx(statistics.fmean(SAMPLE))
    assert draws.std() == pytest.approx(statistics.pstdev(SAMPLE))
    assert draws.median() == pytest.approx(statistics.median(SAMPLE))
    assert np.array_equal(draws.ppf(q), np.quantile(SAMPLE, q, method="inverted_cdf"))
    assert draws.expect(lambda t: max(t, 1)) == pytest.approx(np.maximum(SAMPLE, 1).mean())
    assert draws.support() == (min(SAMPLE), max(SAMPLE))


def test_rounding_in_the_share_does_not_skip_a_draw():
    draws = Draws(np.arange(1, 1001))
    assert draws.interval(0.95) == (25, 975)
    assert np.array_equal(draws.ppf(draws.cdf(draws.values)), draws.values)


def test_chains_are_pooled():
    assert Draws(SAMPLE.reshape(4, 50)) == Draws(SAMPLE)
    joint = JointDraws({"a": SAMPLE.reshape(4, 50), "b": -SAMPLE.reshape(4, 50)})
    assert joint.expect(lambda s: s["a"] * s["b"]) == pytest.approx(-np.mean(SAMPLE**2))


def test_a_posterior_is_read_by_its_named_axes():
    xr = pytest.importorskip("xarray")
    effect = SAMPLE.reshape(4, 50)
    variables = {
        "effect": (["chain", "draw"], effect),
        "rate": (["arm", "draw", "chain"], [2 * effect.T, 3 * effect.T]),
    }
    posterior = xr.Dataset(variables, coords={"arm": ["A", "B"]})
    whole = xr.DataTree.from_dict({"posterior": posterior})
    for source in posterior, whole, posterior.stack(sample=["chain", "draw"]):
        draws = JointDraws(source)
        assert draws.names == ["effect", "rate[A]", "rate[B]"]
        assert draws.expect(lambda s: abs(s["rate[B]"] - 3 * s["effect"])) == 0
    assert Draws(posterior["effect"].T).std() == pytest.approx(SAMPLE.std())
    with pytest.raises(ValueError, match="several unknowns"):
        Draws(posterior["rate"].sel(chain=0))
    with pytest.raises(ValueError, match="no posterior.*prior"):
        JointDraws(xr.DataTree.from_dict({"prior": posterior}))


def test_joint_draws_pair_their_rows_by_label():
    table = pd.DataFrame({"a": SAMPLE, "b": 2 * SAMPLE})
    for draws in table, {"a": table["a"], "b": table["b"].sort_values()}:
        assert JointDraws(draws).expect(lambda s: abs(s["b"] - 2 * s["a"])) == 0


def test_ties_count_as_below():
    draws = Draws([1, 2, 2, 3])
    assert (draws.cdf(2), draws.sf(2)) == (0.75, 0.25)


@pytest.mark.parametrize("needed", [1, 14, 100, 190])
def test_hdi_is_the_shortest_interval_of_all(needed):
    [(low, high)] = Draws(SAMPLE).hdi(needed / 200)
    pairs = itertools.combinations_with_replacement(enumerate(sorted(SAMPLE)), 2)
    assert high - low == min(b - a for (i, a), (j, b) in pairs if j - i + 1 >= needed)


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: Draws(SAMPLE).pdf(1), "no density"),
        (lambda: Draws(SAMPLE).mode(), "no mode"),
        (lambda: Draws([1, np.nan]), r"values\[1\] must be a finite number, not nan"),
        (lambda: Draws(np.ones((4, 9, 2))), r"not an array of shape \(4, 9, 2\)"),
        (lambda: Draws(np.ones((4000, 3))), "several unknowns"),
        (lambda: JointDraws({"a": [1, 2], "b": [1, 2, 3]}), "one shape"),
        (lambda: JointDraws({"a": np.ones((2, 3)), "b": np.ones(6)}), "one shape"),
        (lambda: JointDraws({"a": [1, np.nan]}), r"draws\['a'\]\[1\] must be a finite"),
        (lambda: JointDraws({"a": np.ma.masked_equal([1, 2], 2)}), "masked"),
        (lambda: JointDraws(pd.DataFrame({"a": [1], "who": ["Al"]})), r"draws\['who'\] must be"),
        (lambda: JointDraws(pd.DataFrame([[1, 2]], columns=["a", "a"])), "name of its own"),
        (lambda: JointDraws(np.ones((9, 2))), "name of its own"),
        (lambda: JointDraws(pd.Series({"a": 1.0})), "flat list"),
        (lambda: JointDraws({"a": [1, 2]})["b"], r"one of \['a'\], not 'b'"),
        (lambda: JointDraws({"a": [1, 2]}).expect(lambda s: s["b"]), "KeyError.*by name"),
        (lambda: Draws([1, -4]).expect(np.sqrt), "at -4.0 it is nan"),
    ],
)
def test_impossible_requests_are_named(call, message):
    with pytest.raises(ValueError, match=message):
        call()
