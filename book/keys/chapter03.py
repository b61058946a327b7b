"""Keys for chapter 3, Conjugacy."""

from functools import partial

import numpy as np
from numpy.typing import NDArray
from scipy.special import ndtr

from lectures_lib.exercises import Calculation, Concept, Function, Key, SelfMarked


def _sceptic(weight: float) -> float:
    return 2 + weight * (13.9 - 2)


def _shapes(mean: float, strength: float) -> tuple[float, float]:
    return mean * strength, (1 - mean) * strength


def _pool(means: NDArray, sds: NDArray, power: int = 2) -> tuple[float, float]:
    return np.average(means, weights=sds**-power), np.sum(sds**-2.0) ** -0.5


def _with_prior(
    mean: float, sd: float, estimates: NDArray, ses: NDArray, power: int = 2
) -> tuple[float, float]:
    return _pool(np.append(estimates, mean), np.append(ses, sd), power)


def _replicates(sd: float, bar: float = 1.96 * 0.007) -> float:
    return ndtr((0.02 - bar) / sd)


_WEIGHT, _SD = 6**2 / (6**2 + 4.2**2), 6 * 4.2 / np.hypot(6, 4.2)

KEYS: dict[str, Key] = {
    "3-two-batches": Calculation(
        answer=(3 + 13) / (15 + 35),
        places=3,
        slips=[
            (13 / 35, "This is the rate in the data alone: the prior's counts have been dropped."),
            (16 / 63, "You added the trials to the second shape. It counts only the failures."),
            (15 / 48, "This is the mode; the question asks for the mean."),
            (7 / 30, "Tuesday's prior is Monday's posterior, not the original prior."),
        ],
        hints=[
            "Count the successes and the failures over both days.",
            "Add them to the two shapes. The mean of Beta(a, b) is a / (a + b).",
        ],
    ),
    "3-sceptic-of-small-classes": Calculation(
        answer=[_sceptic(_WEIGHT), _SD],
        places=2,
        slips=[
            ([_sceptic(1 - _WEIGHT), _SD], "The weights are swapped: the more precise gets more."),
            ([_sceptic(6 / 10.2), _SD], "You weighted by 1 / SD. Precision is 1 / variance."),
            ([_sceptic(_WEIGHT), _SD**2], "The second number is the variance, not the SD."),
            ([_sceptic(_WEIGHT), np.hypot(6, 4.2)], "You added variances. Add the precisions."),
            ([_WEIGHT * 13.9, _SD], "This shrinks towards zero, but her prior mean is 2."),
        ],
        needs=["normal_update"],
        hints=[
            "Turn the prior's SD and the SE into precisions, and add them.",
            "The weight on the estimate is its precision divided by the total.",
        ],
    ),
    "3-surprising-result": Concept(
        answer="c",
        slips={
            "a": "A person might react that way. Does the formula for the posterior variance?",
            "b": "An estimate of zero is a finding too. Which formula would it enter?",
            "d": "That decides the weights, but the two analysts have the same SE and prior.",
        },
        hints=[
            "Write down the formula for the posterior precision.",
            "Which of the quantities in it differ between the two analysts?",
        ],
    ),
    "3-words-to-shapes": Function(
        answer=lambda mean, sd: _shapes(mean, mean * (1 - mean) / sd**2 - 1),
        cases=[(0.3, 0.2), (0.04, 0.01), (0.9, 0.05)],
        slips=[
            (
                lambda mean, sd: _shapes(mean, mean * (1 - mean) / sd**2),
                "The denominator of the variance is a + b + 1, not a + b.",
            ),
            (
                lambda mean, sd: _shapes(mean, mean * (1 - mean) / sd - 1),
                "The formula is for the variance, and you were given the SD.",
            ),
            (
                lambda mean, sd: _shapes(1 - mean, mean * (1 - mean) / sd**2 - 1),
                "The shapes are swapped: the first counts successes.",
            ),
        ],
        hints=[
            "Solve the variance formula for a + b first.",
            "The mean says what share of a + b belongs to a.",
        ],
    ),
    "3-clean-record": Calculation(
        answer=1 - 21 / 51,
        places=3,
        slips=[
            (1 - (21 / 22) ** 30, "You plugged in the posterior mean. Average over the posterior."),
            (21 / 51, "This is the chance of no complications at all."),
            (30 / 31, "This uses the prior, and ignores the first 20 patients."),
            (1 / 22, "This is the chance for the next one patient."),
        ],
        hints=[
            "Find the posterior, and then the chance of no complications in 30.",
            "`predictive(30)` gives the beta-binomial, and its `pmf(0)` is that chance.",
        ],
    ),
    "3-will-it-replicate": Calculation(
        answer=_replicates(np.hypot(0.015, 0.007)),
        places=3,
        slips=[
            (_replicates(0.007), "This takes 0.02 for the truth, and forgets our doubt about θ."),
            (_replicates(0.015), "This is about θ itself. The new estimate has its own noise too."),
            (_replicates(0.015 + 0.007), "You added SDs. It is the variances that add."),
            (_replicates(np.hypot(0.015, 0.007), 0), "The estimate must be significant as well."),
        ],
        hints=[
            "The new estimate is θ plus independent noise. What are its mean and variance?",
            "Make an `ll.Normal` with that mean and SD, and find the probability above the bar.",
        ],
    ),
    "3-many-studies": Function(
        answer=_with_prior,
        cases=[
            (1.0, 2.0, np.array([4.0, 7.0]), np.array([0.5, 3.0])),
            (0.0, 0.01, np.array([0.02]), np.array([0.015])),
            (-3.0, 5.0, np.array([2.0, -1.0, 6.0, 0.5]), np.array([4.0, 2.5, 9.0, 1.5])),
        ],
        slips=[
            (lambda *arguments: _pool(*arguments[2:]), "The prior has been left out."),
            (
                partial(_with_prior, power=1),
                "You weighted by 1 / SD. Precision is 1 / variance.",
            ),
            (
                lambda *arguments: np.power(_with_prior(*arguments), [1, 2]),
                "The second number is the variance, not the SD.",
            ),
        ],
        hints=[
            "Apply the update twice on paper. What happens to the precision?",
            "Follow the product of precision and mean as well: it is also a running total.",
        ],
    ),
    "3-gamma-poisson": SelfMarked(
        rubric=[
            "Multiplies the n likelihoods, and keeps only the factors that involve θ.",
            "Recognises the product with the prior as a Gamma density, and gives both parameters.",
            "Writes the posterior mean as a weighted average, with weights that add to one.",
            "Says what each of the prior's parameters counts, in calls and days.",
        ],
        hints=[
            "Collect the powers of θ, and separately the terms in the exponential.",
            "Follow the Beta case: split the posterior mean into a part with ȳ and one with a / b.",
        ],
    ),
    "3-five-pupils": SelfMarked(
        rubric=[
            "Takes the prior and σ from the other schools only.",
            "Uses σ / √5, not σ, as the standard error.",
            "Scores both estimates on pupils who were not among the five, over many draws.",
            "Reports both errors, and says at what kind of school shrinking loses.",
        ],
        needs=["normal_update"],
        hints=[
            "The mean and SD of the other schools' means make a reasonable prior.",
            "Shuffle a school's scores, and split them into the first five and the rest.",
        ],
    ),
}
