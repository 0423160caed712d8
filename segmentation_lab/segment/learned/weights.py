"""The network's pretrained weights: locating their file, verifying it and reading it."""

import os
from functools import lru_cache
from pathlib import Path

from ...arrays import Array
from .network import BLOCK_COUNT, Parameters

MODEL, FILE_NAME = "facebook/dinov2-small", "model.safetensors"  # Apache 2.0.
# The fitted constants hold only for these weights, so both the revision and the hash are pinned.
REVISION = "ed25f3a31f01632728cabb09d1542f84ab7b0056"
SHA256 = "ae1e99fcefd534ed978cdeb8326f08030c96e28b7a81ffcbc98a857c84d14be1"
DIRECTORY_VARIABLE = "SEGMENTATION_LAB_WEIGHTS"

LAYER_NAMES = {  # The name of each layer of a block in `network`, and in the file.
    "norm1": "norm1",
    "query": "attention.attention.query",
    "key": "attention.attention.key",
    "value": "attention.attention.value",
    "dense": "attention.output.dense",
    "norm2": "norm2",
    "fc1": "mlp.fc1",
    "fc2": "mlp.fc2",
}


def load_weights() -> Parameters:
    """Return the weights from the directory in `DIRECTORY_VARIABLE`, or else from the Hub."""
    return read_weights(os.environ.get(DIRECTORY_VARIABLE, ""))


@lru_cache(1)
def read_weights(directory: str) -> Parameters:
    from safetensors.numpy import load_file

    try:
        return group_by_layer(load_file(fetch_weights(directory)))
    except (OSError, ValueError) as error:  # Every exception of `requests` is an OSError.
        raise ValueError(
            f"cannot load the network's weights: {error}\nTo install them manually, save "
            f"https://huggingface.co/{MODEL}/resolve/{REVISION}/{FILE_NAME} (88 MB) in a "
            f"directory, and set the environment variable {DIRECTORY_VARIABLE} to it. "
            "To move the download cache, set HF_HOME before Python starts."
        ) from error


def fetch_weights(directory: str = "") -> Path:
    """Return the verified file in `directory`, or else in the Hub's cache, downloaded if needed."""
    import pooch
    from huggingface_hub import constants, hf_hub_url, is_offline_mode

    snapshot = Path(constants.HF_HUB_CACHE, f"models--{MODEL}".replace("/", "--"), "snapshots")
    path = Path(directory or snapshot / REVISION, FILE_NAME).expanduser()
    if path.is_file() and pooch.file_hash(path) == SHA256:
        return path
    if directory or is_offline_mode():
        variable = DIRECTORY_VARIABLE if directory else "HF_HUB_OFFLINE"
        raise ValueError(
            f"{path} is missing, damaged or another model's, and {variable} disables the download"
        )
    # hf_hub_download would retry a stalled connection for over six minutes.
    downloader = pooch.HTTPDownloader(progressbar=True, timeout=constants.HF_HUB_DOWNLOAD_TIMEOUT)
    url = hf_hub_url(MODEL, FILE_NAME, revision=REVISION)
    return Path(pooch.retrieve(url, SHA256, FILE_NAME, path.parent, downloader=downloader))


def group_by_layer(arrays: dict[str, Array]) -> Parameters:
    """Arrange the file's `arrays` by the layer names that `network` uses."""

    def get_layer(name: str) -> Parameters:
        return {"weight": arrays[f"{name}.weight"], "bias": arrays[f"{name}.bias"]}

    def get_block(prefix: str) -> Parameters:
        scales = {f"scale{i}": arrays[f"{prefix}.layer_scale{i}.lambda1"] for i in (1, 2)}
        return scales | {key: get_layer(f"{prefix}.{name}") for key, name in LAYER_NAMES.items()}

    positions = arrays["embeddings.position_embeddings"][0]  # The class token's, and a 37×37 grid.
    return {
        "projection": get_layer("embeddings.patch_embeddings.projection"),
        "class_token": arrays["embeddings.cls_token"][0] + positions[0],
        "positions": positions[1:].reshape(37, 37, -1),
        "blocks": [get_block(f"encoder.layer.{i}") for i in range(BLOCK_COUNT)],
        "norm": get_layer("layernorm"),
    }
