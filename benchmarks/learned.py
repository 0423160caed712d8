"""The learned cue's time and memory, and ncut-pytorch on the same features.

With a copy of BSDS500 it scores ncut-pytorch, which requires torch. Without, it measures our cost.
"""

import argparse
import resource
from functools import partial
from pathlib import Path

import numpy as np

import segmentation_lab as sl
from segmentation_lab.evaluation.bsds import list_bsds_files
from segmentation_lab.images.resizing import resize_array
from segmentation_lab.segment.learned.cue import CUE_PATCHES, compute_readout_grid

from .bsds import METHODS, SEGMENT_COUNTS, Method, evaluate_methods, print_table
from .timing import load_test_image, print_row, time_call

ALL_CUES = [*sl.CUES, "learned"]
FEATURE_EXTRACTORS = {
    "the last block": partial(sl.learned_features, patches=CUE_PATCHES),
    "our readout": lambda image: compute_readout_grid(image)[..., :-1],
}


def run_ncut_pytorch(grid, k, shape):
    """Return its k-way cut of the patches. Its scores are upsampled, to avoid blocky edges."""
    import torch
    from ncut_pytorch import Ncut, kway_ncut

    torch.manual_seed(0)
    vectors = Ncut(n_eig=k).fit_transform(torch.tensor(grid.reshape(-1, grid.shape[2])))
    scores = kway_ncut(vectors).numpy().reshape(*grid.shape[:2], k)
    return resize_array(scores, shape, "BILINEAR").argmax(axis=2)


def make_baseline_method(extract_features):
    """Return ncut-pytorch as a `Method`. Its default call has k = 4, and includes the network."""
    grids = []

    def segment_image(image):
        grids.append(extract_features(image))
        return run_ncut_pytorch(grids[-1], 4, image.shape[:2])

    def iter_segmentations(image):
        grid = grids.pop()  # That of the default call, which directly precedes this one.
        return (run_ncut_pytorch(grid, k, image.shape[:2]) for k in SEGMENT_COUNTS)

    return Method(segment_image, iter_segmentations)


def score_baselines(directory, stride):
    methods = {
        f"ncut-pytorch on {name}": make_baseline_method(extract_features)
        for name, extract_features in FEATURE_EXTRACTORS.items()
    }
    methods["Ours"] = METHODS["With learned features"]
    print_table(list(evaluate_methods(list_bsds_files(directory, "val")[::stride], methods)))


def measure_cost():
    print_row("Image", "First call, s", "Later calls, s", "Default cues, s", "Peak MB", header=True)
    for width, height in [(481, 321), (4000, 3000)]:
        image = load_test_image("coffee", width, height)
        seconds = [time_call(sl.segment_ncut, image, cues=ALL_CUES, repeats=n)[1] for n in (1, 5)]
        seconds.append(time_call(sl.segment_ncut, image, repeats=5)[1])
        peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1000  # On Linux.
        print_row(f"{width}×{height}", *np.round(seconds, 2), round(peak))


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("directory", type=Path, nargs="?", help="your copy of BSDS500")
    parser.add_argument("--every", type=int, default=1, help="score only every nth image")
    options = parser.parse_args()
    if options.directory:
        score_baselines(options.directory, options.every)
    else:
        measure_cost()
