"""Does shrinkage cure the winner's curse on the Upworthy Research Archive's headline tests?

Run ``python -m benchmarks.upworthy PATH``. The CSV has a row for each arm, with the columns
``test_id``, ``impressions``, ``clicks`` and ``randomization_suspect`` (1 marks a test to leave
out). The archive is described by Matias, Munger, Aubin Le Quere and Ebersole (2021),
doi:10.1038/s41597-021-00934-7.
"""

import argparse

import numpy as np
import pandas as pd

import lectures_lib as ll
from lectures_lib.data.scales import arcsine


def random_pairs(path: str, seed: int = 0) -> list[np.ndarray]:
    """Clicks and visitors for two arms of each test. No arm is a control, so chance picks both."""
    arms = pd.read_csv(path).query("randomization_suspect == 0")
    arms = arms[arms.duplicated("test_id", keep=False)].sample(frac=1, random_state=seed)
    pairs = arms.groupby("test_id").head(2).sort_values("test_id", kind="stable")
    return [pairs[name].to_numpy().reshape(-1, 2).T for name in ("clicks", "impressions")]


def winners(path: str, seed: int) -> dict[str, float]:
    """Learn a prior from half the tests, and average the significant winners among the rest.

    The estimates come from half of each arm's visitors, and the held-out ones from the others.
    """
    rng, (clicks, visitors) = np.random.default_rng(seed), random_pairs(path, seed)
    seen = visitors // 2
    seen_clicks = rng.hypergeometric(clicks, visitors - clicks, seen).astype(float)
    estimates, ses = arcsine(seen_clicks, seen)
    held_out, _ = arcsine(clicks - seen_clicks, visitors - seen)

    history = rng.permutation(len(ses)) < len(ses) // 2
    population = ll.fit_population(estimates[history], ses[history])
    won = ~history & (abs(estimates) > 1.96 * ses)
    results = zip(estimates[won], ses[won], strict=True)
    shrunk = [population.prior(se).update(y, se).mean() for y, se in results]
    side = np.sign(estimates[won])  # whichever arm is ahead is the winner
    return {
        "winners": won.sum(),
        "face value": np.mean(side * estimates[won]),
        "shrunk": np.mean(side * shrunk),
        "held out": np.mean(side * held_out[won]),
    }


def held_out_check(path: str, splits: int = 20) -> pd.DataFrame:
    """A row of `winners` for each of several random splits of the archive."""
    return pd.DataFrame([winners(path, seed) for seed in range(splits)])


def main() -> None:
    parser = argparse.ArgumentParser(description="Check shrunken winners against held-out data.")
    parser.add_argument("path", help="a CSV of the archive, with a row for each arm")
    results = held_out_check(parser.parse_args().path)
    print(f"{len(results)} splits, with {results['winners'].mean():.0f} winners on average")
    for name in ("face value", "shrunk"):
        ratios = results[name] / results["held out"]
        print(f"{name} / held out: {ratios.mean():.2f} ({ratios.min():.2f} to {ratios.max():.2f})")


if __name__ == "__main__":
    main()
