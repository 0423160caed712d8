"""Render charts by blitting, fast enough for a slider."""

import threading
from collections.abc import Callable, Hashable
from functools import lru_cache
from typing import Any

from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure
from PIL import Image

from .colors import COLORS, LIGHT_GRAY

type PlotFunction = Callable[[Axes], object]

CANVAS_LOCK = threading.Lock()  # A widget callback may run concurrently with a cell.


def apply_style(ax: Axes) -> None:
    """Style one axes. An rc context is global, so it would leak into other threads' figures."""
    ax.set_prop_cycle(color=COLORS)
    ax.spines[["top", "right"]].set_visible(False)
    ax.spines[["left", "bottom"]].set_color(LIGHT_GRAY)
    ax.tick_params(color=LIGHT_GRAY, labelsize=9)
    ax.locator_params(nbins=4, steps=[1, 2, 2.5, 5, 10])


class ChartCanvas(FigureCanvasAgg):
    """Reusable axes. Ticks and labels are slow to draw, so they are cached for the last limits."""

    def __init__(self) -> None:
        super().__init__(Figure((3.1, 2.7), dpi=130, facecolor="white"))
        self.ax = self.figure.add_axes((0.22, 0.17, 0.74, 0.79))
        apply_style(self.ax)
        # Automatic placement would measure the tick labels three more times.
        self.ax.set_title("", y=1)
        self.ax.xaxis.set_label_coords(0.59, 0.07, self.figure.transFigure)
        self.ax.yaxis.set_label_coords(0.065, 0.565, self.figure.transFigure)
        self.background_by_limits: dict[Hashable, Any] = {}

    def render_plot(self, plot: PlotFunction) -> Image.Image:
        """Replace the data on the axes with what `plot` draws, and return the pixels."""
        for artist in list_data_artists(self.ax):
            artist.remove()
        self.ax.relim()
        self.ax.set_autoscale_on(True)
        self.ax.set_prop_cycle(color=COLORS)
        plot(self.ax)
        artists = [artist for artist in list_data_artists(self.ax) if artist.get_visible()]
        if self.ax.axis() not in self.background_by_limits:
            for artist in artists:
                artist.set_visible(False)
            self.draw()
            self.background_by_limits = {self.ax.axis(): self.copy_from_bbox(self.figure.bbox)}
        self.restore_region(self.background_by_limits[self.ax.axis()])
        for artist in artists:
            artist.set_visible(True)
            self.ax.draw_artist(artist)
        return Image.frombytes("RGBA", self.get_width_height(), self.buffer_rgba()).convert("RGB")


def list_data_artists(ax: Axes) -> list[Artist]:
    """Return the artists that a plot function added to `ax`, in drawing order."""
    artists = *ax.images, *ax.patches, *ax.collections, *ax.lines, *ax.texts, *ax.child_axes
    return sorted(filter(None, (*artists, ax.get_legend())), key=Artist.get_zorder)


@lru_cache(16)
def get_shared_canvas(layout: Hashable) -> ChartCanvas:
    """Return the canvas of all charts with this `layout`."""
    return ChartCanvas()


@lru_cache(8)
def render_chart(plot: PlotFunction, layout: Hashable) -> tuple[Image.Image, Any]:
    """Return what `plot` draws, and the transform from its data coordinates to pixels."""
    with CANVAS_LOCK:
        canvas = get_shared_canvas(layout) if layout else ChartCanvas()
        return canvas.render_plot(plot), canvas.ax.transData.frozen()
