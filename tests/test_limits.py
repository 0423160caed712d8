"""Each documented limit raises ValueError before any large allocation."""

import re
import subprocess
import sys

import pytest

SCRIPT = """
import io, re, resource
import numpy as np
from PIL import Image
from scipy import sparse
import segmentation_lab as sl

image = np.zeros((3000, 4000, 3), np.uint8)
large_graph = sl.as_graph(sparse.eye_array(1_500_001))
png_220_megapixels, png_70_megapixels = io.BytesIO(), io.BytesIO()
Image.new("1", (20_000, 11_000)).save(png_220_megapixels, "PNG")
Image.new("1", (10_000, 7000)).save(png_70_megapixels, "PNG")
sl.segment_ncut(np.eye(60), 2)  # Let the libraries allocate their buffers first.
used_bytes = int(re.search(r"VmSize:\\s*(\\d+)", open("/proc/self/status").read())[1]) * 1024
resource.setrlimit(resource.RLIMIT_AS, (used_bytes + 150_000_000,) * 2)

for call in [
{calls}
]:
    try:
        call()
    except ValueError as error:
        print(error)
"""
EXPECTED_ERRORS = {
    "sl.load_image(png_220_megapixels, max_side=100)": r"210.megapixel",
    "sl.load_image(png_70_megapixels)": r"65.megapixel.*max_side",
    "sl.pixel_graph(image)": "limit is 100 million",
    "sl.pixel_graph(image, radius=1e6)": "limit is 100 million",
    "sl.pixel_graph(image[:300, :300], radius=100)": "limit is 100 million",
    "sl.point_graph(np.zeros(7001), 1)": "at most 7,000 points",
    "sl.feature_graph(np.broadcast_to(1, (1000, 1000, 51)))": "at most 50 million values",
    "sl.feature_graph(image)": "limit is 100 million. Use a smaller radius, or a coarser grid",
    "sl.feature_graph(image[:70, :101], radius=np.inf)": "at most 7,000 points.*radius",
    "sl.eigenpairs(sparse.eye_array(20_000), 1500)": "count must be an integer, from 1 to 200",
    "sl.eigenpairs(large_graph, 2)": "number of nodes.*from 1 to 1500000",
    "sl.all_cuts(np.ones((21, 21)))": "from 2 to 20; got 21",
    "sl.segment_ncut(image, 101, method='rotation')": "k must be an integer, from 1 to 100;",
    "sl.segment_kmeans(image, 10**6)": "k must be an integer, from 1 to 1024;",
    "sl.segment_ncut(image[:200, :200], 10**6)": "k must be an integer, from 1 to",
}


@pytest.mark.skipif(sys.platform != "linux", reason="needs RLIMIT_AS and /proc")
def test_limits_raise_under_a_memory_limit():
    script = SCRIPT.format(calls="".join(f"lambda: {call}," for call in EXPECTED_ERRORS))
    messages = subprocess.check_output([sys.executable, "-c", script], text=True).splitlines()
    for pattern, message in zip(EXPECTED_ERRORS.values(), messages, strict=True):
        assert re.search(pattern, message), message
