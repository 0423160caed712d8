"""Explorers for the Rayleigh quotient and its eigenvectors, on the lessons' small graphs."""

import numpy as np
from matplotlib.axes import Axes

from ...arrays import Array
from ...methods.eigen import eigenpairs
from ...methods.ncut import ncut_value
from .. import draw, examples
from ..figures.colors import COLORS, LIGHT_GRAY, TEXT_COLOR
from ..widgets.controls import Choice, Player, Slider
from ..widgets.explorer import Explorer
from ..widgets.frames import ViewResult


def compute_rayleigh_quotient(W: Array, y: Array) -> Array:
    """Return yᵀ(D − W)y / yᵀDy for a vector `y`, or for each row of a matrix."""
    D = np.diag(W.sum(axis=1))
    return np.vecdot(y @ (D - W), y) / np.vecdot(y @ D, y)


def to_unit_vector(degrees: float | Array) -> Array:
    """Return (cos, sin) of each angle, along the last axis."""
    return np.stack([np.cos(np.radians(degrees)), np.sin(np.radians(degrees))], axis=-1)


def seesaw() -> Explorer:
    """Plot the Rayleigh quotient of y = 1 on A and −b on B against b, on the seven-node graph.

    Returns
    -------
    Explorer
        The quotient equals the N-cut at b = vol(A) / vol(B).
    """
    W = examples.small_graph()
    d = W.sum(axis=1)
    masks = {", ".join(map(str, range(size))): np.arange(len(W)) < size for size in (3, 2, 4)}
    b_values = np.linspace(0, 2, 121)
    charts = {
        side: draw.curves(
            b_values, compute_rayleigh_quotient(W, np.where(A, 1, -b_values[:, None])), "",
            x="b", y="R(y)", across={"N-cut": ncut_value(W, A)},
            ylim=ncut_value(W, A) * np.array([0.35, 1.1]),
        )
        for side, A in masks.items()
    }  # fmt: skip

    def draw_panels(b: float, side: str) -> ViewResult:
        A = masks[side]
        y = np.where(A, 1, -b)
        mean = np.average(y, weights=d)
        R = float(compute_rayleigh_quotient(W, y))
        return [
            draw.beads(
                W, y, f"Mean height, by degree: {mean:z.2f}".replace("-", "−"),
                reach=1.55, level=mean,
            ),
            charts[side].marked(b, R, f"R(y) = {R:.4f}"),
            f"vol(A) = {d[A].sum():g}, vol(B) = {d[~A].sum():g}, N-cut = {ncut_value(W, A):.4f}.",
        ]  # fmt: skip

    volume_ratios = {d[A].sum() / d[~A].sum() for A in masks.values()}
    return Explorer(
        draw_panels,
        b=Slider("b", sorted(volume_ratios | {step / 10 for step in range(21)}), 0.0),
        side=Choice("side A", masks),
    )


def plane() -> Explorer:
    """Rotate a vector in the plane that is D-orthogonal to 1, on the three-node graph.

    Returns
    -------
    Explorer
        The three partitions and the Fiedler vector are marked on the Rayleigh quotient's curve.
    """
    W = examples.three_nodes()
    d = W.sum(axis=1)
    indicators = np.eye(3) - d[:, None] / d.sum()  # Row i is node i's, made D-orthogonal to 1.
    # A D-orthonormal basis of the plane, whose first vector is parallel to node 0's indicator.
    basis = np.linalg.qr((indicators[:2] * np.sqrt(d)).T).Q.T / np.sqrt(d)
    basis *= np.sign(np.diag(basis))[:, None]

    x, y = basis @ (d * np.vstack([indicators, eigenpairs(W, 2)[1][:, 1]])).T
    names = ["cut off 0", "cut off 1", "cut off 2", "lowest"]
    directions = dict(zip(names, np.degrees(np.arctan2(y, x)).round(6) % 180, strict=True))
    markers = {angle + turn: name for name, angle in directions.items() for turn in (0, 180)}
    angles = np.linspace(0, 360, 181)

    def plot_circle(ax: Axes) -> None:
        ax.plot(*to_unit_vector(angles).T, color=LIGHT_GRAY)
        for name, angle in directions.items():
            style, color = ("D--", COLORS[2]) if name == "lowest" else ("o-", COLORS[0])
            ax.plot(*np.outer(to_unit_vector(angle), [1, -1]), style, color=color, lw=1, ms=5)
            x, y = to_unit_vector(angle + 180 if name == "lowest" else angle)
            alignment = ("right", "center", "left")[np.digitize(x, [-0.3, 0.3])]
            ax.text(1.13 * x, 1.15 * y, name, color=color, size=9, va="center", ha=alignment)
        ax.set(xlim=(-1.3, 1.75), ylim=(-1.25, 1.25), aspect="equal")
        ax.set_axis_off()

    def plot_quotient(ax: Axes) -> None:
        quotients = compute_rayleigh_quotient(W, to_unit_vector(angles) @ basis)
        ax.plot(angles, quotients, color=TEXT_COLOR, lw=1.2)
        for angle, name in markers.items():
            style, color = ("D", COLORS[2]) if name == "lowest" else ("o", COLORS[0])
            R = compute_rayleigh_quotient(W, to_unit_vector(angle) @ basis)
            ax.plot(angle, R, style, color=color, ms=5)
        ax.set(xlabel="angle θ (°)", ylabel="R(y)", xticks=range(0, 361, 90))

    circle_chart = draw.chart(plot_circle, "The balanced vectors")
    quotient_chart = draw.chart(plot_quotient, "")

    def draw_panels(angle: float) -> ViewResult:
        y = to_unit_vector(angle) @ basis
        R = float(compute_rayleigh_quotient(W, y))
        entries = ", ".join(f"{entry:z.2f}" for entry in y).replace("-", "−")
        match markers.get(angle):
            case None:
                caption = "Three different values: this is no division."
            case "lowest":
                caption = "The lowest R of all. Three different values: this is no division."
            case name:
                caption = f"Two values: a true division, to {name}. Its N-cut is {R:.3f}."
        return [
            circle_chart.marked(*to_unit_vector(angle)),
            draw.beads(W, y, f"y = ({entries})", reach=0.36),
            quotient_chart.marked(angle, R, f"R(y) = {R:.3f}"),
            caption,
        ]

    options = np.union1d(list(markers), np.arange(0, 360, 12)).tolist()
    return Explorer(draw_panels, angle=Player("angle θ (°)", options))


def springs() -> Explorer:
    """Animate a normal mode of the seven-node graph as a system of masses and springs.

    Returns
    -------
    Explorer
        Mode j is the eigenvector vⱼ, and its squared frequency is λⱼ.
    """
    W = examples.small_graph()
    values, V = eigenpairs(W, len(W))
    times = np.linspace(0, 16, 200)
    charts = {
        j: draw.curves(
            times, np.cos(np.sqrt(value) * times), f"ω² = λ = {value:.3f}", x="time τ", y="cos ωτ"
        )
        for j, value in enumerate(values[1:], start=2)
    }

    def draw_panels(time: float, j: int) -> ViewResult:
        mode = V[:, j - 1] / np.abs(V[:, j - 1]).max()
        displacement = np.cos(np.sqrt(values[j - 1]) * time)
        return [
            draw.beads(W, displacement * mode, f"Solution {j}", reach=1),
            charts[j].marked(time, displacement),
        ]

    return Explorer(draw_panels, time=Player("time τ", range(17)), j=Slider("solution j", charts))
