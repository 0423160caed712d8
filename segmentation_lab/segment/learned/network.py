"""DINOv2-small (Oquab et al. 2023), a vision transformer, in NumPy.

X has one row of 384 features for each patch of the image. `parameters` holds the pretrained
weights, by layer.
"""

from collections.abc import Iterator
from typing import Any

import numpy as np

from ...arrays import Array

type Parameters = dict[str, Any]

PATCH_SIZE = 14
HEAD_COUNT = 6
BLOCK_COUNT = 12
# The mean and standard deviation of each channel in ImageNet, by which the inputs are standardised.
IMAGE_MEAN, IMAGE_STD = np.array([[0.485, 0.456, 0.406], [0.229, 0.224, 0.225]], np.float32)
LAYER_NORM_EPSILON = 1e-6


def attention(Q: Array, K: Array, V: Array) -> Array:
    """One step of a random walk on the patches: each takes a weighted mean of the rows of V."""
    d = Q.shape[1]
    scores = (Q / d**0.5) @ K.T
    scores -= scores.max(axis=1, keepdims=True)  # Cancels in D⁻¹W, and keeps exp from overflowing.
    W = np.exp(scores)
    degrees = W.sum(axis=1, keepdims=True)
    return W @ V / degrees  # D⁻¹WV


def block(X: Array, parameters: Parameters) -> Array:
    """Multi-head attention between the patches, and then a two-layer perceptron on each patch."""
    Y = apply_layer_norm(X, parameters["norm1"])
    Q, K, V = (
        np.hsplit(apply_linear(Y, parameters[name]), HEAD_COUNT)
        for name in ("query", "key", "value")
    )
    heads = np.hstack([attention(q, k, v) for q, k, v in zip(Q, K, V, strict=True)])
    X = X + parameters["scale1"] * apply_linear(heads, parameters["dense"])

    Y = apply_layer_norm(X, parameters["norm2"])
    hidden = apply_gelu(apply_linear(Y, parameters["fc1"]))
    return X + parameters["scale2"] * apply_linear(hidden, parameters["fc2"])


def network(image: Array, parameters: Parameters) -> Iterator[Array]:
    """Yield the (h, w, 384) features after each block, for an image of h × w patches."""
    h, w = image.shape[0] // PATCH_SIZE, image.shape[1] // PATCH_SIZE
    X = apply_linear(extract_patches((image - IMAGE_MEAN) / IMAGE_STD), parameters["projection"])
    X = X + interpolate_positions(parameters["positions"], h, w)
    X = np.vstack([parameters["class_token"], X])  # One more row, which represents the image.
    for block_parameters in parameters["blocks"]:
        X = block(X, block_parameters)
        yield apply_layer_norm(X[1:], parameters["norm"]).reshape(h, w, -1)


def extract_patches(image: Array) -> Array:
    """Return one row for each patch: its red values, then its green and its blue ones."""
    patches = image.reshape(len(image) // PATCH_SIZE, PATCH_SIZE, -1, PATCH_SIZE, 3)
    return patches.transpose(0, 2, 4, 1, 3).reshape(-1, 3 * PATCH_SIZE**2)


def apply_linear(X: Array, layer: Parameters) -> Array:
    return X @ layer["weight"].reshape(-1, X.shape[1]).T + layer["bias"]


def apply_layer_norm(X: Array, layer: Parameters) -> Array:
    """Give each row mean 0 and variance 1, and then each column a learned scale and offset."""
    X = X - X.mean(axis=1, keepdims=True)
    variance = (X * X).mean(axis=1, keepdims=True)
    return X / np.sqrt(variance + LAYER_NORM_EPSILON) * layer["weight"] + layer["bias"]


def apply_gelu(x: Array) -> Array:
    """Return x·Φ(x), a smooth max(x, 0), where Φ is the standard normal distribution function.

    This is Hendrycks and Gimpel's approximation: within 0.0005, and much faster than `erf`.
    """
    return x / 2 * (1 + np.tanh(x * (0.7978846 + 0.0356774 * x * x)))


def interpolate_positions(embeddings: Array, h: int, w: int) -> Array:
    """Resize the (side, side, 384) position embeddings to h × w patches, one row for each."""
    rows, columns = (build_bicubic_interpolation(len(embeddings), size) for size in (h, w))
    return (rows @ embeddings.transpose(2, 0, 1) @ columns.T).reshape(-1, h * w).T


def build_bicubic_interpolation(old_size: int, new_size: int) -> Array:
    """Return the (new_size, old_size) matrix that resamples a vector as PyTorch does.

    Pillow antialiases when it downsamples, and the network was trained without that.
    """
    centers = (np.arange(new_size) + 0.5) * old_size / new_size - 0.5
    neighbors = np.floor(centers)[:, None] + [-1, 0, 1, 2]
    t = np.abs(neighbors - centers[:, None])
    # Keys's cubic kernel, with a = −3/4.
    weights = np.where(t <= 1, (1.25 * t - 2.25) * t**2 + 1, -0.75 * (t - 1) * (t - 2) ** 2)
    one_hot = np.eye(old_size)[neighbors.clip(0, old_size - 1).astype(int)]
    return np.einsum("nk,nko->no", weights, one_hot).astype(np.float32)
