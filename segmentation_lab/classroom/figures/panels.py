"""The panel classes: titled images and charts that render to an axes, an array or HTML."""

import html
import math
from abc import ABC, abstractmethod
from collections.abc import Callable, Hashable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Self

import numpy as np
from matplotlib.axes import Axes
from matplotlib.cm import ScalarMappable
from matplotlib.colors import to_hex
from PIL import ImageDraw

from ...arrays import Array
from ...images.intensity import to_uint8
from ...images.resizing import fit_size, resize_array
from ..tracebacks import get_current_line
from .canvas import PlotFunction, apply_style, render_chart
from .colors import HIGHLIGHT_COLOR
from .encoding import encode_image, to_data_url
from .outlines import draw_outline

MIN_RENDERED_SIDE = 310  # The range of a rendered image's longer side, in pixels.
MAX_RENDERED_SIDE = 560
MAX_PNG_SIDE = 200  # A larger photograph is sent as a JPEG, which is far smaller.


def as_title(title: object) -> str:
    """Return `title` if it is a string. An array here usually lacks its keyword."""
    if not isinstance(title, str):
        raise ValueError(f"title must be text, not {type(title).__name__}; pass options by keyword")
    return title


@dataclass(frozen=True, eq=False)
class Panel(ABC):
    """One titled part of a figure or an explorer. The functions of `draw` create panels.

    Attributes
    ----------
    title : str
        Displayed as literal text.
    origin : str
        The line of user code that created the panel, if any.
    """

    title: str
    origin: str = field(default_factory=get_current_line, kw_only=True)

    def __post_init__(self) -> None:
        as_title(self.title)

    @property
    @abstractmethod
    def aspect(self) -> float:
        """The ratio of width to height."""

    @property
    def live_format(self) -> str:
        """The image format of `live_html`."""
        return "png"

    @abstractmethod
    def render_rgb(self) -> Array:
        """Return the panel without its title, as an (H, W, 3) array of uint8."""

    @abstractmethod
    def draw_on(self, ax: Axes) -> None:
        """Draw the panel without its title on the axes of a static figure."""

    @cached_property
    def live_html(self) -> str:
        """The panel as HTML, with its image embedded and encoded for speed."""
        data = encode_image(
            self.render_rgb(), self.live_format, compress_level=1, quality=92, subsampling=0
        )
        return self.to_html(to_data_url(data, self.live_format))

    def to_html(self, url: str, footer: str = "") -> str:
        """Return a `<figure>` with the title, the image at `url` and the HTML `footer`."""
        title = html.escape(self.title)
        return (
            f'<figure style="--aspect:{self.aspect:.3f}"><figcaption>{title}</figcaption>'
            f'<img src="{url}" alt="{title}">{footer}</figure>'
        )

    def align_with(self, previous: Panel) -> Self:
        """Return the panel with its arbitrary signs or labels matched to those of `previous`."""
        return self

    @contextmanager
    def add_origin_to_errors(self) -> Iterator[None]:
        """Add `origin` as a note to exceptions. Rendering is deferred, so tracebacks lack it."""
        try:
            yield
        except Exception as error:
            if self.origin:
                error.add_note(f"In your {self.origin}")
            raise


@dataclass(frozen=True, eq=False)
class ImagePanel(Panel):
    """A panel with one value per pixel. It does not validate or convert its arrays.

    Attributes
    ----------
    values : ndarray
        An (H, W, 3) `rgb` array, or any (H, W) array that `colorize` accepts.
    outline : (H, W) ndarray, optional
        Labels whose boundaries are drawn.
    marker : (int, int), optional
        The row and column of a pixel to circle.
    colorize : callable
        Maps `values` to an (H, W, 3) array of uint8.
    align : callable, optional
        Maps `values` and those of an explorer's previous panel to the values to display.
    is_photograph : bool
        Whether the colours are those of a photograph, and so tolerate lossy compression.
    """

    values: Array
    outline: Array | None = None
    marker: tuple[int, int] | None = None
    colorize: Callable[[Array], Array] = to_uint8
    align: Callable[[Array, Array], Array] | None = None
    is_photograph: bool = True

    @property
    def aspect(self) -> float:
        return float(self.values.shape[1] / self.values.shape[0])

    @property
    def live_format(self) -> str:
        return "jpeg" if self.is_photograph and max(self.values.shape) > MAX_PNG_SIDE else "png"

    def align_with(self, previous: Panel) -> Self:
        if not (self.align and isinstance(previous, ImagePanel)):
            return self
        is_comparable = previous.align is self.align and previous.values.shape == self.values.shape
        values = self.align(self.values, previous.values) if is_comparable else self.values
        # An unchanged panel keeps its cached HTML.
        return self if values is self.values else replace(self, values=values)

    def render_rgb(self) -> Array:
        shape = self.values.shape[:2]
        zoom = math.ceil(MIN_RENDERED_SIDE / max(shape))
        size = fit_size((zoom * shape[0], zoom * shape[1]), MAX_RENDERED_SIDE)
        rgb = self.colorize(self.values)
        if size != shape:
            rgb = resize_array(rgb, size, "NEAREST" if zoom > 1 else "BOX")
        if self.outline is not None:
            rgb = draw_outline(rgb, resize_array(self.outline.astype(np.int32), size, "NEAREST"))
        if self.marker is not None:
            y, x = (np.add(self.marker, 0.5) * size / shape).tolist()
            distances = np.hypot(*np.ogrid[-y : size[0] - y - 0.5, -x : size[1] - x - 0.5])
            rgb = draw_outline(rgb, distances < max(8, 0.4 * zoom))
        return rgb

    def draw_on(self, ax: Axes) -> None:
        ax.imshow(self.render_rgb())
        ax.set_axis_off()
        ax.set_anchor("N")


@dataclass(frozen=True, eq=False)
class ColorbarPanel(ImagePanel):
    """An image panel above a colour bar for the colormap and limits of `scale`."""

    scale: ScalarMappable = field(kw_only=True)

    @property
    def tick_labels(self) -> dict[float, str]:
        """The labels of the colour bar's ends and midpoint, by value."""
        ticks = np.linspace(*self.scale.get_clim(), 3)
        return {tick: f"{tick:.2g}".replace("-", "−") for tick in ticks}

    def to_html(self, url: str, footer: str = "") -> str:
        stops = ",".join(to_hex(color) for color in self.scale.cmap(np.linspace(0, 1, 11)))
        ticks = "".join(f"<span>{label}</span>" for label in self.tick_labels.values())
        return super().to_html(
            url, f'<div class="sl-colorbar" style="--stops:{stops}">{ticks}</div>{footer}'
        )

    def draw_on(self, ax: Axes) -> None:
        super().draw_on(ax)
        inset = ax.inset_axes((0.08, -0.06 * self.aspect, 0.84, 0.035 * self.aspect))
        ax.figure.colorbar(self.scale, inset, orientation="horizontal")
        inset.set_xticks(list(self.tick_labels), list(self.tick_labels.values()), fontsize=9)
        inset.spines["outline"].set_visible(False)


@dataclass(frozen=True, eq=False)
class Chart(Panel):
    """A panel that a function draws on Matplotlib axes.

    Attributes
    ----------
    plot : callable
        Takes the axes. It is called when the panel is rendered.
    mark : (float, float), optional
        The data coordinates of a highlighted point.
    aspect : float
        The ratio of width to height in a static figure. In an explorer all charts have one size.
    layout : hashable, optional
        Charts with equal layouts reuse one canvas, so they must configure their axes identically.
    """

    plot: PlotFunction
    mark: tuple[float, float] | None = None
    aspect: float = 1.15
    layout: Hashable = None

    def marked(self, x: float, y: float, title: str = "") -> Chart:
        """Return a copy with a highlighted point. An explorer reuses the rendered chart.

        Parameters
        ----------
        x, y : float
            The point, in data coordinates.
        title : str, optional
            Replaces the title.

        Returns
        -------
        Chart
        """
        return replace(self, title=title or self.title, mark=(x, y))

    def render_rgb(self) -> Array:
        image, data_to_pixels = render_chart(self.plot, self.layout)
        if self.mark is not None:
            image = image.copy()  # The original is cached.
            x, y = data_to_pixels.transform(self.mark)
            ImageDraw.Draw(image).circle((x, image.height - y), 9, HIGHLIGHT_COLOR, "white", 2)
        return np.asarray(image)

    def draw_on(self, ax: Axes) -> None:
        apply_style(ax)
        self.plot(ax)
        if self.mark is not None:
            ax.plot(
                *self.mark, "o", color=HIGHLIGHT_COLOR, mec="white", ms=9, clip_on=False, zorder=5
            )
