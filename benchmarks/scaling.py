"""Time and additional memory against image size, each in a new process. Requires Linux."""

import argparse
import multiprocessing
import re
from functools import partial
from pathlib import Path

import segmentation_lab as sl

from .timing import load_test_image, print_row, time_call, write_table

MEGAPIXELS = (0.012, 0.04, 0.12, 0.4, 1.2, 4, 12)
MAX_PIXEL_GRAPH_MEGAPIXELS = 1.4


def cut_pixel_graph_once(image):
    return sl.recursive_cut(sl.pixel_graph(image), 2)


METHODS = {
    "kmeans": partial(sl.segment_kmeans, k=8),
    "pixels": cut_pixel_graph_once,
    "default": partial(sl.segment_ncut, k=8),
}


def read_memory_megabytes(field, process="self"):
    status = Path(f"/proc/{process}/status").read_text()
    return int(re.search(rf"{field}:\s*(\d+)", status)[1]) / 1000


def measure_method(name, image):
    METHODS[name](image[:40, :40])
    Path("/proc/self/clear_refs").write_text("5")  # Resets the peak, VmHWM.
    initial_memory = read_memory_megabytes("VmRSS")
    _, seconds = time_call(METHODS[name], image, repeats=3)
    additional_memory = read_memory_megabytes("VmHWM") - initial_memory
    return {f"{name}_seconds": f"{seconds:.3f}", f"{name}_mb": f"{additional_memory:.0f}"}


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--output", type=Path, help="also write the table to this CSV file")
    options = parser.parse_args()
    rows = []
    for megapixels in MEGAPIXELS:
        width = round((megapixels * 1e6 * 4 / 3) ** 0.5)
        image = load_test_image("coffee", width, width * 3 // 4)
        row = {"megapixels": megapixels}
        for name in METHODS:
            if name != "pixels" or megapixels < MAX_PIXEL_GRAPH_MEGAPIXELS:
                with multiprocessing.get_context("spawn").Pool(1) as pool:
                    row |= pool.apply(measure_method, (name, image))
        rows.append(row)
        if len(rows) == 1:
            print_row(*row, header=True)
        print_row(*(row.get(key, "") for key in rows[0]))
    if options.output:
        write_table(options.output, rows)


if __name__ == "__main__":
    main()
