"""HTML from the files in ``templates/``, with the styles and scripts in ``assets/``."""

from pathlib import Path
from typing import Any

from jinja2 import Environment, FileSystemLoader, StrictUndefined

HERE = Path(__file__).parent
TEMPLATES = Environment(
    loader=FileSystemLoader(HERE / "templates"),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
)


def render(template: str, **values: Any) -> str:
    """A template, filled in. Every value is escaped unless the template marks it ``safe``."""
    return TEMPLATES.get_template(template).render(values)


def assets(*files: str | Path) -> str:
    """The text of some files, one after another. A bare name is that of a file in ``assets/``."""
    return "\n".join((HERE / "assets" / file).read_text(encoding="utf-8") for file in files)
