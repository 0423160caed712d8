"""Converting an executed notebook to HTML: a page of the site, or a slide deck."""

import base64
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

import jinja2
from bs4 import BeautifulSoup
from nbconvert.filters import ansi2html
from nbconvert.filters.markdown_mistune import InvalidNotebook, IPythonRenderer, MarkdownWithMath
from nbformat import NotebookNode
from pygments import highlight
from pygments.formatters import HtmlFormatter
from pygments.lexers import get_lexer_by_alias

from ..paths import PACKAGE_DIRECTORY
from .execution import describe_cell
from .links import LinkRewriter
from .preprocessing import LIVE_ONLY, get_published_code, get_slide_type, is_published

INDEX_PAGE = Path("index.html")


class Page(NamedTuple):
    name: Path  # Relative to the site.
    cells: list[tuple[NotebookNode, BeautifulSoup]]  # Each cell with its HTML.
    title: str  # The first level-1 heading, or "".
    summary: str = ""  # The first Markdown cell's paragraph in bold.
    is_deck: bool = False


def convert_notebook(path: Path, name: Path, notebook: NotebookNode, links: LinkRewriter) -> Page:
    """Convert each cell separately, as JupyterLab does, so an unclosed tag affects no other."""
    published = {index: cell for index, cell in enumerate(notebook.cells) if is_published(cell)}
    is_deck = name != INDEX_PAGE and "slide" in map(get_slide_type, published.values())
    cells = []
    for index, cell in published.items():
        try:
            html = TEMPLATES.get_template("cell.html.j2").render(cell=cell, is_deck=is_deck)
        except InvalidNotebook as error:
            raise ValueError(f"{describe_cell(path, index, cell)}: {error}") from None
        soup = BeautifulSoup(html, "html.parser")
        for element in soup(class_=LIVE_ONLY):  # CSS would not hide it in the speaker view.
            element.extract()
        links.rewrite_links(soup, name)
        cells.append((cell, soup))
    markdown = [soup for cell, soup in cells if cell.cell_type == "markdown"]
    title = next((soup.h1.text.strip() for soup in markdown if soup.h1), "")
    paragraphs = markdown[0]("p") if markdown else []
    summary = next((p.text for p in paragraphs if p.strong and p.strong.text == p.text), "")
    return Page(name, cells, title, summary, is_deck)


def render_page(page: Page, contents: list[Page], scripts: dict[str, str]) -> bytes:
    """Return the page's HTML file. The index lists `contents`, and a deck embeds `scripts`."""
    template = TEMPLATES.get_template("deck.html.j2" if page.is_deck else "page.html.j2")
    return template.render(
        page=page,
        root="../" * len(page.name.parent.parts),
        is_index=page.name == INDEX_PAGE,
        contents=contents,
        scripts=scripts,
    ).encode()


def _render_markdown(source: str, attachments: dict[str, Any] | None = None) -> str:
    renderer = IPythonRenderer(escape=False, attachments=attachments, anchor_link_text="")
    return MarkdownWithMath(renderer).render(source)


TEMPLATES = jinja2.Environment(
    loader=jinja2.FileSystemLoader(
        [PACKAGE_DIRECTORY / "publishing/templates", PACKAGE_DIRECTORY / "classroom/widgets"]
    ),
    autoescape=True,
)
TEMPLATES.filters |= {
    "ansi_to_html": ansi2html,
    "base64": base64.b64encode,
    "highlight": partial(
        highlight, lexer=get_lexer_by_alias("ipython3"), formatter=HtmlFormatter()
    ),
    "markdown_to_html": _render_markdown,
    "published_code": get_published_code,
    "slide_type": get_slide_type,
}
