"""The value of learning one of two unknowns, beside voiage, which needs its own environment."""

from typing import Any

import numpy as np
from scipy import stats
from sklearn.linear_model import LinearRegression
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import SplineTransformer
from voiage.methods.basic import evppi
from voiage.schema import ParameterSet

import lectures_lib as ll

from . import SEED
from .measure import seconds
from .tables import AGAINST_PEER, against_peer, row, table

DRAWS = dict(zip("ab", np.random.default_rng(SEED).normal(size=(2, 10_000)), strict=True))
# Each payoff, against a sure 0, with the exact value of learning a.
PAYOFFS = {
    "linear": (lambda s: s["a"] + s["b"], stats.norm.pdf(0)),
    "curved": (lambda s: s["a"] ** 2 - 1 + s["b"], 2 * stats.norm.pdf(1)),
}
MODELS = {
    "voiage, as it comes": None,
    "voiage with splines": make_pipeline(SplineTransformer(), LinearRegression()),
}


def ours(payoff: Any) -> float:
    return ll.Decision({"go": payoff, "stay": 0}).evpi(ll.JointDraws(DRAWS), of="a")


def theirs(payoff: Any, model: Any) -> float:
    benefits = np.column_stack([payoff(DRAWS), np.zeros(10_000)])
    return evppi(benefits, ParameterSet.from_numpy_or_dict(DRAWS), ["a"], regression_model=model)


def race(peer: str) -> None:
    payoff = PAYOFFS["curved"][0]
    times = seconds(lambda: ours(payoff)), seconds(lambda: theirs(payoff, MODELS[peer]))
    against_peer("Partial EVPI, 10,000 draws", times[0], peer, times[1], 2)


if __name__ == "__main__":
    table("Partial EVPI against a peer", AGAINST_PEER)
    for peer in MODELS:
        race(peer)
    table("Its error", ["Payoff", "Ours", *MODELS])
    for name, (payoff, exact) in PAYOFFS.items():
        values = [ours(payoff), *(theirs(payoff, model) for model in MODELS.values())]
        row(name, *(f"{value / exact - 1:+.1%}" for value in values))
