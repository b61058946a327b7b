"""The house style: each role that a mark can play keeps one colour and one line style."""

from pathlib import Path
from typing import Any

from cycler import cycler

SCRIPT = Path(__file__).with_name("explorer.js")

# Each colour as it appears on a light page and on a dark one.
PALETTE = {
    "ink": ("#22272e", "#dde3ea"),
    "grey": ("#6e7781", "#9aa4af"),
    "blue": ("#0b66b2", "#63b3f5"),
    "orange": ("#b35c00", "#f5a742"),
    "green": ("#00795a", "#3ccb9f"),
    "red": ("#c2255c", "#ff7faa"),
    "purple": ("#7048c8", "#bba0ff"),
    "paper": ("#fffffe", "#14181e"),
}

ROLES = {
    "prior": ("orange", "--"),
    "likelihood": ("green", ":"),
    "posterior": ("blue", "-"),
    "data": ("green", "-"),
    "truth": ("ink", "-"),
    "guide": ("grey", "--"),
    "muted": ("grey", "-"),
    "gain": ("blue", "-"),
    "loss": ("red", "-"),
    "other": ("purple", "-."),
}

COLOURS = {role: PALETTE[colour][0] for role, (colour, _) in ROLES.items()}

_INK, _GREY, _PAPER = (PALETTE[name][0] for name in ("ink", "grey", "paper"))

# Narrow figures with large type stay legible when a phone scales them down.
STYLE: dict[Any, Any] = {
    "figure.figsize": (5.5, 3.0),
    "figure.constrained_layout.use": True,
    "figure.facecolor": _PAPER,
    "font.size": 11,
    "text.color": _INK,
    "axes.facecolor": "none",
    "axes.edgecolor": _GREY,
    "axes.labelcolor": _INK,
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.titlesize": 11,
    "axes.titlelocation": "left",
    "axes.titleweight": "bold",
    "axes.prop_cycle": cycler(
        color=[PALETTE[name][0] for name in ("blue", "orange", "green", "red", "purple", "grey")]
    ),
    "xtick.color": _GREY,
    "ytick.color": _GREY,
    "xtick.labelcolor": _INK,
    "ytick.labelcolor": _INK,
    "lines.linewidth": 2,
    "legend.frameon": False,
    "legend.columnspacing": 1.0,
    "legend.handlelength": 1.7,
    "legend.handletextpad": 0.5,
}


def line_style(role: str) -> dict[str, Any]:
    """Matplotlib's keywords for a role, as in ``ax.plot(x, y, **line_style("prior"))``.

    >>> line_style("prior")
    {'color': '#b35c00', 'linestyle': '--'}
    """
    if role not in ROLES:
        raise ValueError(f"role is {role!r}; it must be one of {', '.join(ROLES)}")
    return {"color": COLOURS[role], "linestyle": ROLES[role][1]}


def stylesheet() -> str:
    """The CSS of figures and explorers, for the site and for JupyterLab."""
    dark = "".join(f"--figure-{name}:{colours[1]};" for name, colours in PALETTE.items())
    rules = Path(__file__).with_name("figures.css").read_text(encoding="utf-8")
    return f'html[data-theme="dark"],body[data-jp-theme-light="false"]{{{dark}}}\n{rules}'
