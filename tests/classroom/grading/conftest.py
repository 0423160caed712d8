import pytest

from segmentation_lab.classroom.grading.submissions import SUBMISSIONS


@pytest.fixture(autouse=True)
def isolate_kernel_state(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    SUBMISSIONS.clear()
