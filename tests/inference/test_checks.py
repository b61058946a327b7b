"""What every function accepts as a count, an array and a labelled column."""

import numpy as np
import pandas as pd
import pytest

import lectures_lib as ll
from lectures_lib.inference.checks import aligned


@pytest.mark.parametrize("successes", [0.07 * 100, 0.57 * 100 - 50, np.float32(7)])
def test_a_computed_count_is_whole(successes):
    assert ll.Beta(1, 1).update(successes, 100) == ll.Beta(8, 94)


@pytest.mark.parametrize("successes", [7.000001, 1e9 + 0.5, -1, np.inf, np.nan])
def test_a_fraction_is_no_count(successes):
    with pytest.raises(ValueError, match="successes must be a whole number"):
        ll.Beta(1, 1).update(successes, 10**10)


def test_a_mask_is_never_dropped():
    values = np.ma.masked_equal([1.0, 2.0, -999.0], -999)
    for call in (ll.Draws, lambda y: ll.random_effects(y, [1] * 3), lambda y: ll.ridge(y, y, 1)):
        with pytest.raises(ValueError, match="masked entries"):
            call(values)
    assert ll.Draws(np.ma.masked_equal([1.0, 2.0], -999)).mean() == 1.5


def test_labels_are_matched_and_lists_are_left_alone():
    x, y = pd.Series([1, 2, 3], [7, 8, 9]), pd.Series([30, 10, 20], [9, 7, 8])
    first, second, third = aligned(first=[5, 6, 4], second=x, third=y)
    assert (first, second.tolist(), third.tolist()) == ([5, 6, 4], [1, 2, 3], [10, 20, 30])


@pytest.mark.parametrize("labels", [[0, 1, 2], [8, 7], [7, 7, 9], [9, 8, 7, 6]])
def test_labels_that_differ_are_refused(labels):
    with pytest.raises(ValueError, match="x and y must have the same row labels"):
        aligned(x=pd.Series(1, [7, 8, 9]), y=pd.Series(1, labels))
