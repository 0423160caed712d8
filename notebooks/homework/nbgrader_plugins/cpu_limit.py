"""A CPU time limit for each cell, which machine load does not affect. Runs in the kernel."""

import sys
import threading
import time
from typing import Any

from IPython.core.interactiveshell import InteractiveShell
from threadpoolctl import threadpool_limits

MONITORING_TOOL_ID = 4  # Python reserves 0, 1, 2 and 5.
POLL_INTERVAL_SECONDS = 0.1
EVENTS = sys.monitoring.events
# JUMP covers a loop on one line, and PY_RETURN a slow library call in a `return` statement.
MONITORED_EVENTS = (EVENTS.LINE, EVENTS.JUMP, EVENTS.PY_RETURN)


class CpuTimeout(BaseException):
    """The cell exceeded its CPU time limit."""


def limit_cpu_time(shell: InteractiveShell, limit_seconds: float) -> None:
    """Raise `CpuTimeout` in the student's code whenever a later cell exceeds `limit_seconds`."""
    threadpool_limits(1)  # On a loaded machine, BLAS threads spin and consume CPU time.
    cell_finished = threading.Event()
    watchdogs: list[threading.Thread] = []

    def raise_in_student_code(*event_arguments: Any) -> None:
        # Unlike a signal, this raises again in a bare `except:`, and never inside a library.
        if sys._getframe(1).f_globals is shell.user_ns:
            raise CpuTimeout(f"Your code exceeded the limit of {limit_seconds:g} s of CPU time.")

    def wait_for_deadline(deadline: float) -> None:
        while not cell_finished.wait(POLL_INTERVAL_SECONDS):
            if time.process_time() > deadline:
                sys.monitoring.set_events(MONITORING_TOOL_ID, sum(MONITORED_EVENTS))
                return

    def start_watchdog(cell_info: Any) -> None:
        cell_finished.clear()
        deadline = time.process_time() + limit_seconds
        watchdogs.append(threading.Thread(target=wait_for_deadline, args=[deadline], daemon=True))
        watchdogs[-1].start()

    def stop_watchdogs(cell_result: Any) -> None:
        cell_finished.set()
        while watchdogs:
            watchdogs.pop().join()
        sys.monitoring.set_events(MONITORING_TOOL_ID, EVENTS.NO_EVENTS)

    sys.monitoring.use_tool_id(MONITORING_TOOL_ID, "CPU time limit")
    for event in MONITORED_EVENTS:
        sys.monitoring.register_callback(MONITORING_TOOL_ID, event, raise_in_student_code)
    shell.events.register("pre_run_cell", start_watchdog)
    shell.events.register("post_run_cell", stop_watchdogs)
