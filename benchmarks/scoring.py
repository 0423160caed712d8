"""Check `score` and `summarize` against the worked example in the BSDS500 benchmark's own code."""

import argparse
from pathlib import Path

import numpy as np
from scipy.io import loadmat

import segmentation_lab as sl
from segmentation_lab.evaluation.bsds import read_ground_truths

if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("directory", type=Path, help="your unpacked BSDS500, which has bench/data")
    root = parser.parse_args().directory.expanduser().resolve()
    candidates = (root / inner for inner in ("BSR/bench/data", "bench/data", "data", "."))
    data_directory = next((path for path in candidates if (path / "test_5").is_dir()), None)
    if data_directory is None:
        parser.error(f"{root} does not contain bench/data/test_5")
    paths = sorted(data_directory.glob("segs/*.mat"))
    ground_truths = [
        read_ground_truths(data_directory / "groundTruth" / path.name) for path in paths
    ]
    table = [
        [sl.score(labels, ground_truth) for labels in loadmat(path)["segs"].ravel()]
        for path, ground_truth in zip(paths, ground_truths, strict=True)
    ]
    ods, ois, by_level = sl.summarize(
        table, [len(ground_truth) * ground_truth[0].size for ground_truth in ground_truths]
    )
    errors = [
        np.abs(
            np.loadtxt(data_directory / "test_5" / f"{name}.txt", usecols=columns) - actual
        ).max()
        for name, columns, actual in [
            ("eval_cover_th", 1, by_level[:, 0]),
            ("eval_RI_VOI_thr", [1, 2], by_level[:, 1:]),
            ("eval_cover_img", 2, np.array(table)[:, :, 0].max(axis=1)),
            ("eval_cover", [1, 2], [ods[0], ois[0]]),
            ("eval_RI_VOI", [1, 2, 4, 5], [ods[1], ois[1], ods[2], ois[2]]),
        ]
    ]
    print(f"largest error {max(errors):.1e}")
    raise SystemExit(int(max(errors) > 1e-5))
