"""A chapter as the site shows it: callouts styled, hints and solutions folded."""

import re

from myst_parser.mdit_to_docutils.base import default_slugify
from nbformat import NotebookNode
from nbformat.v4 import new_markdown_cell, upgrade

from ..exercises.feedback import message_html
from ..exercises.kinds import Calculation, Concept, Function, SelfMarked
from ..exercises.marking import key_for
from ..figures.style import stylesheet
from .answer_form import answer_form
from .chapters import BOOK, Exercise, parts, tags

CALLOUTS = {"aims", "predict", "key-idea"}


def site_page(notebook: NotebookNode, solutions: bool) -> NotebookNode:
    """Rearrange the cells of a notebook that has been run."""
    # Each picture brings its own styles to Jupyter; the site serves them once.
    own_styles = f"<style>{stylesheet()}</style>"
    for cell in notebook.cells:
        for output in cell.get("outputs", []):
            if "text/html" in output.get("data", {}):
                output.data["text/html"] = output.data["text/html"].replace(own_styles, "")
    cells = []
    for part in parts(notebook):
        if isinstance(part, Exercise):
            cells += _exercise(part, solutions)
        elif callout := CALLOUTS.intersection(tags(part)):
            cells.append(
                new_markdown_cell(
                    f'<div class="callout {min(callout)}">\n\n{unquoted(part.source)}\n\n</div>'
                )
            )
        else:
            cells.append(part)
    terms = glossary_terms()
    for cell in cells:
        if cell.cell_type == "markdown":
            cell.source = with_glossary_links(cell.source, terms)
    notebook.cells = cells
    return upgrade(notebook)  # The new cells have ids, which the stored format does not allow.


def glossary_terms() -> dict[str, str]:
    """Each name in a heading of the glossary, such as "Standard error, SE", and its anchor."""
    text = "".join(path.read_text(encoding="utf-8") for path in BOOK.glob("glossary.md"))
    headings = re.findall(r"^### (.+)", text, re.M)
    return {name: default_slugify(line) for line in headings for name in line.lower().split(", ")}


def with_glossary_links(text: str, terms: dict[str, str]) -> str:
    """Markdown in which each bold term, singular or plural, leads to its glossary entry.

    >>> with_glossary_links("Two **priors**, **both** flat.", {"prior": "prior"})
    'Two [**priors**](glossary.md#prior), **both** flat.'
    """

    def linked(bold: re.Match[str]) -> str:
        anchor = terms.get(bold[1].lower()) or terms.get(bold[1].lower().removesuffix("s"))
        return f"[{bold[0]}](glossary.md#{anchor})" if anchor else bold[0]

    return re.sub(r"\*\*([^*\n]+)\*\*", linked, text)


def unquoted(text: str) -> str:
    """A callout's Markdown, without the marks that make it a blockquote in Jupyter."""
    return re.sub(r"^> ?", "", text, flags=re.M)


def _exercise(exercise: Exercise, solutions: bool) -> list[NotebookNode]:
    key = key_for(exercise.id)
    cells = [exercise.prompt, *exercise.given]
    if isinstance(key, Function):
        cells.append(new_markdown_cell(f"```python\n{exercise.blank_answer()}\n```"))
    if solutions and isinstance(key, Concept | Calculation):
        cells.append(new_markdown_cell(answer_form(exercise.id, key)))
    for number, hint in enumerate(key.hints, 1):
        cells += _folded(
            "exercise-hint", f"Hint {number}", [new_markdown_cell(f"<p>{message_html(hint)}</p>")]
        )
    if isinstance(key, SelfMarked):
        points = "".join(f"<li>{message_html(point)}</li>" for point in key.rubric)
        cells += _folded(
            "exercise-hint", "A full answer…", [new_markdown_cell(f"<ol>{points}</ol>")]
        )
    if not solutions:
        return cells
    solution = exercise.solution
    if exercise.answer and (exercise.answer.outputs or isinstance(key, Function)):
        exercise.answer.source = exercise.full_answer()
        solution = [exercise.answer, *solution]
    return cells + _folded("exercise-solution", "Worked solution", solution)


def _folded(kind: str, summary: str, cells: list[NotebookNode]) -> list[NotebookNode]:
    opening = new_markdown_cell(f'<details class="{kind}"><summary>{summary}</summary>')
    return [opening, *cells, new_markdown_cell("</details>")]
