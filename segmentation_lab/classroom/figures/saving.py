"""Save a figure and its arrays without overwriting earlier results."""

import io
import itertools
import json
from contextlib import suppress
from pathlib import Path
from typing import Any

import numpy as np

from ...arrays import Array
from .encoding import encode_image
from .label_map import LabelMap
from .static_figure import StaticFigure


def save(
    figure: StaticFigure, folder: str | Path = "results", /, **arrays: Array | LabelMap
) -> Path:
    """Write a figure and arrays to a new directory, `segmentation-N`.

    Parameters
    ----------
    figure : StaticFigure
        From `show` or `Explorer.figure`. It is written to `figure.png` at 200 dpi. For an
        explorer's figure, the values of the controls are written to `settings.json`.
    folder : str or Path, optional
        The parent of the new directory; it is created if necessary. Positional only.
    **arrays : ndarray or LabelMap
        Written to `arrays.npz`. A `LabelMap` is also written to `<keyword>.png`.

    Returns
    -------
    Path
        The new directory.

    Raises
    ------
    ValueError
        If `figure` is not a figure, or an array holds Python objects. Nothing is then written.
    """
    if not isinstance(figure, StaticFigure):
        raise ValueError("save takes a figure, as in save(show(panel), labels=labels)")
    # Everything is encoded first, so that a failure leaves no directory.
    label_maps = {name: value for name, value in arrays.items() if isinstance(value, LabelMap)}
    npz_arrays: dict[str, Any] = arrays | {name: value.labels for name, value in label_maps.items()}
    archive = io.BytesIO()
    np.savez_compressed(archive, allow_pickle=False, **npz_arrays)
    files = {
        "figure.png": encode_image(figure.render_rgb(dpi=200)),
        "arrays.npz": archive.getvalue(),
        **{f"{name}.png": label_map.encode_png() for name, label_map in label_maps.items()},
    }
    if figure.settings is not None:
        files["settings.json"] = json.dumps(figure.settings, indent=1, default=to_json).encode()

    Path(folder).mkdir(parents=True, exist_ok=True)
    for number in itertools.count(1):
        directory = Path(folder, f"segmentation-{number}")
        with suppress(FileExistsError):
            directory.mkdir()
            break
    for name, content in files.items():
        (directory / name).write_bytes(content)
    return directory


def to_json(value: Any) -> Any:
    """Convert a value that `json` cannot serialise: NumPy's to Python's, any other to a string."""
    return value.tolist() if isinstance(value, np.generic | np.ndarray) else str(value)
