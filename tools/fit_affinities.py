"""Fit `DEFAULT_MODEL` of segment/affinities.py on the BSDS500 training images, and print it.

The exponents come from a logistic regression on whether the ground truth separates two adjacent
superpixels. Per unit of boundary length, W is then the squared odds that it does not. The level
comes from a grid search for the highest sum of covering and Rand index.

With --learned, it fits `LEARNED_MODEL` and the readout instead, in about seven minutes and 3 GB.
"""

import argparse
from dataclasses import replace
from pathlib import Path

import numpy as np
from scipy.ndimage import gaussian_filter1d
from sklearn.linear_model import LogisticRegression
from tqdm import tqdm

import segmentation_lab as sl
from segmentation_lab.evaluation.bsds import list_bsds_files, read_ground_truths
from segmentation_lab.images.intensity import to_uint8
from segmentation_lab.segment.affinities import (
    DEFAULT_MODEL,
    AffinityModel,
    build_affinity_graph,
    compute_dissimilarities,
)
from segmentation_lab.segment.cut_tree import build_cut_tree
from segmentation_lab.segment.learned.cue import build_learned_cue, pool_grid, stack_block_features
from segmentation_lab.segment.splitting import SuperpixelSplitter
from segmentation_lab.solvers.threads import limit_blas_threads

from .readout_regression import Example, compute_separation_rate, fit_readout, sum_statistics

LEVELS = np.geomspace(10, 3000, 51)
LEARNED_LEVELS = 10 * LEVELS  # W has another scale with that cue.


def find_majority_segments(measures, ground_truths):
    """Return, for each ground truth and superpixel, the segment with the largest overlap."""
    segments = []
    for ground_truth in ground_truths:
        overlaps = np.zeros((len(measures.area), int(ground_truth.max()) + 1))
        np.add.at(overlaps, (measures.superpixels, ground_truth), 1)
        segments.append(overlaps.argmax(axis=1))
    return np.array(segments)


def round_to_two_digits(value):
    return float(f"{value:.2g}")


def fit_exponents(dataset, diffusion_model):
    """Return the exponents and the scale of the squared odds of a contour."""
    log_cues, rates, lengths = [], [], []
    for measures, ground_truths in dataset:
        dissimilarities = compute_dissimilarities(measures, diffusion_model)
        segments = find_majority_segments(measures, ground_truths)
        log_cues.append(np.log(np.column_stack(list(dissimilarities.values()))))
        rates.append(compute_separation_rate(segments, measures.pairs))
        lengths.append(measures.length)
    X, rate, length = map(np.concatenate, (log_cues, rates, lengths))
    # Each pair is both a positive and a negative sample, weighted by the annotations for each.
    y, weights = np.repeat([1, 0], len(X)), np.r_[length * rate, length * (1 - rate)]
    regression = LogisticRegression(C=1e6, tol=1e-7, max_iter=1000).fit(np.r_[X, X], y, weights)
    exponents = dict(zip(dissimilarities, (2 * regression.coef_[0]).round(2).tolist(), strict=True))
    return exponents, round_to_two_digits(np.exp(2 * regression.intercept_[0]))


def fit_level(dataset, model, diffusion_model, levels):
    total_scores = np.zeros(len(levels))
    for measures, ground_truths in tqdm(dataset, "levels"):
        splitter = SuperpixelSplitter(measures)
        dissimilarities = compute_dissimilarities(measures, diffusion_model)
        splitter.graph = build_affinity_graph(measures, dissimilarities, model)
        # Object splits have the current level as their cost, so they are left out.
        tree = build_cut_tree(measures.superpixels, splitter.find_spectral_split, 30)
        counts = 1 + tree.costs.searchsorted(levels, side="right")
        scores = {k: sum(sl.score(tree.labels(k), ground_truths)[:2]) for k in set(counts)}
        total_scores += [len(ground_truths) * scores[k] for k in counts]
    # Smoothing over the levels selects a broad optimum rather than a noise peak.
    return round_to_two_digits(levels[gaussian_filter1d(total_scores, 3).argmax()])


def fit_default_model(dataset):
    model = DEFAULT_MODEL._replace(exponents=dict.fromkeys(DEFAULT_MODEL.exponents, 1))
    for _ in range(4):  # The histogram cue itself depends on the exponents, through its diffusion.
        model = model._replace(exponents=fit_exponents(dataset, model)[0])
    return model._replace(level=fit_level(dataset, model, model, LEVELS))


def fit_learned_model(dataset):
    model = AffinityModel(*fit_exponents(dataset, DEFAULT_MODEL), level=np.nan)
    return model._replace(level=fit_level(dataset, model, DEFAULT_MODEL, LEARNED_LEVELS))


def iter_cross_validated_cues(dataset, examples, fold_statistics):
    """Yield each of two folds of `dataset` with the cue of a readout fitted on the other fold.

    On its own training images a readout overfits, and would get too high an exponent.
    """
    for fold in (0, 1):
        readout = fit_readout(*fold_statistics[1 - fold])
        for (measures, ground_truths), example in zip(
            dataset[fold::2], examples[fold::2], strict=True
        ):
            readouts = example.features @ readout[:-1] + readout[-1]
            cue = build_learned_cue(readouts, measures.area, measures.pairs)
            yield replace(measures, learned=cue), ground_truths


def build_example(image_path, measures, ground_truths):
    grid = stack_block_features(to_uint8(sl.load_image(image_path)))
    features = pool_grid(grid, measures.working_superpixels).astype(np.float32)
    return Example(measures, find_majority_segments(measures, ground_truths), features)


@limit_blas_threads()
def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("directory", type=Path, help="your copy of BSDS500")
    parser.add_argument("--learned", action="store_true")
    parser.add_argument("--output", type=Path, default=Path("results", "readout.npy"))
    options = parser.parse_args()
    paths = list_bsds_files(options.directory, "train")
    dataset = [
        (sl.measure(sl.load_image(image_path)), read_ground_truths(ground_truth_path))
        for image_path, ground_truth_path in tqdm(paths, "cues")
    ]
    if not options.learned:
        print(fit_default_model(dataset))
        return
    examples = [
        build_example(image_path, *item)
        for (image_path, _), item in zip(tqdm(paths, "features"), dataset, strict=True)
    ]
    fold_statistics = [sum_statistics(examples[fold::2]) for fold in (0, 1)]
    options.output.parent.mkdir(parents=True, exist_ok=True)
    np.save(options.output, fit_readout(*map(np.add, *fold_statistics, strict=True)))
    print(fit_learned_model(list(iter_cross_validated_cues(dataset, examples, fold_statistics))))
    print(f"The readout is in {options.output}")


if __name__ == "__main__":
    main()
