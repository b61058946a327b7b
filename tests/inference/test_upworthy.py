"""Shrinkage cures the winner's curse on real experiments, judged on visitors it has not seen."""

import os

import pandas as pd
import pytest

import lectures_lib as ll
from benchmarks.upworthy import held_out_check, random_pairs

ARCHIVE = os.environ.get("UPWORTHY_CSV")
pytestmark = pytest.mark.skipif(not ARCHIVE, reason="set UPWORTHY_CSV to the archive's path")


@pytest.mark.parametrize("scale", ["difference", "arcsine", "log ratio"])
def test_a_file_of_pairs_goes_through_to_a_shrunken_result(tmp_path, scale):
    (k1, k0), (n1, n0) = random_pairs(ARCHIVE)
    counts = {"treated_clicks": k1, "treated_n": n1, "control_clicks": k0, "control_n": n0}
    pd.DataFrame(counts).to_csv(tmp_path / "pairs.csv", index=False)
    history = ll.read_experiments(tmp_path / "pairs.csv", scale)
    se = history.se.median()
    report = ll.analyse(history, 2 * se, se, ll.Decision({"ship": lambda x: x, "keep": 0}))
    assert report.action == "ship" and not report.outside_history
    assert 0.5 * se < report.posterior.mean() < 1.5 * se


def test_shrunken_winners_match_their_held_out_effects():
    averages = held_out_check(ARCHIVE).mean()
    assert averages["shrunk"] == pytest.approx(averages["held out"], rel=0.1)
    assert averages["face value"] > 1.2 * averages["held out"]
