"""``lectures export slides``: for each chapter, a deck in one file that needs no network.

A slide is made from each callout, picture and explorer, from each cell tagged ``slide``, and
from the formulas, tables and lists in the prose. The rest of the prose is the speaker's to say.
"""

import re
from collections.abc import Iterator
from html import escape
from pathlib import Path

from markdown_it import MarkdownIt
from mdit_py_plugins.dollarmath import dollarmath_plugin
from nbformat import NotebookNode
from pygments import highlight
from pygments.formatters import HtmlFormatter
from pygments.lexers import PythonLexer

from ..figures.style import stylesheet
from ..paths import LIBRARY
from .chapters import chapters, read, tags
from .maths import glyphs, typeset
from .page import CALLOUTS, unquoted
from .running import run_for_site

HERE = Path(__file__).parent
MARKDOWN = MarkdownIt("commonmark").enable("table")
MARKDOWN.use(dollarmath_plugin, renderer=lambda tex, how: typeset(tex, how["display_mode"]))


def export(output: Path) -> Path:
    """Write every deck."""
    folder = output / "slides"
    folder.mkdir(parents=True, exist_ok=True)
    for chapter, ran in zip(chapters(), run_for_site(chapters(), output / "run"), strict=True):
        (folder / f"{chapter.stem}.html").write_text(deck(read(ran)), encoding="utf-8")
    return folder


def deck(notebook: NotebookNode) -> str:
    """The page for a chapter that has been run."""
    title = notebook.cells[0].source.partition("\n")[0].removeprefix("# ")
    body = "".join(
        f'<section class="slide"><h2>{MARKDOWN.renderInline(name)}</h2><div>{html}</div></section>'
        for name, html in _slides(notebook, title)
    )
    styles = stylesheet() + _text("maths.css") + _text("slides.css")
    script = (LIBRARY / "figures/explorer.js").read_text(encoding="utf-8") + _text("slides.js")
    return (
        f'<!DOCTYPE html><html lang="en"><meta charset="utf-8"><title>{escape(title)}</title>'
        f"<style>{styles}</style><main>{body}</main>{glyphs(body)}<script>{script}</script></html>"
    )


def _slides(notebook: NotebookNode, title: str) -> Iterator[tuple[str, str]]:
    opening, *cells = notebook.cells
    questions = re.findall(r"\*\*.+?\*\*", opening.source)
    yield title, _html(max(questions, key=len, default=""))
    story = opening.source.split("\n\n")[1:]
    asked = next((n for n, paragraph in enumerate(story) if "**" in paragraph), 0)
    yield from ((title, _html(paragraph)) for paragraph in story[: asked + 1])
    heading = title
    for cell in cells:
        text = cell.source
        if cell.cell_type == "code":
            if shown := _outputs(cell):
                yield heading, shown
        elif text.startswith("## Exercises"):
            return
        elif callout := CALLOUTS.intersection(tags(cell)):
            yield heading, f'<div class="callout {min(callout)}">{_html(unquoted(text))}</div>'
        elif text.startswith("<details>"):
            yield heading, _html(text.replace("<details>", "<details open>"))
        else:
            if found := re.match(r"#+ (.*)", text):
                heading, text = found[1], text[found.end() :]
            points = [text] if "slide" in tags(cell) else _points(text)
            yield from ((heading, _html(part)) for part in points if part.strip())


def _points(text: str) -> Iterator[str]:
    """Each formula, table and list in some prose, with the sentence that leads into it."""
    lead, formulas = "", []
    for block in re.split(r"\n{2,}", text.strip()):
        if block.startswith("$$"):
            formulas.append(f"{lead}\n\n{block}")
        elif items := re.findall(r"^(?:-|\d+\.) .*", block, re.M):
            pages = -(-len(" ".join(items)) // 600)
            step = -(-len(items) // pages)
            yield from ("\n".join(items[at : at + step]) for at in range(0, len(items), step))
        elif block.startswith("|"):
            yield block
        sentences = re.split(r"(?<=[.?]) (?=[A-Z*])", block)
        lead = "" if block.startswith(("$$", "|", "- ", "```")) else " ".join(sentences[-1:])
    yield from ("\n\n".join(formulas[at : at + 2]) for at in range(0, len(formulas), 2))


def _outputs(cell: NotebookNode) -> str:
    """A cell's pictures; and its code and printed results too, if it is tagged ``slide``."""
    drawn = [
        output.data["text/html"] for output in cell.outputs if "text/html" in output.get("data", {})
    ]
    html = "".join(drawn).replace(f"<style>{stylesheet()}</style>", "")
    if "slide" not in tags(cell):
        return html
    printed = "".join(output.get("text", "") for output in cell.outputs)
    code = highlight(cell.source, PythonLexer(), HtmlFormatter(noclasses=True, style="xcode"))
    return f'{code}<pre class="printed">{escape(printed)}</pre>{html}'


def _html(markdown: str) -> str:
    # A deck stands alone, so a link to another page of the book becomes plain text.
    return MARKDOWN.render(re.sub(r"\[([^]]+)\]\((?!http)[^)]*\)", r"\1", markdown))


def _text(name: str) -> str:
    return (HERE / name).read_text(encoding="utf-8")
