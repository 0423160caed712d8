import shutil
from pathlib import Path

import nbformat
import pytest

from segmentation_lab.cli.main import main
from segmentation_lab.paths import NOTEBOOK_DIRECTORY


def write_notebook(path, code):
    nbformat.write(nbformat.v4.new_notebook(cells=[nbformat.v4.new_code_cell(code)]), path)
    return path.read_bytes()


def test_a_second_refresh_changes_nothing(tmp_path, capsys):
    path = shutil.copy(min(NOTEBOOK_DIRECTORY.glob("*.ipynb")), tmp_path)
    main(["refresh", path, path])
    assert capsys.readouterr().out.endswith(": unchanged\n")


def test_an_edit_during_a_refresh_is_kept(tmp_path):
    original = write_notebook(tmp_path / "a.ipynb", "with open('a.ipynb', 'a') as f: f.write(' ')")
    with pytest.raises(SystemExit, match="edited during execution"):
        main(["refresh", str(tmp_path)])
    assert (tmp_path / "a.ipynb").read_bytes() == original + b" "


def test_a_failed_write_keeps_the_original_notebook(tmp_path, monkeypatch):
    original = write_notebook(tmp_path / "a.ipynb", "1 + 1")
    write_bytes = Path.write_bytes

    def write_partially(path, content):
        write_bytes(path, content[:10])
        raise OSError("No space left")

    monkeypatch.setattr(Path, "write_bytes", write_partially)
    with pytest.raises(SystemExit, match="No space left"):
        main(["refresh", str(tmp_path)])
    assert [path.read_bytes() for path in tmp_path.iterdir()] == [original]


@pytest.mark.parametrize(
    "content",
    [b"", b"[]", b"{}", b"\xff\xfe", b'{"nbformat": 4}', b'{"nbformat": 99}']
    + [b'{"nbformat": 4, "nbformat_minor": 5, "metadata": {}, "cells": [{"metadata": {}}]}'],
)
def test_an_invalid_notebook_is_named(tmp_path, content):
    (tmp_path / "a.ipynb").write_bytes(content)
    with pytest.raises(SystemExit, match="a.ipynb is not a valid notebook"):
        main(["refresh", str(tmp_path)])
