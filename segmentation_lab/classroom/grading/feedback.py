"""Feedback on a failing case that matches no anticipated mistake."""

import textwrap
from collections.abc import Mapping
from typing import Any

import numpy as np
from scipy import sparse

from ..tracebacks import get_error_line

MAX_DISPLAYED_SIZE = 16  # A larger array is described by its shape.


def format_block(*lines: str) -> str:
    """Return `lines` as a Markdown code block, in which they are literal text."""
    return "\n\n" + "".join(f"    {textwrap.shorten(line, 200)}\n" for line in lines)


def format_value(value: Any) -> str:
    """Return a number or an array as short text."""
    array = value.toarray() if sparse.issparse(value) else np.asarray(value)
    if array.size > MAX_DISPLAYED_SIZE:
        return f"an array of shape {array.shape}"
    text = np.array2string(array, precision=4, separator=", ", suppress_small=True)
    return f"{text} as uint8" if array.dtype == np.uint8 else text


def format_error(error: BaseException) -> str:
    """Return a code block with `error` and the student line that caused it."""
    return format_block(f"{type(error).__name__}: {error}", get_error_line(error))


def describe_failure(
    arguments: Mapping[str, Any], result: Any, expected: Any, is_unique: bool
) -> str:
    """Describe a call and its wrong `result`. `is_unique` says that only `expected` is correct."""
    assignments = [f"{name} = {format_value(value)}" for name, value in arguments.items()]
    call = f"Given{format_block(*assignments)}\nyour function"
    if isinstance(result, NameError):
        return (
            f"Your function raised{format_error(result)}\nIf an earlier cell defines that name, "
            "choose **Run → Run All Above Selected Cell**, then run this cell again."
        )
    if isinstance(result, BaseException):
        return f"{call} raised{format_error(result)}"
    if isinstance(result, tuple):
        return "You returned several things of different shapes. Return only what is asked for."
    if result is None:
        return f"{call} returned `None`. Does every branch end in a `return`?"
    if expected.ndim == 0 < result.ndim:
        return f"Return just one number. Your result has shape {result.shape}."

    has_same_shape = result.shape == expected.shape
    is_float = result.dtype.kind == expected.dtype.kind == "f"
    if has_same_shape and is_float and np.allclose(result, expected, rtol=0.1, atol=0.005):
        call = f"Close, but not close enough. {call}"
    if result.ndim == expected.ndim and max(result.size, expected.size) <= MAX_DISPLAYED_SIZE:
        return (
            f"{call} returned{format_block(format_value(result))}\n"
            f"and a right answer is{format_block(format_value(expected))}"
        )
    if not has_same_shape:
        return f"{call} returned shape {result.shape}, but it should have shape {expected.shape}."
    if not is_unique or result.dtype.kind not in "buif":
        return f"{call} was wrong, though it is right on any smaller cases that were tried."
    index = np.unravel_index(np.abs(1.0 * result - expected).argmax(), expected.shape)
    return (
        f"{call} gave {result[index]:.4g} at {list(map(int, index))}, "
        f"where {expected[index]:.4g} is right."
    )
