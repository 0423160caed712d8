"""Argument validation.

A converter `as_…(name, value, ...)` returns `value` in a standard form, or raises a ValueError
whose message contains `name`.
"""

import inspect
import math
from annotationlib import Format
from collections.abc import Callable, Collection
from functools import partial, wraps
from numbers import Integral, Real
from typing import Any

import numpy as np
from numpy.typing import ArrayLike
from scipy import sparse

from .arrays import Array

MAX_MAGNITUDE = 1e152  # A sum of squares of such numbers does not overflow.
MAX_LABEL = 10_000_000  # Each label up to the highest takes a row of the result.
MAX_FEATURE_VALUES = 50_000_000  # A feature graph makes three float64 copies of them.


def validate_parameters[T](
    **converters: Callable[[str, Any], Any],
) -> Callable[[Callable[..., T]], Callable[..., T]]:
    """Decorate a function so that it receives `converter(name, value)` for each named parameter.

    A parameter that has its default value is passed on unchanged.
    """

    def wrap_function(function: Callable[..., T]) -> Callable[..., T]:
        signature = inspect.signature(function, annotation_format=Format.STRING)

        @wraps(function)
        def call_function(*arguments: Any, **keywords: Any) -> T:
            try:
                bound = signature.bind(*arguments, **keywords)
            except TypeError as error:
                raise TypeError(f"{function.__qualname__}() {error}") from None
            for name, value in bound.arguments.items():
                if name in converters and value is not signature.parameters[name].default:
                    bound.arguments[name] = converters[name](name, value)
            return function(*bound.args, **bound.kwargs)

        return call_function

    return wrap_function


def validate_type(name: str, value: object, expected: Any, description: str) -> None:
    """Raise a TypeError unless `value` is an instance of `expected`."""
    if not isinstance(value, expected):
        raise TypeError(f"{name} must be {description}, not {type(value).__name__}")


def as_choice(name: str, value: object, choices: Collection[str]) -> str:
    """Return `value` if it is one of `choices`."""
    if not isinstance(value, str) or value not in choices:
        raise ValueError(f"{name} must be one of {', '.join(map(repr, choices))}; got {value!r}")
    return value


def as_count(name: str, value: Any, minimum: int = 1, maximum: float = math.inf) -> int:
    """Return `value` as a Python int, as arithmetic on a NumPy uint8 would overflow."""
    is_integer = isinstance(value, Integral) and not isinstance(value, bool)
    if not (is_integer and minimum <= int(value) <= maximum):
        bounds = f"at least {minimum}" if maximum == math.inf else f"from {minimum} to {maximum}"
        raise ValueError(f"{name} must be an integer, {bounds}; got {value!r}")
    return int(value)


def as_positive(
    name: str, value: object, *, or_zero: bool = False, above: float = 0, maximum: float = math.inf
) -> float:
    """Return `value` as a finite float in the interval (`above`, `maximum`], or 0 if `or_zero`."""
    number = float(value) if isinstance(value, Real) else math.nan
    if not (math.isfinite(number) and above < number <= maximum or or_zero and number == 0):
        lower_bound = "at least 0" if or_zero else f"greater than {above:g}"
        upper_bound = "finite" if maximum == math.inf else f"at most {maximum:g}"
        raise ValueError(f"{name} must be a number, {lower_bound} and {upper_bound}; got {value!r}")
    return number


as_seed = partial(as_count, minimum=0)
as_nonnegative = partial(as_positive, or_zero=True)
# A σ, whose square must neither overflow nor underflow.
as_scale = partial(as_positive, above=1 / MAX_MAGNITUDE, maximum=MAX_MAGNITUDE)


def as_numbers(name: str, values: ArrayLike, max_magnitude: float = math.inf) -> Array:
    """Return `values` as a non-empty array of finite real numbers, in its own dtype."""
    if np.ma.is_masked(values):
        raise ValueError(f"{name} has masked values; replace them with .filled(value)")
    try:
        array = np.asarray(values)
    except ValueError:
        raise ValueError(
            f"{name} must be one array, not a {type(values).__name__} of mixed shapes"
        ) from None
    if array.dtype.kind not in "buif" or array.size == 0:
        raise ValueError(
            f"{name} must be a non-empty array of real numbers; "
            f"got dtype {array.dtype} and shape {array.shape}"
        )
    magnitude = max(-float(array.min()), float(array.max())) if array.dtype.kind == "f" else 0
    if not math.isfinite(magnitude):
        raise ValueError(f"{name} contains NaN or infinite values; np.nan_to_num replaces them")
    if magnitude > max_magnitude:
        raise ValueError(f"{name} has values of magnitude {magnitude:g}, over {max_magnitude}")
    return array


def as_array(name: str, values: ArrayLike, shape: tuple[int | str, ...]) -> Array:
    """Return `values` as numbers of this `shape`, in which a letter matches any length."""
    array = as_numbers(name, values, MAX_MAGNITUDE)
    lengths = zip(shape, array.shape, strict=False)
    is_match = all(isinstance(expected, str) or expected == actual for expected, actual in lengths)
    if array.ndim != len(shape) or not is_match:
        raise ValueError(f"{name} must have shape {shape}, not {array.shape}".replace("'", ""))
    return array


def as_rows(name: str, values: ArrayLike, column_count: int | str = "d") -> Array:
    """Return `values` as a 2-D array of coordinates, in its own dtype."""
    return as_array(name, values, ("n", column_count))


def as_points(name: str, values: ArrayLike) -> Array:
    """Return `values` as (n, d) floats. A 1-D array is n points on a line."""
    array = as_numbers(name, values, MAX_MAGNITUDE)
    if array.ndim not in (1, 2):
        raise ValueError(
            f"{name} must have shape (n, d), not {array.shape}; "
            "pixel_features(image) converts an image to points"
        )
    return array.reshape(len(array), -1).astype(float, copy=False)


def as_feature_grid(name: str, values: ArrayLike) -> Array:
    """Return `values` as an (H, W, d) array. An (H, W) array has a single feature."""
    array = as_numbers(name, values, MAX_MAGNITUDE)
    if array.ndim not in (2, 3) or array.size > MAX_FEATURE_VALUES:
        raise ValueError(
            f"{name} must have shape (H, W, d) and at most {MAX_FEATURE_VALUES // 10**6} million "
            f"values; got shape {array.shape}"
        )
    return np.atleast_3d(array)


def as_labels(name: str, values: ArrayLike) -> Array:
    """Return `values` as an array of integer values, in its own dtype."""
    array = np.atleast_1d(as_numbers(name, values))
    if array.dtype.kind == "f" and (array % 1).any():
        raise ValueError(f"{name} must contain only integers")
    return array


def as_indices(
    name: str, values: ArrayLike, stop: int = MAX_LABEL, length: int | str = "n"
) -> Array:
    """Return `values` as a 1-D array of `length` integers in `range(stop)`."""
    array = as_array(name, as_labels(name, values), (length,))
    if array.min() < 0 or float(array.max()) >= stop:
        raise ValueError(f"{name} must lie in 0..{stop - 1}; got {array.min()}..{array.max()}")
    return array.astype(np.intp, copy=False)


def as_sample_weights(
    name: str, values: ArrayLike | None, count: int, *, or_zero: bool = False
) -> Array:
    """Return `count` positive weights, all 1 if `values` is None. `or_zero` allows some zeros."""
    if values is None:
        return np.ones(count)
    array = as_array(name, values, (count,)).astype(float, copy=False)
    if array.min() < 0 or not (array.any() if or_zero else array.all()):
        constraint = "non-negative, and not all zero" if or_zero else "positive"
        raise ValueError(f"{name} must be {constraint}; the minimum is {array.min():g}")
    return array


def as_node_values(name: str, values: ArrayLike, shape: tuple[int, ...]) -> Array:
    """Return one value for each node, given flat or in the graph's `shape`, as a 1-D array."""
    array = as_numbers(name, values)
    if array.size != math.prod(shape) or (array.ndim == len(shape) and array.shape != shape):
        raise ValueError(f"{name} has shape {array.shape}, but the graph has shape {shape}")
    return array.ravel()


def as_node_indices(name: str, values: ArrayLike, shape: tuple[int, ...]) -> Array:
    """Return the distinct node indices that `values` lists, or selects as a mask."""
    array, node_count = as_labels(name, values), math.prod(shape)
    # With over two nodes, n values of 0 and 1 can only be a mask: as indices they would repeat.
    is_binary = array.size == node_count > 2 and array.min() >= 0 and array.max() <= 1
    if array.dtype == bool or is_binary:
        array = np.flatnonzero(as_node_values(name, array, shape))
    indices = as_indices(name, array.ravel(), node_count)
    if np.bincount(indices).max() > 1:
        raise ValueError(f"{name} has a duplicate index; pass distinct indices or a boolean mask")
    return indices


def as_weight_matrix(name: str, values: Any) -> sparse.csr_array:
    """Return a square, symmetric and non-negative matrix as a sparse array of floats."""
    matrix: Any = values if sparse.issparse(values) else as_numbers(name, values)
    if matrix.ndim != 2 or not matrix.shape[0] == matrix.shape[1] > 0:
        raise ValueError(f"{name} must be a non-empty square matrix; got shape {matrix.shape}")
    # SciPy does not check a sparse matrix's indices, and would write out of bounds.
    if np.size(getattr(matrix, "indices", [])):
        as_indices(f"{name}.indices", [matrix.indices.min(), matrix.indices.max()], matrix.shape[0])
    W = sparse.csr_array(matrix.astype(float) if matrix.dtype == np.float16 else matrix)
    if W.dtype.kind not in "buif" or not W.data.min(initial=0) >= 0:
        raise ValueError(f"{name} has negative, complex or NaN weights")
    # SciPy sorts and merges entries in place, so copy the caller's matrix unless it is canonical.
    W = W.astype(float, copy=not W.has_canonical_format)
    # Wx = Wᵀx for a random x only if W = Wᵀ, and is much cheaper than transposing.
    x = np.random.default_rng(0).uniform(1, 2, W.shape[0])
    if not np.allclose(as_numbers(name, W @ x), W.T @ x, rtol=1e-6, atol=0):
        raise ValueError(f"{name} is not symmetric; pass (W + W.T) / 2")
    return W


def validate_graph_fields(weights: Any, shape: Any) -> None:
    """Check the types and shapes of a `Graph`, but not its entries, which would take O(edges)."""
    validate_type("weights", weights, sparse.sparray | sparse.spmatrix, "sparse (see as_graph)")
    is_shape = isinstance(shape, tuple) and all(isinstance(side, Integral) for side in shape)
    if not is_shape or weights.shape != (math.prod(shape),) * 2:
        raise ValueError(f"shape {shape!r} does not match weights of shape {weights.shape}")
