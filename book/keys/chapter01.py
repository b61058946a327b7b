"""Keys for chapter 1, From causal inference to decisions."""

import numpy as np
from numpy.typing import NDArray
from scipy.special import ndtri

from lectures_lib.exercises import Calculation, Concept, Function, Key, SelfMarked

_Z = np.array([-1.96, 1.96])


def _ipw(y: NDArray, treated: NDArray, e: NDArray) -> float:
    return (np.sum((y / e)[treated]) - np.sum((y / (1 - e))[~treated])) / len(y)


def _sample(seed: int, n: int) -> tuple[NDArray, NDArray, NDArray]:
    rng = np.random.default_rng(seed)
    return rng.integers(1, 20, n).astype(float), np.arange(n) % 3 == 0, rng.integers(2, 9, n) / 10


def _times_the_data(standard_errors: float) -> float:
    return (standard_errors * 0.015 / 0.02) ** 2


KEYS: dict[str, Key] = {
    "1-reading-an-interval": Concept(
        answer="c",
        slips={
            "a": "That gives the ATE a probability, but in this account the ATE is fixed.",
            "b": "The interval is about an average. Effects on single pupils may vary far more.",
            "d": "New estimates scatter around the truth, not around this study's estimate.",
        },
        hints=[
            "Ask what changes from one parallel universe to the next, and what stays the same.",
            "A probability can attach only to something random. Is that the ATE, or the interval?",
        ],
    ),
    "1-se-from-summary": Calculation(
        answer=np.hypot(18 / 40**0.5, 12 / 160**0.5),
        places=2,
        slips=[
            (18**2 / 40 + 12**2 / 160, "This is the variance of the difference, not its SD."),
            (18 / 40**0.5 + 12 / 160**0.5, "You added standard errors. It is variances that add."),
            (np.hypot(18, 12), "This is the SD of a difference between two single pupils."),
            (np.sqrt(18**2 / 40 - 12**2 / 160), "Variances add even when means are subtracted."),
        ],
        hints=[
            "The mean of n independent scores with SD s has variance s² / n.",
            "Add the variances of the two means, then take the square root.",
        ],
    ),
    "1-interval-in-dollars": Calculation(
        answer=30_000 * (0.3 + 0.25 * _Z) - 12_000,
        places=0,
        slips=[
            (30_000 * (0.3 + 0.25 * _Z), "This is the revenue. The boards have to be paid for."),
            (50 * (0.3 + 0.25 * _Z) - 12_000, "The effect is per café, and there are 600 cafés."),
            (30_000 * (0.3 + 0.25 * np.sign(_Z)) - 12_000, "One SE each way is only about 68%."),
            (30_000 * (0.3 + 0.5 * np.sign(_Z)) - 12_000, "Use 1.96 standard errors, not 2."),
        ],
        hints=[
            "First find the interval for the effect on one café.",
            "Write profit as a function of the effect, and apply it to each end.",
        ],
    ),
    "1-what-to-adjust-for": Concept(
        answer="b",
        slips={
            "a": "Clicks come after the treatment, and are one of the ways in which it works.",
            "c": "This affects the treatment only. A confounder must affect the outcome too.",
            "d": "At least one model must be right, and neither can be without the confounders.",
        },
        hints=[
            "For each, ask whether it affects who is treated, and whether it affects the outcome.",
            "A confounder is settled before the treatment is.",
        ],
    ),
    "1-weighting-alone": Function(
        answer=_ipw,
        cases=[
            _sample(1, 4),
            _sample(2, 7),
            _sample(3, 50),
            (np.array([3.0, 8, 5]), np.array([True, False, True]), np.array([0.004, 0.995, 0.5])),
        ],
        slips=[
            (
                lambda y, w, e: np.mean((y / e)[w]) - np.mean((y / (1 - e))[~w]),
                "Each weighted sum stands for the whole sample, so divide it by the whole n.",
            ),
            (
                lambda y, w, e: np.mean(np.where(w, y, -y) / e),
                "An untreated unit is weighted by its chance of being untreated.",
            ),
            (
                lambda y, w, e: y[w].mean() - y[~w].mean(),
                "This is the plain difference in means, with no weights.",
            ),
            (
                lambda y, w, e: np.average(y, weights=w / e) - np.average(y, weights=~w / (1 - e)),
                "Dividing by the total weight is a good estimator, but not the one asked for.",
            ),
        ],
        hints=[
            "Put m₁ = m₀ = 0 in the formula for Γ, and see what is left.",
            "`~treated` is true for the untreated. Average the terms over every unit.",
        ],
    ),
    "1-price-of-significance": Calculation(
        answer=_times_the_data(1.96 + ndtri(0.9)),
        places=2,
        noise=0.005,
        slips=[
            (_times_the_data(1.96), "With the truth exactly on the bar, the chance is only half."),
            (_times_the_data(1.96 + ndtri(0.9)) ** 0.5, "This is how much the SE must shrink."),
            (_times_the_data(ndtri(0.95) + ndtri(0.9)), "This is for a one-sided test."),
        ],
        hints=[
            "The bar is at 1.96 SE. How many SEs above it must the truth be, to clear it 90% of "
            "the time?",
            "Find the SE that you need. Then recall that the SE is proportional to 1 / √n.",
        ],
    ),
    "1-design-effect": Function(
        answer=lambda sd, rho, m, g: np.sqrt(g * (m + m * (m - 1) * rho)) * sd / (m * g),
        cases=[(70, 0.1, 21, 50), (12, 0.0, 5, 8), (3, 1.0, 30, 4), (5, 0.4, 1, 25)],
        slips=[
            (lambda sd, rho, m, g: sd / np.sqrt(m * g), "This treats classmates as independent."),
            (
                lambda sd, rho, m, g: sd**2 * (1 + (m - 1) * rho) / (m * g),
                "This is the variance; the question asks for the SD.",
            ),
            (
                lambda sd, rho, m, g: sd * np.sqrt((1 + m * rho) / (m * g)),
                "Each pupil has one fewer classmates than there are pupils in the class.",
            ),
        ],
        hints=[
            "The variance of a sum is the sum of all the variances and all the covariances.",
            "A class has m(m − 1) ordered pairs of pupils, each with covariance ρσ².",
            "Test your formula: with ρ = 1 a class should be worth exactly one pupil.",
        ],
    ),
    "1-selection-bias": SelfMarked(
        rubric=[
            "Replaces Y by the potential outcome that each group actually shows.",
            "Adds and subtracts one unobserved mean, and identifies the effect among the treated.",
            "Explains the remaining term in words, and why a lottery removes it.",
            "Uses the district's formula for Y(0) to express that term through mean advantage.",
        ],
        hints=[
            "Among the treated Y is Y(1); among the untreated it is Y(0).",
            "Add and subtract the mean of Y(0) among the treated.",
        ],
    ),
    "1-no-treatment": SelfMarked(
        rubric=[
            "Compares only classes that share both a school and a class type.",
            "Reports the share of significant pairs, and sets it beside one in twenty.",
            "Names the variation that a standard error built from pupils leaves out.",
            "Says at what level the company should compute its standard errors.",
        ],
        needs=["star"],
        hints=[
            'Group by school, class type and teacher; `agg(["mean", "sem", "count"])` gives each '
            "class's mean, its SE and its size.",
            "`itertools.combinations(rows, 2)` gives every pair. The SE of a difference is "
            "`np.hypot` of the two SEs.",
        ],
    ),
}
