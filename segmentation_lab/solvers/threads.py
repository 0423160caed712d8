"""Thread control for BLAS and for sparse products."""

import threading
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from functools import cache
from typing import Any

from threadpoolctl import ThreadpoolController

from ..arrays import Array

MIN_PARALLEL_WORK = 600_000  # The number of multiplications that justifies a second thread.

_get_controller = cache(ThreadpoolController)
_lock = threading.RLock()


@contextmanager
def limit_blas_threads() -> Iterator[None]:
    """Limit BLAS to one thread. More gain little on thin matrices, and are slow under CPU load.

    The limit is process-wide, so a lock serialises callers on different threads.
    """
    with _lock, _get_controller().limit(limits=1, user_api="blas"):
        yield


def map_in_parallel(
    function: Callable[[Any], Any], items: Sequence[Any] | Array, work_per_item: int
) -> list[Any]:
    """Return `function(item)` for each item, on two threads if the work is large enough."""
    half = len(items) // 2
    if half * work_per_item < MIN_PARALLEL_WORK:
        return [function(item) for item in items]
    with ThreadPoolExecutor(1) as pool:
        first_half = pool.map(function, items[:half])
        second_half = [function(item) for item in items[half:]]
        return [*first_half, *second_half]
