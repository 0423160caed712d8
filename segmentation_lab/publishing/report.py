"""The report: a short paper, with figures from the package and numbers from its benchmarks."""

import re
from importlib.metadata import version
from pathlib import Path

import jinja2
from nbconvert.filters import markdown2html

from ..classroom import measured
from ..classroom.figures.encoding import encode_image, to_data_url
from ..classroom.figures.static_figure import StaticFigure
from ..paths import write_file_atomically
from .npm_packages import build_mathjax_bundle
from .printing import print_to_pdf
from .rendering import TEMPLATES
from .report_figures import FIGURES

PRINT_DPI = 150
TITLE = "Segmentation Lab: K-Means and Normalized Cut compared"  # In the PDF's properties.
PDF_HEADER = re.compile(
    rb"%PDF-\d\.\d\n%\xd3\xeb\xe9\xe1\n1 0 obj\n<</Title \(" + re.escape(TITLE.encode()) + rb"\)"
)


def write_report(path: Path) -> None:
    """Write the report to `path` as a PDF. An existing file must be an unedited report."""
    _validate_path(path)
    mathjax = build_mathjax_bundle()
    figure_urls = {name: _encode_figure(draw_figure()) for name, draw_figure in FIGURES.items()}
    body = markdown2html(render_markdown(figure_urls))
    html = TEMPLATES.get_template("report.html.j2").render(title=TITLE, body=body, mathjax=mathjax)
    pdf = print_to_pdf(html)
    _validate_path(path)  # The user may have saved it in the meantime.
    write_file_atomically(path, pdf)


def render_markdown(figure_urls: dict[str, str]) -> str:
    """Return the report as Markdown, given the URL of each figure."""
    templates = TEMPLATES.overlay(
        autoescape=False, trim_blocks=True, undefined=jinja2.StrictUndefined
    )
    return templates.get_template("report.md.j2").render(
        figure_urls=figure_urls,
        scores=measured("bsds500") | measured("published"),
        costs=measured("scaling"),
        version=version("segmentation-lab"),
    )


def is_unedited_report(content: bytes) -> bool:
    """Return whether `content` is the report as Chromium printed it.

    A PDF editor either rewrites the header, or appends an update after the EOF marker.
    """
    return bool(PDF_HEADER.match(content)) and content.partition(b"%%EOF")[2].isspace()


def _validate_path(path: Path) -> None:
    if path.exists() and not is_unedited_report(path.read_bytes()):
        raise ValueError(f"{path} exists and is not an unedited report; use another name")
    if path.suffix.lower() != ".pdf":
        raise ValueError(f"the report is a PDF, so {path} must end in .pdf")


def _encode_figure(figure: StaticFigure) -> str:
    jpeg = encode_image(figure.render_rgb(PRINT_DPI), "jpeg", quality=88, subsampling=0)
    return to_data_url(jpeg, "jpeg")
