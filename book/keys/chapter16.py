"""Keys for chapter 16, The complete workflow."""

import numpy as np
from numpy.typing import NDArray

from lectures_lib import empirical_prior
from lectures_lib.exercises import Calculation, Concept, Function, Key, SelfMarked


def _extra_quitters(se: float, curved: bool = True) -> float:
    weight = 0.3**2 / (0.3**2 + se**2)
    mean, variance = 0.4 + weight * (np.log(1.8) - 0.4), weight * se**2
    return 100 * np.expm1(mean + curved * variance / 2)


def _lead(careful: NDArray, eager: NDArray, gains: NDArray, ddof: int = 1) -> tuple[float, float]:
    lead = np.where(eager & ~careful, -gains, 0)
    return lead.mean(), np.sqrt(lead.var(ddof=ddof) / len(lead))


def _thousands(rows: int) -> float:
    estimates = np.array([31, -22, 5, 74, -8, 12, -41, 26])[:rows] / 10_000
    ses = np.array([20, 15, 10, 25, 12, 18, 22, 11])[:rows] / 10_000
    return 12_000 * empirical_prior(estimates, ses, se=0.0011).update(0.0026, 0.0011).mean() - 30


_LOG_SE = np.log(2) / 1.96
_AGRESTI_CAFFO = np.sqrt(4 / 22 * 18 / 22 / 22 + 1 / 14 * 13 / 14 / 14)

KEYS: dict[str, Key] = {
    "16-one-scale": Concept(
        answer="d",
        slips={
            "a": "This treats a log ratio as a proportional rise, which holds only near zero.",
            "b": "What would this pay if the change did nothing, so that θ = 0?",
            "c": "This takes the estimate for the truth. A payoff is a function of θ.",
        },
        hints=[
            "How many customers renew with the change, if the log ratio is θ?",
            "The payoff counts only the renewals that would not have happened anyway.",
        ],
    ),
    "16-nobody-quit": Calculation(
        answer=[0.15, _AGRESTI_CAFFO],
        places=3,
        slips=[
            ([0.15, np.sqrt(0.15 * 0.85 / 20)], "This is the usual SE, with no counts added."),
            ([4 / 22 - 1 / 14, _AGRESTI_CAFFO], "Adjust only the SE, and not the estimate."),
            ([0.15, _AGRESTI_CAFFO**2], "The second number is the variance, not the SE."),
            ([0.15, np.sqrt(72 / 22**2 / 20 + 13 / 14**2 / 12)], "Divide by n + 2, not by n."),
        ],
        hints=[
            "For the SE, pretend that each arm had one more success and one more failure.",
            "Find each arm's variance, add the two, and take the square root.",
        ],
    ),
    "16-blind-spot": Concept(
        answer="b",
        slips={
            "a": "That leads to bad decisions. Would the held-out half score them as good?",
            "c": "Did the proof that the score is unbiased assume anything about the prior?",
            "d": "The rules use the standard error. Does the score?",
        },
        hints=[
            "List what the proof assumed about the held-out estimate.",
            "Which fault involves the people in the held-out half?",
        ],
    ),
    "16-press-release": Calculation(
        answer=_extra_quitters(_LOG_SE),
        places=1,
        slips=[
            (_extra_quitters(_LOG_SE, curved=False), "Average the payoff: it is curved in θ."),
            (_extra_quitters(2.7 / 3.92), "Take logarithms of the interval's ends to get the SE."),
            (_extra_quitters(_LOG_SE) + 100, "This includes those who would have quit anyway."),
            (80, "This is the claim at face value, with no prior."),
        ],
        noise=0.25,
        hints=[
            "On the log scale, the interval is the estimate plus or minus 1.96 SE.",
            "The extra quitters are 100 (exp(θ) - 1). Average that with the posterior's `expect`.",
        ],
    ),
    "16-own-homework": Calculation(
        answer=60 * np.sqrt(2 / np.pi) / 2,
        places=0,
        slips=[
            (0, "That is its true gain. What do its own estimates say that it gained?"),
            (
                60 * np.sqrt(2 / np.pi),
                "This is per adoption. Average over the declined trials too.",
            ),
            (30, "It adopts half the time, but the mean of a positive error is not one SE."),
        ],
        hints=[
            "The rule adopts whenever the noise is positive, and is credited with that noise.",
            "Find E[max(60 Z, 0)] for a standard normal Z, by integrating or by simulation.",
        ],
    ),
    "16-fourth-contestant": Function(
        answer=lambda y, se, held, c: _lead(y - 1.96 * se > c, y > c, held - c),
        cases=[
            (np.array([9.0, 5, 1, 4]), np.array([1.0, 2, 1, 3]), np.array([6.0, 7, 4, -1]), 2.0),
            (np.array([0.3, 0.2, 0.12]), np.array([0.2, 0.01, 0.1]), np.array([0, 0.3, 0.05]), 0.1),
            (
                np.array([2.8, 5.02, 2.15, -8, 2]),
                np.array([1, 2, 0.5, 3, 4]),
                np.array([0.0, 6, 3, -5, 4]),
                1.0,
            ),
        ],
        slips=[
            (
                lambda y, se, held, c: _lead(y > 1.96 * se, y > c, held - c),
                "Her interval must clear the cost, and not merely zero.",
            ),
            (
                lambda y, se, held, c: _lead(y - 1.96 * se > c, y > c, y - c),
                "Score the decisions on the held-out estimates.",
            ),
            (
                lambda y, se, held, c: _lead(y - 1.96 * se > c, y > c, held),
                "An adoption gains the effect less the cost.",
            ),
            (
                lambda y, se, held, c: _lead(y - 1.96 * se > c, y > c, held - c, ddof=0),
                "Use `ddof=1` in the standard deviation.",
            ),
            (
                lambda y, se, held, c: _lead(y - 1.645 * se > c, y > c, held - c),
                "A 95% interval reaches 1.96 standard errors each way.",
            ),
        ],
        hints=[
            "Make an array of each rule's held-out gains, with zero where it declines.",
            "Subtract the arrays. The SE of a mean is the SD over the root of the count.",
        ],
    ),
    "16-latest-test": Calculation(
        answer=_thousands(rows=7),
        also=[-4.692],  # what version 0.1 gave, which saved notebooks hold
        places=1,
        slips=[
            (_thousands(rows=8), "The test is in its own history, and so is counted twice."),
            (12_000 * 0.0026 - 30, "This is the gain at face value, with no prior."),
            (_thousands(rows=7) + 18, "The cost has changed from that in `launch`."),
        ],
        needs=["launch", "my_file"],
        hints=[
            "Which rows of the file are history, and which is the new result?",
            "Ids are text, so compare the `Test` column with `'0157'`. Read `.expected_gain`.",
        ],
    ),
    "16-two-from-one": SelfMarked(
        rubric=[
            "Writes the joint probability as a binomial for K times a hypergeometric for A.",
            "Cancels, and factorises the result into binomials with h and n - h trials.",
            "Says what is held fixed in each of the two statements about dependence.",
            "Finds the covariance of two redrawn halves, and says what it does to the score.",
        ],
        hints=[
            "P(A = a | K = k) is C(h, a) C(n - h, k - a) / C(n, k).",
            "For the last part, use the law of total covariance, conditioning on K.",
        ],
    ),
    "16-other-groups": SelfMarked(
        rubric=[
            "Compares the groupings on the same splits, trial by trial, with an interval.",
            "Reports the results as they are, including any that are too close to call.",
            "Names the faulty grouping, the step of the proof that it breaks, and a cure.",
            "Notes that picking the best of several groupings overstates its merit.",
        ],
        needs=["back_test", "k", "n", "one_kind", "trials", "with_interval"],
        hints=[
            "`groups` holds a label for each trial. Pass differences to `with_interval`.",
            "For each grouping, ask whether you could work it out without the held-out half.",
        ],
    ),
    "16-project": SelfMarked(
        rubric=[
            "States the actions and payoffs, on the history's scale, and the source of the prices.",
            "Describes the history and what it may lack, and leaves the new result out of it.",
            "Checks the prior: a funnel plot, a second prior, and a back-test if there are counts.",
            "Gives the action, expected gain and chance of a loss in words that a manager can use.",
            "Says what would change the decision, and whether a follow-up is worth its cost.",
        ],
        hints=[
            "Start from the break-even effect. People will argue over that number most.",
            "Run `ll.analyse` on several histories. Does the action change, or only the figures?",
        ],
    ),
}
