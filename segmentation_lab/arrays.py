"""Utilities for arrays and labels."""

from collections.abc import Callable
from functools import reduce
from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

type Array = NDArray[Any]

BLOCK_SIZE = 1 << 15  # A block of this many rows, and its temporaries, fit in the CPU cache.


def apply_in_blocks(
    function: Callable[[Array], Array], rows: Array, size: int = BLOCK_SIZE
) -> Array:
    """Return `function(rows)`, computed on blocks of `size` rows."""
    first_block = function(rows[:size])
    if len(rows) <= size:
        return first_block
    result = np.empty((len(rows), *first_block.shape[1:]), first_block.dtype)
    result[:size] = first_block
    for start in range(size, len(rows), size):
        result[start : start + size] = function(rows[start : start + size])
    return result


def lookup_values(table: Array, index: Array) -> Array:
    """Return `table[index]`, without converting all of `index` to 64 bits at once."""
    values = apply_in_blocks(lambda block: table.take(block, axis=0), index.ravel())
    return values.reshape(index.shape + table.shape[1:])


def build_membership_matrix(
    groups: Array, count: int = 0, weights: Array | None = None
) -> sparse.csr_array:
    """Return the (n, count) matrix whose row i has `weights[i]`, or 1, in column `groups[i]`."""
    n, count = len(groups), count or int(groups.max()) + 1
    # SciPy does not check these indices, and would write out of bounds.
    if groups.min() < 0 or groups.max() >= count:
        raise ValueError(f"groups must lie in 0..{count - 1}; got {groups.min()}..{groups.max()}")
    entries = np.ones(n) if weights is None else np.asarray(weights, float)
    row_starts = np.arange(n + 1, dtype=np.int32)
    return sparse.csr_array((entries, groups.astype(np.int32), row_starts), shape=(n, count))


def sum_by_group(rows: Array, groups: Array, count: int, weights: Array | None = None) -> Array:
    """Return the weighted sum of each group's rows."""
    if rows.flags.c_contiguous and rows.size > BLOCK_SIZE:  # One pass instead of one per column.
        return build_membership_matrix(groups, count, weights).T @ rows
    columns = rows.T if weights is None else rows.T * np.asarray(weights, float)
    return np.array([np.bincount(groups, column, count) for column in columns]).T


def average_by_group(rows: Array, groups: Array, count: int, weights: Array | None = None) -> Array:
    """Return the weighted mean of each group's rows. That of an empty group is 0."""
    sizes = np.bincount(groups, weights, minlength=count)
    return sum_by_group(rows, groups, count, weights) / np.where(sizes == 0, 1, sizes)[:, None]


def rank_values(keys: Array) -> Array:
    """Replace each key by its rank among the distinct keys: 7, 3, 7, 9 becomes 1, 0, 1, 2."""
    if keys.dtype.kind not in "iu" or keys.min() < 0 or keys.max() > 8 * keys.size:
        return np.unique_inverse(keys).inverse_indices
    is_present = np.zeros(int(keys.max()) + 1, bool)  # A lookup table avoids sorting.
    is_present[keys] = True
    return lookup_values(is_present.cumsum() - 1, keys)


def find_run_starts(*sequences: Array) -> Array:
    """Return 0, and each later index at which any of the sequences changes its value."""
    changes = reduce(np.logical_or, (values[1:] != values[:-1] for values in sequences))
    return np.flatnonzero(np.append(True, changes))


def list_labels_in_order(labels: Array) -> Array:
    """Return the distinct values of the non-negative `labels`, in order of first appearance."""
    flat = labels.ravel()
    first_index = np.full(int(flat.max()) + 1, flat.size)
    for start in range(0, flat.size, BLOCK_SIZE):
        indices = start + find_run_starts(flat[start : start + BLOCK_SIZE])
        np.minimum.at(first_index, flat[indices], indices)
        # Stop once every value has occurred, if testing that costs less than a block.
        if first_index.size < BLOCK_SIZE and first_index.max() < flat.size:
            break
    return flat[np.sort(first_index[first_index < flat.size])]


def renumber_labels(labels: Array) -> Array:
    """Number non-negative labels in order of first appearance: 7, 3, 7, 9 becomes 0, 1, 0, 2."""
    order = list_labels_in_order(labels)
    new_labels = np.zeros(int(order.max()) + 1, np.int32)
    new_labels[order] = np.arange(len(order))
    return lookup_values(new_labels, labels)
