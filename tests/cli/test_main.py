import os
import subprocess
import sys

import pytest

from segmentation_lab.cli.main import main


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["export", "."], "has other files"),
        (["refresh", "absent"], "absent"),
        (["refresh", "."], "no notebook at"),
        (["refresh", "index.html"], "index.html is not a valid notebook"),
        (["start", "index.html", "--no-launch"], "index.html"),
        (["start", "--course", "absent"], "absent"),
        (["start", "--course", "."], "no notebook at"),
        (["start", "--course", "index.html"], "index.html is a file"),
    ],
)
def test_an_error_is_a_message_and_changes_no_file(tmp_path, monkeypatch, arguments, message):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "index.html").write_text("mine")
    with pytest.raises(SystemExit, match=f"^segmentation-lab: .*{message}"):
        main(arguments)
    assert {path.name: path.read_text() for path in tmp_path.iterdir()} == {"index.html": "mine"}


@pytest.mark.parametrize("arguments", [[], ["export"], ["export", "site", "--port", "8931"]])
def test_invalid_arguments_print_the_usage(capsys, arguments):
    with pytest.raises(SystemExit, match="^2$"):
        main(arguments)
    assert "Usage: segmentation-lab" in capsys.readouterr().err


def test_start_prints_any_path_under_cp1252_and_does_not_import_jupyter(tmp_path):
    code = f"import sys, {main.__module__} as cli; cli.main(); print(*sys.modules)"
    command = [sys.executable, "-c", code, "start", tmp_path / "写真", "--no-launch"]
    output = subprocess.check_output(command, env=os.environ | {"PYTHONIOENCODING": "cp1252"})
    assert b"files added" in output
    assert {b"click", b"jupyterlab", b"nbformat", b"pdoc"} & set(output.split()) == {b"click"}
