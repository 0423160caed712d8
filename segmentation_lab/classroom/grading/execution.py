"""Running student code: with a timeout, with its output captured, or with tracing."""

import io
import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager, redirect_stderr, redirect_stdout
from contextvars import ContextVar
from types import CodeType, FrameType
from typing import Any

from ..tracebacks import is_student_code

type Function = Callable[..., Any]
type Case = tuple[Any, ...]  # The arguments of one call.

MONITORING_TOOL_ID = 4  # Python reserves 0 to 2 and 5 for debuggers and profilers.
STEP_EVENTS = sys.monitoring.events.LINE, sys.monitoring.events.JUMP
MAX_OUTPUT_CHARACTERS = 1000

is_answer_running = ContextVar("is_answer_running", default=False)


class ExerciseTimeout(BaseException):
    """Student code exceeded its timeout. `except Exception` does not catch this."""


def call_with_timeout[T](function: Callable[[], T], seconds: float) -> T:
    """Return `function()`, or raise ExerciseTimeout after `seconds`.

    Every later line of student code raises it again, so a bare `except:` cannot continue a loop.
    Library code is interrupted only once, so that it can release its resources.
    """
    thread_id = threading.get_ident()
    can_interrupt_library = True

    def raise_timeout(code: CodeType, *_: int) -> None:
        nonlocal can_interrupt_library
        is_target = is_student_code(code) or (
            can_interrupt_library and code.co_filename != __file__
        )
        if is_target and threading.get_ident() == thread_id:
            can_interrupt_library = False
            raise ExerciseTimeout(f"it had not finished after {seconds} s")

    if sys.monitoring.get_tool(MONITORING_TOOL_ID):  # Nested, so the outer timeout applies.
        return function()
    sys.monitoring.use_tool_id(MONITORING_TOOL_ID, "segmentation_lab")
    for event in STEP_EVENTS:
        sys.monitoring.register_callback(MONITORING_TOOL_ID, event, raise_timeout)
    timer = threading.Timer(
        seconds, sys.monitoring.set_events, (MONITORING_TOOL_ID, sum(STEP_EVENTS))
    )
    try:
        timer.start()
        return function()
    finally:
        can_interrupt_library = False
        timer.cancel()
        timer.join()
        sys.monitoring.free_tool_id(MONITORING_TOOL_ID)


class BoundedOutput(io.StringIO):
    """A stream that discards what is written after it exceeds MAX_OUTPUT_CHARACTERS."""

    def write(self, text: str) -> int:
        super().write(text[: MAX_OUTPUT_CHARACTERS + 1 - self.tell()])
        return len(text)


@contextmanager
def capture_output() -> Iterator[BoundedOutput]:
    """Redirect stdout and stderr to one bounded stream."""
    with redirect_stdout(BoundedOutput()) as output, redirect_stderr(output):
        yield output


def trace_frames(function: Function, case: Case) -> list[FrameType]:
    """Call `function`, and list the frame of each call and of each executed student line."""
    frames = []

    def record_frame(frame: FrameType, *_: Any) -> Any:
        frames.append(frame)
        return record_frame if is_student_code(frame.f_code) else None

    debugger = sys.gettrace()
    sys.settrace(record_frame)
    try:
        function(*case)
    finally:
        sys.settrace(debugger)
    return frames
