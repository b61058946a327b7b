"""The macros of ``explorer.html``, which escape every value that is not marked ``safe``."""

from pathlib import Path
from typing import Any

from jinja2 import Template

_SOURCE = Path(__file__).with_name("explorer.html").read_text(encoding="utf-8")
MARKUP: Any = Template(_SOURCE, autoescape=True, trim_blocks=True, lstrip_blocks=True).module
