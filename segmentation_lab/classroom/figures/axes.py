"""Axis labels, tick labels, reference lines and legends."""

from collections.abc import Mapping
from functools import partial

from matplotlib.axes import Axes

from .colors import TEXT_COLOR


def add_annotations(
    ax: Axes,
    x_label: str,
    y_label: str,
    horizontal: Mapping[str, float] | None = None,
    vertical: Mapping[str, float] | None = None,
) -> None:
    """Add axis labels, labelled reference lines, and a legend if any series has a label."""
    ax.set(xlabel=x_label, ylabel=y_label)
    add_label = partial(ax.annotate, fontsize=9, color=TEXT_COLOR, textcoords="offset points")
    for name, y in (horizontal or {}).items():
        ax.axhline(y, color=TEXT_COLOR, lw=0.9, ls="--")
        add_label(name, (0, y), xytext=(3, 3), xycoords=("axes fraction", "data"))
    for index, (name, x) in enumerate((vertical or {}).items()):
        ax.axvline(x, color=TEXT_COLOR, lw=0.9, ls="--")
        add_label(name, (x, 1), xytext=(3, -10 - 12 * index), xycoords=("data", "axes fraction"))
    if ax.get_legend_handles_labels()[0]:
        ax.legend(frameon=False, fontsize=9, handlelength=1.4)


def format_log_tick(value: float, _position: int) -> str:
    """Return a tick label that fits the fixed margin of a live chart, such as 0.02 or 2·10⁻⁵."""
    if 1e-3 <= value < 1e4:
        return f"{value:g}"
    mantissa, exponent = f"{value:.0e}".split("e")
    superscript = str(int(exponent)).translate(str.maketrans("-0123456789", "⁻⁰¹²³⁴⁵⁶⁷⁸⁹"))
    return f"{mantissa}·10{superscript}".removeprefix("1·")
