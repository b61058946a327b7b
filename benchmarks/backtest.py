"""Chapter 16's back-test, with the prior and the scales that `analyse` and the reader use.

Run ``python -m benchmarks.backtest [PATH]``. It takes the nicotine trials and, given the CSV that
``upworthy.py`` describes, the headline tests. The functions are the chapter's cells that are tagged
``back-test``.
"""

import argparse
from typing import Any

import numpy as np

import lectures_lib as ll
from lectures_lib.course.chapters import read, tags
from lectures_lib.data.scales import Scale, arcsine, difference
from lectures_lib.paths import BOOK

from .inputs import nicotine_counts
from .tables import row, table
from .upworthy import random_pairs

RIVALS = ["significance", "face value"]


def chapter_functions() -> dict[str, Any]:
    """What the chapter's tagged cells define."""
    names = {"np": np, "ll": ll}
    for cell in read(BOOK / "16-complete-workflow.ipynb").cells:
        if "back-test" in tags(cell):
            exec(cell.source, names)
    return names


def league(name: str, counts: list[np.ndarray], scale: Scale, most: float, per: int) -> None:
    """Run 41 costs from 0 to `most`. Print five, and how many leave the Bayes rule behind."""
    chapter, costs = chapter_functions(), np.linspace(0, most, 41)
    one_kind = np.zeros(counts[0].shape[1])
    gains = chapter["back_test"](*counts, costs, one_kind, scale, learn=chapter["with_trend"])
    leads = [per * chapter["with_interval"](gains["Bayes"] - gains[rival]) for rival in RIVALS]
    table(
        f"{name}, {scale.__name__}, per {per:,}",
        ["Cost", *map(str.capitalize, gains), *(f"Lead over {rival}" for rival in RIVALS)],
    )
    for i in (0, 5, 10, 20, 40):
        means = [f"{per * gain[i].mean():z.2f}" for gain in gains.values()]
        intervals = ["{:z.2f} ({:z.2f} to {:z.2f})".format(*lead[:, i]) for lead in leads]
        row(f"{per * costs[i]:g}", *means, *intervals)
    for rival, (_, _, high) in zip(RIVALS, leads, strict=True):
        print(f"\nCosts at which it is significantly behind {rival}: {per * costs[high < 0]}")


def main() -> None:
    parser = argparse.ArgumentParser(description="Back-test three decision rules.")
    parser.add_argument("path", nargs="?", help="a CSV of the archive, with a row for each arm")
    path = parser.parse_args().path
    league("Nicotine", nicotine_counts(), difference, most=0.16, per=1000)
    if path:
        league("Upworthy", random_pairs(path), arcsine, most=0.08, per=10_000)
        league("Upworthy", random_pairs(path), difference, most=0.01, per=10_000)


if __name__ == "__main__":
    main()
