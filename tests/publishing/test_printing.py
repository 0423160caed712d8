import os
from pathlib import Path

import pytest

from segmentation_lab.publishing.printing import find_chromium, print_to_pdf


def create_executable(directory, name):
    path = directory / (f"{name}.exe" if os.name == "nt" else name)
    path.touch(mode=0o755)
    return path


def test_the_chromium_variable_takes_precedence_over_the_path(tmp_path, monkeypatch):
    monkeypatch.delenv("CHROMIUM", raising=False)
    monkeypatch.setenv("PATH", str(tmp_path))
    installed = create_executable(tmp_path, "google-chrome")
    assert Path(find_chromium()) == installed
    custom = create_executable(tmp_path, "my browser")
    monkeypatch.setenv("CHROMIUM", str(custom))
    assert Path(find_chromium()) == custom


def test_a_missing_browser_is_reported(tmp_path, monkeypatch):
    monkeypatch.setenv("CHROMIUM", str(tmp_path / "missing"))
    with pytest.raises(OSError, match="set CHROMIUM"):
        print_to_pdf("<p>Text</p>")
