import os

import pytest
from jupyterlab.labapp import LabApp

from segmentation_lab.cli.main import main
from segmentation_lab.paths import NOTEBOOK_DIRECTORY
from segmentation_lab.publishing.course_files import list_notebooks

# Any two notebooks, so that a fork may delete or rename ours.
FIRST, *_, LAST = sorted(path.name for path in NOTEBOOK_DIRECTORY.glob("*.ipynb"))


@pytest.fixture
def jupyter_arguments(tmp_path, monkeypatch):
    """The list that receives JupyterLab's arguments. No server is started."""
    arguments = []
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(LabApp, "launch_instance", arguments.extend)
    return arguments


def test_every_notebook_is_copied_and_edits_are_kept(tmp_path):
    directory = tmp_path / "my course" / "week 1"
    main(["start", str(directory), "--no-launch"])
    assert len(list_notebooks(directory)) == len(list_notebooks(NOTEBOOK_DIRECTORY))
    (directory / LAST).write_text("my answers")
    (directory / FIRST).unlink()
    main(["start", str(directory), "--no-launch", "--restore"])
    assert (directory / LAST).read_text() == "my answers"
    assert (directory / FIRST).read_bytes() == (NOTEBOOK_DIRECTORY / FIRST).read_bytes()


def test_homework_is_not_copied(tmp_path):
    main(["start", str(tmp_path), "--no-launch"])
    assert (tmp_path / FIRST).exists()
    assert not [path for path in tmp_path.rglob("*.*") if b"BEGIN SOLUTION" in path.read_bytes()]


def test_a_lecturers_course_is_copied_without_private_files(tmp_path, jupyter_arguments):
    public = ["week 1 #.ipynb", "a/b.ipynb", "data/table.csv", "my_exercises.py", "a/images/é.png"]
    private = [".git/config", ".env", "results/segmentation-1/figure.png", "uploads/me.png"]
    private += ["grading/nbgrader_config.py", "grading/source/ps1.ipynb", "grading/gradebook.db"]
    for name in public + private:
        (tmp_path / "mine" / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / "mine" / name).write_text("1,2\n3,4\n")
    main(["start", "--course", "mine", "--port", "8931", "copy"])
    copy = tmp_path / "copy"
    copied = {path.relative_to(copy).as_posix() for path in copy.rglob("*") if path.is_file()}
    assert copied == {*public, ".segmentation-lab.json"}
    assert "--LabApp.default_url=/lab/tree/week%201%20%23.ipynb" in jupyter_arguments

    (copy / "week 1 #.ipynb").unlink()
    main(["start", "copy"])
    assert "--LabApp.default_url=/lab/tree/a/b.ipynb" in jupyter_arguments


@pytest.mark.parametrize(
    ("command", "directory", "options"),
    [
        ("--port 8931", "segmentation-course", "--port 8931"),
        ("--no-browser", "segmentation-course", "--no-browser"),
        ("mine --port 8931", "mine", "--port 8931"),
        ("--port 8931 mine", "mine", "--port 8931"),
        ("--port=8931 mine -y", "mine", "--port=8931 -y"),
        ("--ServerApp.port 8931 mine", "mine", "--ServerApp.port 8931"),
        ("mine --ServerApp.port 8931", "mine", "--ServerApp.port 8931"),
        ("--no-browser mine", "mine", "--no-browser"),
    ],
)
def test_jupyterlab_options_are_passed_on(tmp_path, jupyter_arguments, command, directory, options):
    main(["start", *command.split()])
    assert os.listdir() == [directory]
    assert " ".join(jupyter_arguments).endswith(options)
    assert f"--ServerApp.root_dir={tmp_path / directory}" in jupyter_arguments
    assert "--ServerApp.ip=127.0.0.1" in jupyter_arguments


def test_under_wsl_no_browser_is_launched(jupyter_arguments, monkeypatch, capsys):
    monkeypatch.setenv("WSL_DISTRO_NAME", "Ubuntu")
    main(["start"])
    expected = {"--ServerApp.open_browser=False", "--LabApp.open_browser=False"}
    assert expected <= set(jupyter_arguments)
    assert not any("use_redirect_file" in argument for argument in jupyter_arguments)
    assert "paste the address" in capsys.readouterr().out
