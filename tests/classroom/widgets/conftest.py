from types import SimpleNamespace

import pytest

from segmentation_lab.classroom.widgets import upload_store


@pytest.fixture(autouse=True)
def working_directory(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def cell_metadata(monkeypatch):
    """Run the test as a JupyterLab cell, and return the metadata of its execute request."""
    metadata = {"cellId": "cell-1"}
    kernel = SimpleNamespace(get_parent=lambda: {"metadata": metadata})
    monkeypatch.setattr(upload_store, "get_ipython", lambda: SimpleNamespace(kernel=kernel))
    return metadata
