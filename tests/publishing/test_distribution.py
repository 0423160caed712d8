"""Copying a course to a student's directory, and updating the copy."""

import os
import shutil
import sys
from pathlib import Path

import pytest

from segmentation_lab.cli.main import main

needs_symlinks = pytest.mark.skipif(sys.platform == "win32", reason="links need a privilege there")


def write_files(root, **contents):
    for name, text in contents.items():
        path = Path(root, f"{name}.ipynb")
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text)


def read_files(root):
    return {p.relative_to(root).as_posix()[:-6]: p.read_text() for p in Path(root).rglob("*.ipynb")}


@pytest.fixture
def run_start(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    write_files("course", a="a1", b="b1", c="c1", d="d1")

    def run_command(*arguments):
        main(["start", "--no-launch", *arguments])
        return capsys.readouterr().out

    return run_command


def test_an_update_replaces_only_unedited_files(run_start):
    run_start("copy", "--course", "course")
    write_files("copy", b="my b", d="my d", notes="mine")
    Path("copy/c.ipynb").unlink()
    write_files("course", a="a2", b="b2", c="c2", e="e1")
    for _ in range(2):
        report = run_start("copy")
        assert read_files("copy") == {
            "a": "a2",
            "b": "my b",
            "d": "my d",
            "e": "e1",
            "notes": "mine",
        }
        assert "add --restore:\n  b.ipynb\nDeleted by you" in report
        assert "d.ipynb" not in report

    Path("copy/b.ipynb").rename("copy/my_b.ipynb")
    run_start("copy", "--restore")
    assert read_files("copy").items() >= {"b": "b2", "c": "c2", "d": "my d", "my_b": "my b"}.items()


def test_an_edit_that_is_undone_is_updated_again(run_start):
    run_start("copy", "--course", "course")
    write_files("copy", a="mine")
    write_files("course", a="a2")
    run_start("copy")
    write_files("copy", a="a1")
    assert "Updated:\n  a.ipynb" in run_start("copy")


def test_a_directory_without_a_manifest_loses_nothing(run_start):
    write_files("copy", a="a1", b="my b", **{"results/x": "saved"})
    assert "--restore:\n  b.ipynb" in run_start("copy", "--course", "course")
    write_files("course", a="a2", b="b2")
    run_start("copy")
    assert read_files("copy") == {
        "a": "a2",
        "b": "my b",
        "c": "c1",
        "d": "d1",
        "results/x": "saved",
    }


def test_a_missing_course_leaves_the_copy_unchanged(run_start):
    run_start("copy", "--course", "course")
    shutil.rmtree("course")
    assert "is missing" in run_start("copy")
    assert len(read_files("copy")) == 4


def test_private_files_are_listed_and_not_copied(run_start):
    run_start("course/alice", "--course", "course")
    write_files(
        "course",
        key="### BEGIN SOLUTION",
        tests="BEGIN HIDDEN TESTS",
        **{".draft": "x", "uploads/me": "x"},
    )
    report = run_start("copy", "--course", "course")
    assert set(read_files("copy")) == set("abcd")
    listed = [
        line.split(":")[0].strip() for line in report.partition("Not copied:\n")[2].splitlines()
    ]
    assert listed == [".draft.ipynb", "alice", "key.ipynb", "tests.ipynb", "uploads"]


@needs_symlinks
def test_links_are_followed_only_within_the_course(run_start):
    write_files("private", grades="secret")
    write_files("course", **{"data/x": "x1", ".hidden/key": "secret"})
    links = {"grades.ipynb": "../private/grades.ipynb", "outside": "../private", "loop": "."}
    links |= {"key.ipynb": ".hidden/key.ipynb", "broken": "absent", "inside": "data"}
    for name, target in links.items():
        Path("course", name).symlink_to(target)
    report = run_start("copy", "--course", "course")
    assert set(read_files("copy")) == {*"abcd", "data/x", "inside/x"}
    assert [name for name in links if f"  {name}: " not in report] == ["inside"]


@needs_symlinks
def test_an_update_never_writes_through_a_students_link(run_start):
    run_start("copy", "--course", "course")
    Path("copy/a.ipynb").rename("elsewhere.ipynb")
    Path("copy/a.ipynb").symlink_to("../elsewhere.ipynb")
    write_files("course", a="a2")
    run_start("copy")
    assert Path("elsewhere.ipynb").read_text() == "a1"


def test_the_courses_parent_gets_a_copy(run_start):
    run_start(".", "--course", "course")
    assert Path("a.ipynb").read_text() == "a1"
    assert set(read_files("course")) == set("abcd")


def test_a_copy_inside_the_course_is_not_copied_into_itself(run_start):
    write_files("course/copy", notes="mine")
    run_start("course/copy", "--course", "course")
    assert set(read_files("course/copy")) == {*"abcd", "notes"}


def test_a_copy_that_is_its_own_course_keeps_its_edits(run_start):
    run_start("copy", "--course", "course")
    write_files("copy", a="mine")
    assert "is the course itself" in run_start("copy", "--course", "copy")
    run_start("copy", "--course", "course")
    assert read_files("copy")["a"] == "mine"


def test_an_interrupted_copy_has_no_partial_file_and_is_resumed(run_start, monkeypatch):
    write_bytes = Path.write_bytes

    def write_until_interrupted(path, content):
        if content == b"c1":
            write_bytes(path, b"c")
            raise KeyboardInterrupt
        write_bytes(path, content)

    with monkeypatch.context() as patch, pytest.raises(SystemExit, match="^130$"):
        patch.setattr(Path, "write_bytes", write_until_interrupted)
        run_start("copy", "--course", "course")
    assert sorted(os.listdir("copy")) == [".segmentation-lab.json", "a.ipynb", "b.ipynb"]
    write_files("course", a="a2")
    run_start("copy")
    assert read_files("copy") == read_files("course")


def test_a_file_that_predates_the_manifest_stays_deleted(run_start):
    write_files("copy", a="my a")
    run_start("copy", "--course", "course")
    Path("copy/a.ipynb").unlink()
    run_start("copy")
    assert set(read_files("copy")) == set("bcd")


def test_a_python_file_with_solutions_is_not_copied(run_start):
    Path("course/key.py").write_text("### BEGIN SOLUTION")
    assert "key.py: contains solutions" in run_start("copy", "--course", "course")
    assert not Path("copy/key.py").exists()
