"""The Sphinx extension that runs the chapters and hands them to Jupyter Book as pages."""

from pathlib import Path
from typing import Any

import nbformat
from docutils import nodes
from sphinx.application import Sphinx
from sphinx.environment import BuildEnvironment
from sphinx.writers.html5 import HTML5Translator

from ..figures.style import stylesheet
from ..paths import BOOK, LIBRARY
from .chapters import read
from .downloads import BUNDLE, write_downloads
from .maths import glyphs, typeset
from .page import site_page
from .running import run_for_site

HERE = Path(__file__).parent
TEMPLATES = str(HERE / "templates")
DOWNLOADS = (
    '<p class="downloads">To do the exercises in Jupyter, download '
    '<a href="../notebooks/{stem}.ipynb" download>this notebook</a>, or '
    f'<a href="../notebooks/{BUNDLE}.zip" download>every notebook with the library</a>.</p>'
)


def run_notebooks(app: Sphinx, env: BuildEnvironment, *_: object) -> list[str]:
    """Bring every notebook's outputs up to date, and name the pages that have changed."""
    names = [name for name in sorted(env.found_docs) if str(env.doc2path(name)).endswith(".ipynb")]
    paths = [Path(env.doc2path(name)) for name in names]
    files = dict(zip(names, run_for_site(paths, Path(app.outdir).parent / "run"), strict=True))
    before = getattr(env, "lectures_run", {})
    if getattr(env, "lectures_solutions", None) != app.config.lectures_solutions:
        # Sphinx keeps words in its index after the pages have lost them.
        Path(app.outdir, "searchindex.js").unlink(missing_ok=True)
    vars(env).update(lectures_run=files, lectures_solutions=app.config.lectures_solutions)
    return [name for name in names if before.get(name) != files[name]]


def read_page(app: Sphinx, name: str, source: list[str]) -> None:
    """Put the page, with its outputs, in place of the notebook as it is stored."""
    if file := vars(app.env)["lectures_run"].get(name):
        source[0] = nbformat.writes(site_page(read(file), app.config.lectures_solutions))
    for file in [*HERE.glob("*.py"), *BOOK.glob("glossary.md")]:
        app.env.note_dependency(str(file))


def write_formula(writer: HTML5Translator, node: nodes.Element) -> None:
    """Write a formula, typeset."""
    tag = "div" if isinstance(node, nodes.math_block) else "span"
    writer.body.append(f'<{tag} class="math">{typeset(node.astext(), tag == "div")}</{tag}>')
    raise nodes.SkipNode


def finish_page(app: Sphinx, name: str, template: str, context: dict[str, Any], _: object) -> None:
    """Add the formulas' glyphs and a chapter's downloads, and drop what the book does not use."""
    if body := context.get("body"):
        stem = Path(name).name
        links = DOWNLOADS.format(stem=stem) if stem[:2].isdigit() else ""
        context["body"] = body.replace("</h1>", f"</h1>{links}", 1) + glyphs(body)
    # Thebe's scripts throw an error on every page; the others only slow its loading.
    unused = ("thebe", "toggle", "design")
    for kind in ("script_files", "css_files"):
        context[kind] = [
            file
            for file in context.get(kind, [])
            if not any(word in f"{file.filename} {file.attributes}".lower() for word in unused)
        ]


def write_assets(app: Sphinx) -> None:
    """Write the site's one stylesheet and one script, and its downloads."""

    def joined(*paths: Path) -> str:
        return "\n".join(path.read_text(encoding="utf-8") for path in paths)

    static = Path(app.outdir) / "_static"
    static.mkdir(parents=True, exist_ok=True)
    css = stylesheet() + joined(HERE / "maths.css", HERE / "site.css")
    (static / "lectures.css").write_text(css, encoding="utf-8")
    script = joined(LIBRARY / "figures" / "explorer.js", HERE / "answers.js")
    (static / "lectures.js").write_text(script, encoding="utf-8")
    write_downloads(Path(app.outdir) / "notebooks", app.config.lectures_solutions)


def setup(app: Sphinx) -> dict[str, Any]:
    """Register the extension."""
    app.add_config_value("lectures_solutions", True, "env")
    app.add_html_math_renderer("typeset", (write_formula, None), (write_formula, None))
    app.connect("config-inited", lambda _, config: config.templates_path.append(TEMPLATES))
    app.connect("builder-inited", write_assets)
    app.connect("env-get-outdated", run_notebooks)
    app.connect("source-read", read_page)
    app.connect("html-page-context", finish_page, priority=900)
    app.add_css_file("lectures.css", priority=900)
    app.add_js_file("lectures.js", loading_method="defer")
    return {"parallel_read_safe": True, "parallel_write_safe": False}
