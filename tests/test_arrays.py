import numpy as np
import pytest

from segmentation_lab.arrays import (
    BLOCK_SIZE,
    apply_in_blocks,
    average_by_group,
    build_membership_matrix,
    rank_values,
    renumber_labels,
)


@pytest.mark.parametrize("label_count", [1, 7, 3 * BLOCK_SIZE])
@pytest.mark.parametrize("label_step", [1, 3])
def test_renumber_follows_the_order_of_first_appearance(label_count, label_step):
    labels = label_step * np.random.default_rng(0).integers(label_count, size=3 * BLOCK_SIZE)
    labels[-1] = label_step * label_count  # This label occurs only in the last block.
    numbers = {}
    expected = [numbers.setdefault(label, len(numbers)) for label in labels.tolist()]
    assert renumber_labels(labels.reshape(3, BLOCK_SIZE)).ravel().tolist() == expected


@pytest.mark.parametrize("row_count", [1, 4, 5, 12])
def test_apply_in_blocks_covers_every_row(row_count, rng):
    rows = rng.random((row_count, 2))
    assert (apply_in_blocks(np.negative, rows, 4) == -rows).all()


@pytest.mark.parametrize("row_count", [20, BLOCK_SIZE])
def test_average_by_group_is_the_weighted_mean_or_zero(row_count, rng):
    rows = rng.integers(256, size=(row_count, 3), dtype=np.uint8)
    weights = rng.integers(1, 256, row_count, dtype=np.uint8)
    groups = 2 * (np.arange(row_count) % 2)
    first, last = (np.average(rows[i::2] / 1, axis=0, weights=weights[i::2]) for i in (0, 1))
    np.testing.assert_allclose(average_by_group(rows, groups, 3, weights), [first, [0] * 3, last])


@pytest.mark.parametrize(
    "keys", [[7, 3, 7, 9], [7, -3, 7, 9], [7, 3, 7, 2**40], [0.7, 0.3, 0.7, 9]]
)
def test_rank_values(keys):
    assert rank_values(np.reshape(keys, (2, 2))).tolist() == [[1, 0], [1, 2]]


@pytest.mark.parametrize("groups", [[0, -1], [0, 2]])
def test_a_membership_matrix_rejects_groups_out_of_range(groups):
    with pytest.raises(ValueError, match=r"groups must lie in 0\.\.1"):
        build_membership_matrix(np.array(groups), 2)
