"""Synthetic scenes whose ground truth is known exactly."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike
from scipy import ndimage

from ..arrays import Array, renumber_labels
from ..validation import as_choice, as_count, as_seed, validate_parameters


class Scene(NamedTuple):
    """A synthetic image and its ground truth.

    Attributes
    ----------
    image : (H, W, 3) ndarray of float32
        8-bit levels divided by 255.
    truth : (H, W) ndarray of int
        The labels that the image was painted from.
    """

    image: Array
    truth: Array


class Canvas:
    """An image and its labels, painted together. `y` runs down from 0 to 1, and `x` to 1.5."""

    def __init__(self, height: int, seed: int) -> None:
        self.rng = np.random.default_rng(seed)
        self.y, self.x = np.indices((height, height * 3 // 2)) / height
        self.image = np.zeros((*self.x.shape, 3))
        self.labels = np.zeros(self.x.shape, int)

    def fill_segment(self, mask: Array | bool, color: ArrayLike, gain: Array | float = 1) -> None:
        """Give the pixels of `mask` a new label, and `color` times their `gain`."""
        np.copyto(self.image, np.expand_dims(gain, -1) * color, where=np.expand_dims(mask, -1))
        self.labels[mask] = self.labels.max() + 1

    def fill_sphere(
        self, x: float, y: float, radius: float, color: ArrayLike, shading: float
    ) -> None:
        """Add a sphere lit from the upper left, and darkened by up to the fraction `shading`."""
        r = self.compute_distance(x, y, radius)
        cosine = 0.6 * (x - self.x + y - self.y) / radius + 0.53 * np.sqrt((1 - r**2).clip(min=0))
        self.fill_segment(r < 1, color, 1 - shading * (1 - cosine) / 1.85)

    def generate_noise(self, sigma_y: float, sigma_x: float | None = None) -> Array:
        """Return Gaussian-filtered noise with mean 0 and standard deviation 1."""
        sigma = len(self.y) * np.array([sigma_y, sigma_x or sigma_y])
        noise = ndimage.gaussian_filter(self.rng.normal(size=self.x.shape), sigma)
        return (noise - noise.mean()) / noise.std()

    def generate_terrain_mask(self, mean_y: float, amplitude: float) -> Array:
        """Return the mask of the pixels below a sum of sine waves with random phases."""
        waves = (np.sin(3 * f * self.x + 7 * self.rng.random()) / f for f in (1, 2.3, 5.1, 11))
        return self.y > mean_y + amplitude * sum(waves)

    def compute_distance(self, x: float, y: float, radius: float, y_scale: float = 1) -> Array:
        """Return each pixel's distance from an ellipse's centre, which is 1 on its boundary."""
        return np.hypot(self.x - x, (self.y - y) / y_scale) / radius


def paint_step(canvas: Canvas) -> None:
    """Paint a hill at dusk: one step edge."""
    canvas.fill_segment(True, [0.68, 0.6, 0.56])
    canvas.fill_segment(
        canvas.generate_terrain_mask(canvas.rng.uniform(0.45, 0.65), 0.08), [0.3, 0.32, 0.4]
    )


def paint_junction(canvas: Canvas) -> None:
    """Paint sky, sea and a headland that meet at one point."""
    canvas.fill_segment(True, [0.74, 0.8, 0.86])
    canvas.fill_segment(
        canvas.y > canvas.rng.uniform(0.45, 0.6),
        [0.3, 0.52, 0.66],
        1 + 0.05 * canvas.generate_noise(0.005, 0.05),
    )
    coast_x = canvas.rng.uniform(0.2, 0.4) + 0.6 * canvas.y + 0.02 * canvas.generate_noise(0.04)
    canvas.fill_segment(
        (canvas.x < coast_x) & canvas.generate_terrain_mask(0.2, 0.03),
        [0.3, 0.27, 0.22],
        1 + 0.1 * canvas.generate_noise(0.02),
    )


def paint_shading(canvas: Canvas) -> None:
    """Paint a ball on a table, lit from one side."""
    x = canvas.rng.uniform(0.55, 0.95)
    illumination = 1.05 - 0.42 * canvas.x
    shadow = 1 - 0.45 * np.exp(-(canvas.compute_distance(x + 0.15, 0.84, 0.33, y_scale=0.25) ** 2))
    canvas.fill_segment(True, [0.9, 0.85, 0.74], illumination)
    canvas.fill_segment(
        canvas.y > 0.62,
        [0.66, 0.45, 0.27],
        illumination * shadow * (1 + 0.04 * canvas.generate_noise(0.004, 0.1)),
    )
    canvas.fill_sphere(x, 0.54, 0.31, [0.95, 0.42, 0.3], shading=0.85)


def paint_twins(canvas: Canvas) -> None:
    """Paint three oranges on a cloth: three objects of one colour."""
    canvas.fill_segment(
        True,
        [0.24, 0.36, 0.5],
        1 + 0.05 * canvas.generate_noise(0.12, 0.03) + 0.03 * canvas.generate_noise(0.004),
    )
    for x in (0.28, 0.75, 1.22):
        canvas.fill_sphere(
            x,
            y=canvas.rng.uniform(0.27, 0.73),
            radius=canvas.rng.uniform(0.17, 0.21),
            color=[1, 0.6, 0.12],
            shading=0.4,
        )


def paint_mosaic(canvas: Canvas) -> None:
    """Paint four fields from the air, with the same mean colour and different textures."""
    centers = canvas.rng.normal([[0.35, 0.25], [1.1, 0.25], [0.4, 0.75], [1.15, 0.75]], 0.08)
    nearest_center = np.argmin([canvas.compute_distance(x, y, 1) for x, y in centers], axis=0)
    textures = [
        np.sin(170 * canvas.x + 40 * canvas.y),
        np.sin(150 * canvas.y - 30 * canvas.x),
        0.6 * canvas.generate_noise(0.006),
        0.08 * canvas.generate_noise(0.03),
    ]
    for index, texture in enumerate(canvas.rng.permutation(textures)):
        canvas.fill_segment(nearest_center == index, [0.52, 0.56, 0.28], 1 + 0.4 * texture)


def paint_branches(canvas: Canvas) -> None:
    """Paint a bare tree: one long, thin object."""
    haze = (0.6 * canvas.y + 0.03 * canvas.generate_noise(0.04, 0.15))[..., None]
    canvas.fill_segment(True, (1 - haze) * [0.45, 0.66, 0.9] + haze * [0.9, 0.92, 0.93])
    canvas.fill_segment(
        canvas.generate_terrain_mask(0.8, 0.03),
        [0.45, 0.6, 0.3],
        1 + 0.06 * canvas.generate_noise(0.006),
    )
    canvas.fill_segment(
        generate_branch_mask(canvas, canvas.rng.uniform(0.6, 0.9), 0.92, angle=0, length=0.3),
        [0.22, 0.16, 0.13],
    )


def generate_branch_mask(canvas: Canvas, x: float, y: float, angle: float, length: float) -> Array:
    """Return the mask of a branch that starts at (`x`, `y`) and forks recursively."""
    dx, dy = np.sin(angle), -np.cos(angle)
    projection = ((canvas.x - x) * dx + (canvas.y - y) * dy).clip(0, length)
    mask = (
        np.hypot(canvas.x - x - projection * dx, canvas.y - y - projection * dy)
        < 0.003 + 0.07 * length
    )
    if length > 0.1:
        for mean_angle in (angle - 0.5, angle + 0.5):
            mask |= generate_branch_mask(
                canvas,
                x + length * dx,
                y + length * dy,
                canvas.rng.normal(mean_angle, 0.15),
                0.72 * length,
            )
    return mask


def paint_meadow(canvas: Canvas) -> None:
    """Paint grass, poppies and daisies. Each class is one disconnected segment."""
    canvas.fill_segment(
        True,
        [0.25, 0.47, 0.2],
        1 + 0.12 * canvas.generate_noise(0.02, 0.004) + 0.05 * canvas.generate_noise(0.08),
    )
    for color in ([0.88, 0.16, 0.12], [0.96, 0.94, 0.8]):
        mask = np.zeros(canvas.x.shape, bool)
        for x, y in canvas.rng.random((30, 2)) * [1.5, 1]:
            petal_radius = 1 + 0.2 * np.cos(5 * np.arctan2(canvas.y - y, canvas.x - x) + 99 * x)
            mask |= canvas.compute_distance(x, y, 0.022 + 0.03 * y) < petal_radius
        canvas.fill_segment(mask, color, 1 + 0.04 * canvas.generate_noise(0.008))


def paint_stain(canvas: Canvas) -> None:
    """Paint a stained section: gaps, tissue and nuclei. Each is one disconnected segment."""
    tissue_mask = canvas.generate_noise(0.05) > -0.5
    canvas.fill_segment(True, [0.96, 0.93, 0.95])
    canvas.fill_segment(
        tissue_mask, [0.88, 0.56, 0.7], 1 + 0.04 * canvas.generate_noise(0.006, 0.015)
    )
    canvas.fill_segment(
        tissue_mask & (canvas.generate_noise(0.016) > 1.1),
        [0.35, 0.2, 0.52],
        1 + 0.1 * canvas.generate_noise(0.005),
    )


#: For each name that `make_scene` accepts, the function that paints it and the σ of its noise.
SCENES: dict[str, tuple[Callable[[Canvas], None], float]] = {
    "step": (paint_step, 0.2),
    "junction": (paint_junction, 0.1),
    "shading": (paint_shading, 0.015),
    "twins": (paint_twins, 0.015),
    "mosaic": (paint_mosaic, 0.015),
    "branches": (paint_branches, 0.015),
    "meadow": (paint_meadow, 0.015),
    "stain": (paint_stain, 0.02),
}


@validate_parameters(
    name=partial(as_choice, choices=SCENES),
    seed=as_seed,
    height=partial(as_count, minimum=32, maximum=1000),
)
def make_scene(name: str, seed: int = 0, *, height: int = 200) -> Scene:
    """Generate a synthetic image with its ground truth.

    Parameters
    ----------
    name : str
        A key of `SCENES`: "step" and "junction" (strong noise), "shading", "twins" (objects of one
        colour), "mosaic" (textures), "branches" (a thin object), or "meadow" and "stain"
        (disconnected segments).
    seed : int
        Each seed gives another layout and noise.
    height : int
        From 32 to 1,000 pixels. The width is 1.5 times the height.

    Returns
    -------
    Scene
    """
    paint_scene, noise_sigma = SCENES[name]
    canvas = Canvas(height, seed)
    paint_scene(canvas)
    image = ndimage.gaussian_filter(canvas.image, (0.5, 0.5, 0))
    image += canvas.rng.normal(0, noise_sigma, (*canvas.x.shape, 1))
    levels = np.rint(255 * image.clip(0, 1)).astype(np.float32)
    return Scene(levels / 255, renumber_labels(canvas.labels))
