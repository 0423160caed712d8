import threading
import time
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
from threadpoolctl import threadpool_info, threadpool_limits

import segmentation_lab as sl
from segmentation_lab.solvers.threads import limit_blas_threads, map_in_parallel


def get_blas_thread_counts():
    return {pool["num_threads"] for pool in threadpool_info() if pool["user_api"] == "blas"}


@pytest.fixture
def two_blas_threads():
    """Make a limit of one thread observable, whatever the environment sets."""
    if not get_blas_thread_counts():
        pytest.skip("threadpoolctl cannot control this BLAS, such as Apple's Accelerate")
    # While the thread that set a limit is alive, threadpoolctl ignores those of other threads.
    with ThreadPoolExecutor(1) as pool:
        limiter = pool.submit(threadpool_limits, 2, "blas").result()
    with limiter:
        yield


def test_the_limit_applies_and_is_restored_when_callers_overlap(two_blas_threads):
    def get_limited_counts(delay):
        with limit_blas_threads():
            time.sleep(delay)
            return get_blas_thread_counts()

    with ThreadPoolExecutor(3) as pool:
        assert list(pool.map(get_limited_counts, [0.01, 0.05, 0.03])) == [{1}] * 3
    assert get_blas_thread_counts() == {2}


@pytest.mark.parametrize(("work_per_item", "expected_thread_count"), [(1, 1), (10**6, 2)])
def test_map_in_parallel_keeps_the_order(work_per_item, expected_thread_count):
    results = map_in_parallel(lambda item: (item, threading.get_ident()), range(5), work_per_item)
    items, thread_ids = zip(*results, strict=True)
    assert items == (0, 1, 2, 3, 4)
    assert len(set(thread_ids)) == expected_thread_count


def test_concurrent_calls_equal_sequential_calls():
    images = [sl.load_image(name, max_side=90) for name in sl.PICTURES]

    def segment_image(image):
        pixel_labels = sl.segment_ncut(image, 3, graph="pixels")
        return np.stack([sl.segment_ncut(image), pixel_labels, sl.segment_kmeans(image, 5)])

    with ThreadPoolExecutor(4) as pool:
        for concurrent_result, image in zip(pool.map(segment_image, images), images, strict=True):
            assert (concurrent_result == segment_image(image)).all()
