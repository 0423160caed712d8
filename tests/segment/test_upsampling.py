import numpy as np

from segmentation_lab.segment.upsampling import upsample_labels


def test_a_label_that_snapping_would_remove_is_kept():
    labels = np.zeros((5, 5), int)
    labels[2, 2] = 1
    upsampled = upsample_labels(labels, np.zeros((6, 6, 3), np.uint8))
    assert np.unique(upsampled).tolist() == [0, 1]
