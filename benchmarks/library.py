"""Single calls of the library, against a peer or a limit."""

from functools import partial
from statistics import median

import mpmath
import numpy as np
from bayesian_testing.metrics import eval_bernoulli_agg
from pymare.estimators import VarianceBasedLikelihoodEstimator

import lectures_lib as ll

from . import SEED
from .inputs import history
from .measure import peak_bytes, seconds
from .tables import AGAINST_LIMIT, AGAINST_PEER, against_limit, against_peer, size, table


def exact_prob_greater(x: ll.Beta, y: ll.Beta) -> float:
    """P(X > Y) to 30 digits, as a finite sum. The first shape of X must be a whole number."""
    with mpmath.workdps(30):
        b, c, d = map(mpmath.mpf, (x.b, y.a, y.b))
        term, total = mpmath.beta(c, b + d) / mpmath.beta(c, d), 0
        for i in range(int(x.a)):
            total += term
            term *= (b + i) * (c + i) / ((i + 1) * (b + c + d + i))
        return float(total)


def compare_rates(trials: int) -> tuple[float, float]:
    """Time eight tests of two arms, and return our largest error and the peer's."""
    rng, results = np.random.default_rng([SEED, trials]), []
    for rate in rng.uniform(0, 0.05, 8):
        counts = rng.binomial(trials, rate, 2).tolist()
        a, b = [1, 0.5], [0.5, 0.5]
        x, y = (ll.Beta(a[arm], b[arm]).update(counts[arm], trials) for arm in (0, 1))
        ours = partial(ll.prob_greater, x, y)
        peer = partial(eval_bernoulli_agg, [trials] * 2, counts, a, b, seed=SEED)
        exact = exact_prob_greater(x, y)
        results.append([seconds(ours), seconds(peer), ours() - exact, peer()[0][0] - exact])
    our_times, their_times, our_errors, their_errors = np.abs(results).T
    case = f"`prob_greater`, {trials:,} trials an arm"
    against_peer(case, median(our_times), "bayesian-testing", median(their_times), 10)
    return our_errors.max(), their_errors.max()


def random_effects(length: int) -> None:
    estimates, ses = history(length)
    peer = VarianceBasedLikelihoodEstimator(method="reml")
    theirs = seconds(partial(peer.fit, estimates[:, None], ses[:, None] ** 2, np.ones((length, 1))))
    ours = partial(ll.random_effects, estimates, ses)
    np.testing.assert_allclose(ours().tau ** 2, peer.params_["tau2"], rtol=1e-4)
    against_peer(f"`random_effects`, {length:,} experiments", seconds(ours), "PyMARE", theirs, 5)


def empirical_priors() -> None:
    for length, se_ratio, limit in [(100, 4, 0.05), (100_000, 4, 5), (100_000, 1000, 5)]:
        fit = partial(ll.empirical_prior, *history(length, se_ratio))
        case = f"`empirical_prior`, {length:,} experiments, SEs within a factor of {se_ratio:,}"
        against_limit(case, seconds(fit), limit)
    against_limit("The last, in memory", peak_bytes(fit), 500e6, size)


if __name__ == "__main__":
    table("Library calls against peers", AGAINST_PEER)
    our_error, their_error = np.max([compare_rates(n) for n in (10, 1000, 1_000_000)], axis=0)
    random_effects(1_000)
    random_effects(100_000)
    table("Library calls against limits", AGAINST_LIMIT)
    against_limit("`prob_greater`, largest error", our_error, 1e-6, "{:.0e}".format)
    against_limit("bayesian-testing, largest error", their_error, None, "{:.0e}".format)
    empirical_priors()
