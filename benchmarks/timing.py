"""Timing, test images and table output for the benchmarks."""

import csv
import time

import numpy as np
from PIL import Image

import segmentation_lab as sl


def time_call(function, *arguments, repeats=1, **options):
    """Return the result of a call, and its median time in seconds."""
    seconds = []
    for _ in range(repeats):
        start = time.perf_counter()
        result = function(*arguments, **options)
        seconds.append(time.perf_counter() - start)
    return result, float(np.median(seconds))


def compute_geometric_mean(values):
    return np.exp(np.log(values).mean(axis=0))


def load_test_image(source, width, height):
    """Return an 8-bit image of this size. An upsampled one gets noise, to keep its colour count."""
    original = Image.fromarray(np.rint(255 * sl.load_image(source)).astype(np.uint8))
    image = np.asarray(original.resize((width, height), Image.Resampling.LANCZOS))
    if width > original.width:
        noise = np.random.default_rng(0).integers(-3, 4, image.shape, dtype=np.int16)
        image = (image + noise).clip(0, 255).astype(np.uint8)
    return image


def print_row(*cells, header=False):
    """Print one line of a Markdown table."""
    print("|", " | ".join(map(str, cells)), "|", flush=True)
    if header:
        print("|" + "---|" * len(cells))


def write_table(path, rows):
    with open(path, "w", newline="", encoding="utf-8") as file:
        writer = csv.DictWriter(file, list(rows[0]), lineterminator="\n")
        writer.writeheader()
        writer.writerows(rows)
