"""The result of `analyse`: numbers as attributes, and the same in sentences and a picture."""

from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np

from ..decisions.decision import Decision
from ..decisions.rules import Verdict
from ..decisions.sensitivity import Flip
from ..decisions.table import percentage, rounded
from ..inference.belief import Belief
from ..inference.normal import Normal


@dataclass(frozen=True, repr=False)
class Report:
    """An analysis. It prints as text, shows in a notebook, and saves as a page.

    Attributes
    ----------
    action, status_quo, challenger : str
        The best action, the one that gains are measured from, and the best of the others.
    expected_gain, certain_gain, chance_of_loss : float
        The challenger against the status quo: the difference in expected payoffs, the difference
        in certainty equivalents, and the chance that it pays less.
    experiments : int or None
        How many past experiments had any weight, or None for a stated prior.
    surprise : float
        The prior's chance of an estimate so far out, on either side.
    unusual_se : bool
        A likely sign of mixed units, which a huge SE would hide from `surprise`.
    """

    decision: Decision
    estimate: float
    se: float
    experiments: int | None
    scale: str
    currency: str
    prior: Belief
    posterior: Belief
    surprise: float
    unusual_se: bool
    action: str
    status_quo: str
    challenger: str
    expected_gain: float
    certain_gain: float
    chance_of_loss: float
    significance: Verdict
    flip_shift: Flip
    flip_spread: Flip
    flip_cost: Flip
    evpi: float
    evsi: float
    follow_up_se: float

    @property
    def outside_history(self) -> bool:
        """Whether so extreme an estimate had a chance of under 1%, or its SE is unusual."""
        return self.surprise < 0.01 or self.unusual_se

    def paragraphs(self) -> dict[str, str]:
        """The report's sentences, under their headings."""
        gain, effect, money = self.expected_gain, self._effect, self._money
        advice = (
            f"Choose “{self.action}”. You can expect “{self.challenger}” to bring {money(gain)} "
            f"{'less' if gain < 0 else 'more'} than “{self.status_quo}”, and the chance that it "
            f"makes a loss by comparison is {_chance(self.chance_of_loss)}."
        )
        if not np.isclose(self.certain_gain, gain, atol=0):
            kind = "loss" if self.certain_gain < 0 else "gain"
            advice += f" Allowing for risk, it equals a sure {kind} of {money(self.certain_gain)}."
        source = f"{self.experiments:,} past experiments" if self.experiments else "as stated"
        return {
            "Recommendation": advice,
            **({"Warning": self._warning()} if self.outside_history else {}),
            "Belief": f"The prior ({source}) has {self._summary(self.prior)}. The new estimate "
            f"is {effect(self.estimate)}, with SE {effect(self.se)}. The posterior has "
            f"{self._summary(self.posterior)}. Scale: {self.scale}.",
            "Significance rule": f"It would choose “{self.significance.action}” "
            f"({self.significance.reason}), and so "
            f"{'agrees' if self.significance.action == self.action else 'disagrees'}.",
            "What would change the decision": " ".join(self._flips()),
            "More information": f"Knowing the true effect is worth {money(self.evpi)}. A "
            f"follow-up with SE {effect(self.follow_up_se)} is worth {money(self.evsi)}: run it "
            "only if it costs less, delay included.",
        }

    def save(self, path: str | Path) -> None:
        """Write one HTML page that needs no other file and no network."""
        page = _templates().page(self.action, self._repr_html_())
        Path(path).write_text(page, encoding="utf-8")

    def __repr__(self) -> str:
        from textwrap import fill

        return "\n\n".join(fill(f"{head}. {text}", 80) for head, text in self.paragraphs().items())

    def _repr_html_(self) -> str:
        last = "Warning" if self.outside_history else "Recommendation"
        return str(_templates().report(self.paragraphs(), self._picture(), picture_after=last))

    def _warning(self) -> str:
        outside = f"This result is far outside the {'history' if self.experiments else 'prior'}"
        if not self.unusual_se:
            oddity = f"{outside}: the chance of one so extreme was {_chance(self.surprise)}"
        elif self.experiments:
            oddity = f"{outside}: its SE differs from the usual ones by a factor of more than ten"
        elif self.se > np.ptp(self.prior.interval(0.68)):
            oddity = "The SE is over ten times the prior's SD, so the result has almost no say"
        else:
            oddity = "The prior's SD is over thirty times the SE, so the prior has almost no say"
        return f"{oddity}. Check the units, the experiment and the prior before you act."

    def _effect(self, value: float) -> str:
        return rounded(value, 10 * self.posterior.std()).replace("-", "−")

    def _money(self, value: float) -> str:
        scale = max(abs(self.expected_gain), self.evpi, abs(value))
        return self.currency + rounded(abs(value), scale)

    def _summary(self, belief: Belief) -> str:
        mean, low, high = map(self._effect, (belief.mean(), *belief.interval(0.95)))
        return f"mean {mean} and 95% interval {low} to {high}"

    def _flips(self) -> list[str]:
        # Heavy tails give way to the data, so that only an absurd prior may flip the decision.
        absurd = 5 * np.ptp(
            [*self.prior.interval(0.95), *Normal(self.estimate, self.se).interval()]
        )
        shift, factor, cost = self.flip_shift.value, self.flip_spread.value, self.flip_cost.value
        sentences = [
            "Moving the prior's mean practically never changes it.",
            "Widening or narrowing the prior practically never changes it.",
            f"No change in the cost of “{self.challenger}” changes it.",
        ]
        if shift is not None and abs(shift) < absurd:
            change = f"{'rises' if shift > 0 else 'falls'} by {self._effect(abs(shift))}"
            sentences[0] = f"If the prior's mean {change}, choose “{self.flip_shift.action}”."
        if factor is not None and 0.01 < factor < 100:
            change = f"is multiplied by {rounded(factor, 10 * factor)}"
            sentences[1] = f"If the prior's SD {change}, choose “{self.flip_spread.action}”."
        if cost is not None:
            change = f"costs {self._money(cost)} {'more' if cost > 0 else 'less'}"
            sentences[2] = f"If “{self.challenger}” {change}, choose “{self.flip_cost.action}”."
        return sentences

    def _picture(self) -> str:
        from .. import figures as draw  # Matplotlib takes longer to load than the analysis to run

        evidence, posterior = Normal(self.estimate, self.se), self.posterior
        reach = self.prior.median() + np.array([-10, 10]) * self.se  # a vague prior may run off
        spans = [belief.interval(0.998) for belief in (evidence, posterior)]
        spans.append(tuple(np.clip(self.prior.interval(0.98), *reach)))
        x = np.unique(
            [np.linspace(*span, 200) for span in [*spans, (np.min(spans), np.max(spans))]]
        )
        payoffs = dict(zip(self.decision.actions, self.decision.payoffs.unchecked(x), strict=True))
        loses = payoffs[self.challenger] < payoffs[self.status_quo]
        heights = np.array([belief.pdf(x) for belief in (self.prior, evidence, posterior)])
        marks = [
            draw.curve(x, heights[0], "prior", label="prior"),
            draw.curve(x, heights[1], "likelihood", label="new result"),
            draw.curve(x, heights[2], "posterior", label="posterior"),
            draw.band(x, 0, heights[2] * loses, "loss", label="loss"),
        ]
        across = draw.Axis(f"True effect (scale: {self.scale})", x[0], x[-1])
        axes = draw.Panel(across, draw.Axis("", 0, 1.05 * heights.max(), ticks=[]), height=2.4)
        alt = (
            f"The prior, with {self._summary(self.prior)}; the new result, centred on "
            f"{self._effect(self.estimate)}; and the posterior, with {self._summary(posterior)}, "
            f"shaded where “{self.challenger}” does worse than “{self.status_quo}”."
        )
        return draw.plot(marks, axes, alt=alt)._repr_html_()


def _templates() -> Any:
    from jinja2 import Template

    source = Path(__file__).with_name("report.html").read_text(encoding="utf-8")
    return Template(source, autoescape=True, trim_blocks=True).module


def _chance(value: float) -> str:
    return "under 0.1%" if value < 0.001 else "over 99.9%" if value > 0.999 else percentage(value)
