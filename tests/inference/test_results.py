"""What the results of regression, samplers and approximations share."""

import numpy as np
import pytest
from numpy.testing import assert_array_equal

import lectures_lib as ll


def results(mean, sd):
    """Three routes to two independent normal coordinates."""
    log_density = lambda x: -np.sum(((x - mean) / sd) ** 2, axis=-1) / 2
    return [
        ll.regression_posterior(np.eye(2), mean, 1e-15, sigma=sd),
        ll.laplace(log_density, mean),
        ll.metropolis(log_density, mean, rng=1),
    ]


@pytest.mark.parametrize(
    "result", results(np.array([1.0, 2.0]), 0.5), ids=lambda r: type(r).__name__
)
def test_changing_what_a_result_gave_leaves_it_whole(result):
    summary = repr(result)
    has = lambda *names: [getattr(result, name) for name in names if hasattr(result, name)]
    for method in has("mean", "std", "cov", "interval"):
        before, given = np.array(method()), method()
        for array in given if isinstance(given, tuple) else [given]:
            array *= 100
        assert_array_equal(method(), before)
    for array in has("centre", "stretch", "draws", "rhat", "ess", "mcse"):
        with pytest.raises(ValueError, match="read-only"):
            array *= 100
    assert repr(result) == summary


@pytest.mark.parametrize(
    ("mean", "sd"), [([123456, 123458], 0.5), ([1, 1.00002], 1e-6), ([3e-12, -4e-12], 1e-13)]
)
def test_summaries_give_the_digits_that_the_sd_calls_for(mean, sd):
    for result in results(np.array(mean, dtype=float), sd):
        rows = [line.split() for line in repr(result).splitlines()[2:4]]
        shown = [float(row[1].replace(",", "")) for row in rows]
        assert shown == pytest.approx(result.mean(), rel=0, abs=sd / 100)
        assert all(len(row[1]) <= 11 for row in rows)
