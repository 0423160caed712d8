"""Score and time every method on BSDS500, and write the table that the lessons read."""

import argparse
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import NamedTuple

import numpy as np
from tqdm import tqdm

import segmentation_lab as sl
from segmentation_lab.evaluation.bsds import list_bsds_files, read_ground_truths
from segmentation_lab.images.intensity import to_uint8
from segmentation_lab.segment.cues import WORKING_PIXELS
from segmentation_lab.segment.cut_tree import build_pixel_tree
from segmentation_lab.segment.splitting import get_default_level
from segmentation_lab.segment.upsampling import upsample_labels

from .baselines import segment_with_felzenszwalb, segment_with_skimage_ncut
from .timing import print_row, time_call, write_table

SEGMENT_COUNTS = (2, 3, 4, 6, 8, 12, 16, 24)
LEVEL_FACTORS = 2 ** (np.arange(-16, 13) / 4)  # Multiples of the default level.


class Method(NamedTuple):
    """Two functions of an image: the default call, which is timed, and the ODS and OIS search."""

    segment: Callable
    iter_segmentations: Callable


def segment_into_grid(image, side):
    rows, columns = (np.arange(n) * side // n for n in image.shape[:2])
    return rows[:, None] * side + columns


def make_method(segment, settings, default):
    """Return the method that calls `segment(image, setting)` for each of `settings`."""
    return Method(
        lambda image: segment(image, default),
        lambda image: (segment(image, setting) for setting in settings),
    )


def iter_pixel_ncuts(image):
    tree = build_pixel_tree(sl.shrink(image, 160), 1)
    return (upsample_labels(tree.labels(k), image) for k in SEGMENT_COUNTS)


def make_ncut_method(*cues):
    levels = LEVEL_FACTORS * get_default_level(WORKING_PIXELS, "learned" in cues)

    def iter_segmentations(image):
        tree = sl.ncut_tree(image, cues=cues)
        return (tree.labels(tree.count(level)) for level in levels)

    return Method(partial(sl.segment_ncut, cues=cues), iter_segmentations)


METHODS = {
    "One segment": make_method(segment_into_grid, [1], 1),
    "Plain grid": make_method(segment_into_grid, range(2, 7), 3),
    "K-Means": make_method(sl.segment_kmeans, SEGMENT_COUNTS, 4),
    "K-Means with position": make_method(
        partial(sl.segment_kmeans, spatial_weight=0.7), SEGMENT_COUNTS, 6
    ),
    "Pixel N-Cut": Method(partial(sl.segment_ncut, k=6, graph="pixels"), iter_pixel_ncuts),
    "Default N-Cut": make_ncut_method(*sl.CUES),
    "With learned features": make_ncut_method(*sl.CUES, "learned"),
    "Without color": make_ncut_method("texture", "boundary"),
    "Without texture": make_ncut_method("color", "boundary"),
    "Without boundary": make_ncut_method("color", "texture"),
    "scikit-image cut_normalized": make_method(
        segment_with_skimage_ncut, (1e-4, 1e-3, 1e-2, 1e-1), 1e-3
    ),
    "scikit-image felzenszwalb": make_method(
        segment_with_felzenszwalb, (100, 200, 300, 500, 700, 1000, 1500), 500
    ),
}


def evaluate_methods(paths, methods):
    """Yield a table row for each of `methods`, on the (image, ground truth) `paths`."""
    default_scores, search_scores, seconds = ({name: [] for name in methods} for _ in range(3))
    weights = []
    for image_path, ground_truth_path in tqdm(paths, unit="image"):
        image = to_uint8(sl.load_image(image_path))
        ground_truths = read_ground_truths(ground_truth_path)
        weights.append(len(ground_truths) * ground_truths[0].size)
        for name, method in methods.items():
            labels, duration = time_call(method.segment, image)
            seconds[name].append(duration)
            default_scores[name].append([sl.score(labels, ground_truths)])
            search_scores[name].append(
                [sl.score(labels, ground_truths) for labels in method.iter_segmentations(image)]
            )
    for name in methods:
        search = sl.summarize(search_scores[name], weights)
        covering, rand_index, vi = sl.summarize(default_scores[name], weights).ods
        tqdm.write(f"{name}, default call: Rand index {rand_index:.3f}, VI {vi:.3f}")
        row = dict(zip(("covering", "rand_index", "vi"), search.ods, strict=True))
        row |= {f"{key}_ois": value for key, value in zip(row, search.ois, strict=True)}
        row |= {"covering_plain": covering, "seconds": np.mean(seconds[name])}
        yield {"method": name} | {key: f"{value:.3f}" for key, value in row.items()}


def print_table(rows):
    print_row(*rows[0], header=True)
    for row in rows:
        print_row(*row.values())


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("directory", type=Path, help="your copy of BSDS500")
    parser.add_argument("--split", default="val", choices=["train", "val", "test"])
    parser.add_argument("--output", type=Path, help="by default, results/bsds500-SPLIT.csv")
    parser.add_argument("--only", nargs="+", default=METHODS, choices=METHODS, metavar="METHOD")
    options = parser.parse_args()
    paths = list_bsds_files(options.directory, options.split)
    output = options.output or Path("results", f"bsds500-{options.split}.csv")
    output.parent.mkdir(parents=True, exist_ok=True)
    rows = list(evaluate_methods(paths, {name: METHODS[name] for name in options.only}))
    write_table(output, rows)
    print_table(rows)


if __name__ == "__main__":
    main()
