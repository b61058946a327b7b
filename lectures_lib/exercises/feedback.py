"""What a student is told, as text and as a box in a notebook."""

import re
from dataclasses import dataclass
from html import escape
from typing import Literal

Status = Literal["correct", "incorrect", "unattempted", "self-marked", "hint"]

# The opening words and the colour of each kind of feedback.
LOOKS = {
    "correct": ("Correct.", "#1a9a6c"),
    "incorrect": ("Not yet.", "#d6336c"),
    "unattempted": ("Not attempted.", "#868e96"),
    "self-marked": ("Mark this one yourself.", "#3b8bd4"),
    "hint": ("Hint", "#d98218"),
}


def message_html(message: str) -> str:
    """Plain text as HTML, with whatever stands between backticks set as code.

    >>> message_html("Is `x < 1`?")
    'Is <code>x &lt; 1</code>?'
    """
    return re.sub(r"`([^`]+)`", r"<code>\1</code>", escape(message))


@dataclass(frozen=True, repr=False)
class Feedback:
    """The outcome of ``check`` or ``hint``. It is true only for a correct answer."""

    status: Status
    message: str = ""

    def __bool__(self) -> bool:
        return self.status == "correct"

    def __repr__(self) -> str:
        return f"{LOOKS[self.status][0]} {self.message}".strip()

    def _repr_html_(self) -> str:
        opening, colour = LOOKS[self.status]
        # The classes stop MathJax from reading two sums of money as a formula.
        return (
            f'<div class="feedback mathjax_ignore tex2jax_ignore" style="'
            f"border-left:4px solid {colour};background:{colour}1a;padding:0.4em 0.8em;"
            f'white-space:pre-wrap"><b>{opening}</b> {message_html(self.message)}</div>'
        )


class Shown(Feedback):
    """Feedback that is on the screen already, and so is not shown again as a cell's result."""

    def __repr__(self) -> str:
        return ""

    def _ipython_display_(self) -> None:
        pass
