"""Presenting a lecture notebook in JupyterLab, with live explorers."""

from dataclasses import replace
from typing import Any

import anywidget
import traitlets
from IPython import get_ipython
from IPython.core.interactiveshell import ExecutionResult

from .figures.panels import Panel
from .figures.static_figure import MimeBundle, StaticFigure, show
from .stored import HAS_STATIC_FIGURE
from .widgets.assets import read_assets

# A figure is enlarged to fill its slide, so a small size gives large text.
WIDE_SIZE_INCHES = 7.4, 3.0
TALL_SIZE_INCHES = 3.7, 3.9

_executed_cell_ids: set[str] = set()  # Outlives a Presenter, since its cell may be run again.


class Presenter(anywidget.AnyWidget):
    """A Present button, which shows the open notebook as full-screen slides in JupyterLab.

    Make it the last expression of a cell at the top whose slide type is "skip". The slides follow
    the cells' slide types and current contents, saved or not. An output that is out of date, or
    whose cell failed, carries a warning.
    """

    _esm = read_assets("slides.js", "cell_status.js", "present.js")
    _css = read_assets("slides.css", "present.css")
    # The notebook does not record whether an output is from this kernel or from the file.
    executed_cell_ids = traitlets.List(traitlets.Unicode()).tag(sync=True)

    def __init__(self) -> None:
        super().__init__()
        if shell := get_ipython():
            shell.events.register("post_run_cell", self._record_cell)

    def _record_cell(self, result: ExecutionResult | None) -> None:
        if result and result.info and result.info.cell_id:
            _executed_cell_ids.add(result.info.cell_id)
            self.executed_cell_ids = sorted(_executed_cell_ids)

    def _repr_mimebundle_(self, **options: Any) -> MimeBundle:
        data, metadata = super()._repr_mimebundle_(**options) or ({}, {})
        fallback = {"text/plain": "Run all cells, and a Present button appears here."}
        return data | fallback, metadata | {HAS_STATIC_FIGURE: True}


def wide(*panels: Panel) -> StaticFigure:
    """Lay out panels in a row that fills the width of a slide.

    Parameters
    ----------
    *panels : Panel
        From `draw`.

    Returns
    -------
    StaticFigure
        With text that is large enough for a lecture theatre.
    """
    return replace(show(*panels, columns=len(panels)), size=WIDE_SIZE_INCHES)


def tall(*panels: Panel) -> StaticFigure:
    """Lay out panels in a column, for the right-hand half of a slide.

    Parameters
    ----------
    *panels : Panel
        From `draw`.

    Returns
    -------
    StaticFigure
        To be displayed by a cell that has the tag ``beside``.
    """
    return replace(show(*panels, columns=1), size=TALL_SIZE_INCHES)
