import subprocess
import sys

import nbformat
import pytest

from segmentation_lab.paths import NOTEBOOK_DIRECTORY


@pytest.mark.parametrize(
    ("code", "is_valid"),
    [
        ("print(1)", True),
        ("print(2)", False),
        ("import warnings; warnings.warn('x'); print(1)", False),
    ],
)
def test_nbval_fails_on_a_wrong_number_or_a_warning(tmp_path, code, is_valid):
    stored_outputs = [nbformat.v4.new_output("stream", name="stdout", text="1\n")]
    cell = nbformat.v4.new_code_cell(code, outputs=stored_outputs, execution_count=1)
    nbformat.write(nbformat.v4.new_notebook(cells=[cell]), tmp_path / "lesson.ipynb")
    config_path = NOTEBOOK_DIRECTORY.parent / "pyproject.toml"
    command = [
        sys.executable,
        "-m",
        "pytest",
        "-c",
        config_path,
        "-n0",
        "-pno:cacheprovider",
        tmp_path,
    ]
    assert subprocess.run(command, capture_output=True).returncode == (0 if is_valid else 1)
