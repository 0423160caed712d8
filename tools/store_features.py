"""Write data/features.npz: the network's outputs that the lesson on learned features uses."""

from unittest import mock

import numpy as np

import segmentation_lab as sl
from segmentation_lab.classroom import pretrained
from segmentation_lab.images.intensity import to_uint8
from segmentation_lab.segment.learned import network
from segmentation_lab.segment.learned.cue import compute_readout_grid

HEAD_INDEX = 36  # Among all 72. This head, in block 7, clearly attends within one object.


def compute_arrays():
    arrays = {}
    for name in pretrained.IMAGE_NAMES:
        image = pretrained.picture(name)
        with mock.patch.object(network, "attention", wraps=network.attention) as attention:
            quantized = np.rint(sl.learned_features(image) / pretrained.QUANTIZATION_STEP)
        assert np.abs(quantized).max() < 128
        arrays[f"{name} features"] = quantized.astype(np.int8)
        arrays[f"{name} cue"] = compute_readout_grid(to_uint8(image)).astype(np.float16)
        if name == "astronaut":
            Q, K, _ = attention.call_args_list[HEAD_INDEX].args
            # Row 0 is the class token, not a patch.
            arrays[f"{name} queries"], arrays[f"{name} keys"] = np.float16([Q[1:], K[1:]])
    return arrays


if __name__ == "__main__":
    np.savez_compressed(pretrained.FEATURES_PATH, **compute_arrays())
