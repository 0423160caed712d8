"""Distinguishing a student's code from a library's, and finding their line in a stack."""

import sysconfig
import traceback
from collections.abc import Iterable
from pathlib import Path
from types import CodeType, FrameType

import numpy as np

from ..paths import PACKAGE_DIRECTORY

LIBRARY_PREFIXES = (
    sysconfig.get_path("stdlib"),
    sysconfig.get_path("purelib"),
    str(Path(np.__file__).parent.parent),  # Differs from purelib after `pip install --user`.
    str(PACKAGE_DIRECTORY),
    "<frozen",
)


def is_student_code(code: CodeType) -> bool:
    """Return whether `code` is from neither an installed library nor this package."""
    return not code.co_filename.startswith(LIBRARY_PREFIXES)


def format_student_line(frames: Iterable[tuple[FrameType, int]]) -> str:
    """Return the number and source of the first student line in `frames`, or ""."""
    stack = traceback.StackSummary.extract(
        (frame, line_number) for frame, line_number in frames if is_student_code(frame.f_code)
    )
    return next((f"line {entry.lineno}: {entry.line}" for entry in stack if entry.line), "")


def get_current_line() -> str:
    """Return the innermost student line of the current stack, or ""."""
    return format_student_line(traceback.walk_stack(None))


def get_error_line(error: BaseException) -> str:
    """Return the innermost student line in the traceback of `error`, or ""."""
    return format_student_line(reversed(list(traceback.walk_tb(error.__traceback__))))
