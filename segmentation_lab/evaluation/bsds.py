"""Read a local copy of the Berkeley data set, BSDS500, and score a function on it."""

import os
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np
from scipy.io import loadmat

from ..arrays import Array
from ..images.files import load_image
from ..validation import as_choice, as_count, validate_parameters, validate_type
from .scores import Summary, score, summarize

BSDS_URL = "https://www2.eecs.berkeley.edu/Research/Projects/CS/vision/grouping/resources.html"


@validate_parameters(split=partial(as_choice, choices=("train", "val", "test")))
def list_bsds_files(directory: str | Path, split: str) -> list[tuple[Path, Path]]:
    """List the path of each image of `split`, with the path of its annotations."""
    validate_type("folder", directory, str | os.PathLike, "a path")
    # `directory` may be any level of the unpacked archive.
    for subdirectory in (".", "data", "BSDS500/data", "BSR/BSDS500/data"):
        root = Path(directory).expanduser() / subdirectory
        pairs = [
            (path, root / "groundTruth" / split / f"{path.stem}.mat")
            for path in sorted(root.glob(f"images/{split}/[0-9]*.jpg"))
        ]
        if pairs and all(annotation_path.is_file() for _, annotation_path in pairs):
            return pairs
    raise ValueError(
        f"folder {directory} does not hold the {split} split of BSDS500: images/{split}/*.jpg, "
        f"each with its groundTruth/{split}/*.mat. Download it from {BSDS_URL}, unpack it, and "
        "pass its path"
    )


def read_ground_truths(path: Path) -> list[Array]:
    """Return one label map for each annotator in the MATLAB file at `path`."""
    try:
        return [cell["Segmentation"][0, 0] for cell in loadmat(path)["groundTruth"].ravel()]
    except Exception as error:  # SciPy raises many types for a damaged file.
        raise ValueError(f"{path} is damaged, or holds no annotations: {error!r}") from None


def read_bsds(folder: str | Path, split: str = "train") -> Iterator[tuple[Array, list[Array]]]:
    """Iterate over the images of one split of BSDS500.

    Parameters
    ----------
    folder : str or path
        Your own copy of the data set: any level of the unpacked archive.
    split : {"train", "val", "test"}

    Returns
    -------
    iterator of (image, ground_truths)
        An (H, W, 3) image in 0..1, and a list with each annotator's (H, W) labels.

    Raises
    ------
    ValueError
        If `folder` does not hold the split or, during iteration, if a file is damaged.
    """
    return (
        (load_image(image_path), read_ground_truths(annotation_path))
        for image_path, annotation_path in list_bsds_files(folder, split)
    )


@validate_parameters(first=as_count)
def score_bsds(
    segment: Callable[[Array], Any], folder: str | Path, split: str = "val", *, first: int = 200
) -> Summary:
    """Score a segmentation function on BSDS500, with a progress bar.

    Parameters
    ----------
    segment : callable
        Takes an (H, W, 3) image in 0..1. Returns its (H, W) labels, or a list with the labels of
        each level or setting to compare.
    folder : str or path
        Your own copy of the data set: any level of the unpacked archive.
    split : {"val", "train", "test"}
    first : int
        Use only the first this many images.

    Returns
    -------
    Summary
        If `segment` returns one label map, `.ods` is its score.

    Raises
    ------
    ValueError
        If `folder` does not hold the split, a file is damaged, or the label maps have the wrong
        shape or vary in number. A note on any error of `segment` names the image.
    """
    from tqdm import tqdm  # Importing it on first use keeps the package's import fast.

    validate_type("segment", segment, Callable, "a function of an image")
    scores, weights = [], []
    for image_path, annotation_path in tqdm(
        list_bsds_files(folder, split)[:first], split, unit="image"
    ):
        ground_truths = read_ground_truths(annotation_path)
        try:
            label_maps = np.array(segment(load_image(image_path)), ndmin=3)
            scores.append([score(labels, ground_truths) for labels in label_maps])
            if len(scores[-1]) != len(scores[0]):
                raise ValueError("segment must return the same number of maps for every image")
        except Exception as error:
            error.add_note(f"The image was {image_path}.")
            raise
        weights.append(len(ground_truths) * ground_truths[0].size)
    return summarize(scores, weights)
