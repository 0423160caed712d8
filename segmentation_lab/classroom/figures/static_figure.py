"""Lay out panels in a static figure, and display it in a notebook."""

import base64
import io
import itertools
import textwrap
from dataclasses import dataclass
from typing import Any

import numpy as np
from matplotlib.figure import Figure
from PIL import Image

from ...arrays import Array
from .colors import TEXT_COLOR
from .encoding import encode_image
from .panels import ColorbarPanel, ImagePanel, Panel

NOTEBOOK_DPI = 130
SLIDE_DPI = 160
CSS_PIXELS_PER_INCH = 88
JPEG_PENALTY_BYTES = 40_000  # A JPEG is blurred, so it must be smaller than the PNG by this much.

type MimeBundle = tuple[dict[str, Any], dict[str, Any]]


@dataclass(frozen=True)
class StaticFigure:
    """A grid of panels, which is displayed when it is the last expression of a cell.

    Attributes
    ----------
    panels : tuple of Panel
    columns : int
    caption : str
    settings : dict, optional
        The control values of the explorer that produced the figure.
    size : (float, float), optional
        The fixed width and height in inches of a figure for a slide.
    """

    panels: tuple[Panel, ...]
    columns: int
    caption: str = ""
    settings: dict[str, Any] | None = None
    size: tuple[float, float] | None = None

    def render_rgb(self, dpi: int = NOTEBOOK_DPI) -> Array:
        """Return the figure at `dpi`, cropped to its contents, as an (H, W, 3) array of uint8."""
        default_width = {1: 5.4, 2: 8.0}.get(self.columns, 9.9)  # In inches, as are all lengths.
        width = self.size[0] if self.size else default_width
        panel_width = width / self.columns
        rows = itertools.batched(self.panels, self.columns, strict=False)
        heights = [max(compute_height(panel, panel_width) for panel in row) for row in rows]
        caption = wrap_text(self.caption, 1.1 * width)
        size = self.size or (width, sum(heights) + 0.22 * len(caption.splitlines()))
        figure = Figure(size, dpi=dpi, layout="constrained", facecolor="white")
        grid = figure.add_gridspec(
            len(heights), self.columns, height_ratios=None if self.size else heights
        )
        for index, panel in enumerate(self.panels):
            ax = figure.add_subplot(grid[index])
            with panel.add_origin_to_errors():
                panel.draw_on(ax)
            ax.set_title(
                wrap_text(panel.title, panel_width),
                y=None if ax.axison else 1,  # Automatic placement measures even hidden ticks.
                fontsize=10.5,
                color=TEXT_COLOR,
                parse_math=False,
            )
        if caption:
            figure.supxlabel(caption, fontsize=10, color=TEXT_COLOR, parse_math=False)
        file = io.BytesIO()
        figure.savefig(file, format="tiff", dpi=dpi, bbox_inches="tight", pad_inches=0.06)
        return np.asarray(Image.open(file).convert("RGB"))

    def build_mime_bundle(self, dpi: int, formats: tuple[str, ...]) -> MimeBundle:
        """Return Jupyter display data and metadata, in the most compact of the image `formats`."""
        rgb = self.render_rgb(dpi) | 0b11  # Six bits per channel look the same and compress better.
        files = {name: encode_image(rgb, name, quality=82, subsampling=0) for name in formats}
        if self.size and not any(isinstance(panel, ImagePanel) for panel in self.panels):
            # A lecture has dozens of charts, and they need few colours.
            quantized = Image.fromarray(rgb).quantize(64, Image.Quantize.MAXCOVERAGE, kmeans=1)
            files["png"] = encode_image(quantized, optimize=True)
        best = min(files, key=lambda name: len(files[name]) + JPEG_PENALTY_BYTES * (name == "jpeg"))
        text = " | ".join(panel.title for panel in self.panels)
        data = {f"image/{best}": base64.b64encode(files[best]).decode(), "text/plain": text}
        css_width = rgb.shape[1] * CSS_PIXELS_PER_INCH // dpi
        return data, {f"image/{best}": {"width": css_width, "alt": text}}

    def _repr_mimebundle_(self, **_: Any) -> MimeBundle:
        return self.build_mime_bundle(SLIDE_DPI if self.size else NOTEBOOK_DPI, ("png", "jpeg"))


def show(*panels: Panel, columns: int | None = None, caption: str = "") -> StaticFigure:
    """Lay out panels in one static figure.

    Parameters
    ----------
    *panels : Panel
        The results of `draw` functions.
    columns : int, optional
        By default up to four panels form one row, and more form rows of three.
    caption : str, optional
        Literal text below the panels.

    Returns
    -------
    StaticFigure
        It is displayed when it is the last expression of a cell.

    Raises
    ------
    ValueError
        If there are no panels, or a positional argument is not a panel.
    """
    if not panels or not all(isinstance(panel, Panel) for panel in panels):
        raise ValueError("show takes panels, as in show(draw.picture(image)) or show(*panels)")
    return StaticFigure(panels, columns or (len(panels) if len(panels) <= 4 else 3), caption)


def wrap_text(text: str, width: float) -> str:
    """Wrap `text` to `width` inches, at 12 characters per inch."""
    return textwrap.fill(text, int(12 * width))


def compute_height(panel: Panel, width: float) -> float:
    """Return the height in inches of a panel of this `width`, with its title and colour bar."""
    title_height = 0.2 * len(wrap_text(panel.title, width).splitlines())
    bottom_margin = 0.55 if isinstance(panel, ColorbarPanel) else 0.15
    return min(width / panel.aspect, 3.1) + title_height + bottom_margin
