"""From a fresh process to an answer: a credible interval, and the numbers of a report."""

import os
import sys
from pathlib import Path

import numpy as np

from . import ROOT
from .inputs import history_file
from .measure import process
from .tables import AGAINST_PEER, against_peer, table

OURS = "import lectures_lib as ll; print(*ll.Beta(38, 912).interval(0.95))"
INTERVALS = {
    "`scipy.stats`": "from scipy import stats; print(*stats.beta(38, 912).interval(0.95))",
    "ArviZ": "import arviz, numpy; "
    "print(*arviz.hdi(numpy.random.default_rng(0).beta(38, 912, 4000), 0.95))",
    "PreliZ": "import preliz; print(*preliz.Beta(38, 912).eti(0.95, fmt='none'))",
}


def python(*arguments: object, runs: int) -> tuple[float, np.ndarray]:
    """The time, and the numbers printed. Taking the quickest run leaves out filling a cache."""
    path = {"PYTHONPATH": str(ROOT)}
    time, printed = process(sys.executable, *arguments, runs=runs, env=os.environ | path)
    return time, np.array(printed.splitlines()[-1].split(), float)


def intervals() -> None:
    ours, interval = python("-c", OURS, runs=5)
    for peer, code in INTERVALS.items():
        theirs, their_interval = python("-c", code, runs=3)
        np.testing.assert_allclose(their_interval, interval, rtol=0.06)
        against_peer("Import to a credible interval", ours, peer, theirs, 2)


def analyses(rows: int, peers: list[tuple[str, str, int | None]]) -> None:
    folder, file = Path(__file__).with_name("analyses"), history_file(rows)
    ours, numbers = python(folder / "with_library.py", file, runs=3)
    for peer, script, target in peers:
        theirs, their_numbers = python(folder / script, file, runs=2)
        # The priors differ in their tails, so the SD and the chance agree only roughly.
        np.testing.assert_allclose(their_numbers[:2], numbers[:2], rtol=0.2)
        against_peer(f"`analyse`, {rows:,} rows", ours, peer, theirs, target)


if __name__ == "__main__":
    table("From a fresh process", AGAINST_PEER)
    intervals()
    analyses(60, [("PyMC", "with_pymc.py", 10), ("PyMARE and SciPy", "with_pymare.py", 2)])
    analyses(100_000, [("PyMARE and SciPy", "with_pymare.py", 2)])
