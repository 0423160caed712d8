"""Compare our NumPy DINOv2 with transformers', patch by patch. Requires torch and transformers."""

import argparse
from pathlib import Path
from unittest import mock

import numpy as np
import torch
from scipy.special import ndtr
from transformers import Dinov2Model

import segmentation_lab as sl
from segmentation_lab.images.intensity import to_uint8
from segmentation_lab.images.resizing import resize_array
from segmentation_lab.segment.learned import network
from segmentation_lab.segment.learned.features import resize_to_patches
from segmentation_lab.segment.learned.weights import MODEL, REVISION, load_weights

from .timing import print_row, time_call

# Images and patch counts for which the position embeddings are reduced, unchanged and enlarged.
CASES = [(name, 800) for name in sl.PICTURES] + [("cat", 1), ("camera", 37**2), ("coffee", 2500)]
SAMPLE_CASES = {"cat": 12, "coffee": 800, "rocket": 1500}  # Those that `--sample` stores for tests.
SAMPLE_SIZE = 12  # The number of evenly spaced patches that it stores of each.


def interpolate_with_pillow(embeddings, h, w):
    return resize_array(embeddings, (h, w), "BICUBIC").reshape(h * w, -1)


VARIANTS = {
    "Ours": {"apply_gelu": network.apply_gelu},
    "With exact GELU": {"apply_gelu": lambda x: x * ndtr(x)},
    "With Pillow's resizing of positions": {"interpolate_positions": interpolate_with_pillow},
}


def run_reference_network(model, image):
    """Return the last block's features, a row for each patch, with the model card's scaling."""
    scaled = (image - [0.485, 0.456, 0.406]) / [0.229, 0.224, 0.225]
    with torch.no_grad():
        output = model(torch.tensor(scaled.transpose(2, 0, 1)[None], dtype=torch.float32))
    return output.last_hidden_state[0, 1:].numpy()


def run_numpy_network(image):
    *_, last = network.network(image, load_weights())
    return last.reshape(-1, last.shape[2])


def compute_minimum_cosine(a, b):
    a, b = a.astype(float), b.astype(float)
    return ((a * b).sum(axis=1) / np.linalg.norm(a, axis=1) / np.linalg.norm(b, axis=1)).min()


def load_input(name, patch_count, height=None):
    return resize_to_patches(to_uint8(sl.load_image(name))[:height], patch_count)


def compare_networks(model):
    images = [(name, load_input(name, patch_count)) for name, patch_count in CASES]
    images.append(("a strip of coffee", load_input("coffee", 800, height=9)))
    print_row("Image", "Patches", *VARIANTS, "Our seconds", "torch's", header=True)
    for name, image in images:
        expected, reference_seconds = time_call(run_reference_network, model, image)
        cosines = []
        for replacements in VARIANTS.values():
            with mock.patch.multiple(network, **replacements):
                cosines.append(f"{compute_minimum_cosine(run_numpy_network(image), expected):.6f}")
        grid = "×".join(str(side // network.PATCH_SIZE) for side in image.shape[:2])
        _, seconds = time_call(run_numpy_network, image)
        print_row(name, grid, *cosines, f"{seconds:.2f}", f"{reference_seconds:.2f}")


def store_sample(model, path):
    samples = {}
    for name, patch_count in SAMPLE_CASES.items():
        features = run_reference_network(model, load_input(name, patch_count))
        indices = np.linspace(0, len(features) - 1, SAMPLE_SIZE).astype(int)
        samples[f"{name} {patch_count}"] = features[indices].astype(np.float16)
    np.savez(path, **samples)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--sample", type=Path, help="only write the tests' sample to this file")
    options = parser.parse_args()
    model = Dinov2Model.from_pretrained(MODEL, revision=REVISION).eval()
    if options.sample:
        store_sample(model, options.sample)
    else:
        compare_networks(model)
