"""From an image of any size to a grid of the network's features."""

from collections.abc import Collection
from functools import partial

from numpy.typing import ArrayLike

from ...arrays import Array
from ...images.intensity import as_rgb, to_float32, to_uint8
from ...images.resizing import resize_array
from ...solvers.threads import limit_blas_threads
from ...validation import as_count, validate_parameters
from ..filters import scale_shape
from .network import BLOCK_COUNT, PATCH_SIZE, network
from .weights import load_weights

MAX_PATCHES = 4000  # Attention is quadratic in their number.


@validate_parameters(patches=partial(as_count, maximum=MAX_PATCHES))
def learned_features(image: ArrayLike, *, patches: int = 800) -> Array:
    """Compute the features of the pretrained network DINOv2-small for each patch of an image.

    Parameters
    ----------
    image : array_like
    patches : int
        The image is resized to about this many patches of 14×14 pixels, at most 4,000. With the
        default, a 481×321 photograph keeps about its size.

    Returns
    -------
    (h, w, 384) ndarray of float32
        The last block's features. The grid covers the image, and has about its aspect ratio.

    Raises
    ------
    ValueError
        If the weights cannot be loaded. The message gives the cause and the file's URL.

    Notes
    -----
    The network (Oquab et al. 2023; Apache 2.0) runs in NumPy, and no image leaves the machine.

    The first call downloads its weights (88 MB) from Hugging Face at a pinned revision, without a
    token, verifies their SHA-256 and caches them. HF_HOME, HF_ENDPOINT and HF_HUB_OFFLINE apply.
    A download fails after 10 s without data, or HF_HUB_DOWNLOAD_TIMEOUT, and is not retried.

    To work offline, or to share one copy on a server, set the environment variable
    SEGMENTATION_LAB_WEIGHTS to a directory that contains that `model.safetensors`.
    """
    return extract_block_features(to_uint8(as_rgb(image)), patches, [BLOCK_COUNT])[0]


def extract_block_features(rgb: Array, patch_count: int, blocks: Collection[int]) -> list[Array]:
    """Return the feature grid of the uint8 image `rgb` after each of `blocks`, counted from 1."""
    grids = network(resize_to_patches(rgb, patch_count), load_weights())
    with limit_blas_threads():
        return [grid for number, grid in enumerate(grids, start=1) if number in blocks]


def resize_to_patches(rgb: Array, patch_count: int) -> Array:
    """Resize the uint8 image `rgb` to about `patch_count` complete patches, as floats in 0..1."""
    h, w = scale_shape(rgb.shape, patch_count)
    return to_float32(resize_array(rgb, (h * PATCH_SIZE, w * PATCH_SIZE), "BICUBIC"))
