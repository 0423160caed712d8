import hashlib
import json
from urllib.parse import unquote

import pytest

from segmentation_lab.cli.main import main
from segmentation_lab.publishing import site
from segmentation_lab.publishing.site import MANIFEST_NAME


def test_a_custom_index_and_special_characters_in_names(course):
    name = "week #1 &lt;b&gt; 100% $x$"
    course.add_notebook("index.ipynb", "# My course")
    course.add_notebook(f"{name}.ipynb", "No title")
    course.add_notebook("Untitled.ipynb", "Draft")
    assert course.export_site() == {f"{name}.html"}
    index = course.read_page("index.html").main
    assert index.h1.text.startswith("My course")
    links = {a.text: unquote(a["href"].partition("#")[0]) for a in index.table("a")}
    assert links == {
        name: f"{name}.html",
        "The report": "report.pdf",
        "API reference": "api/segmentation_lab.html",
    }
    assert (course.site / "report.pdf").read_bytes().startswith(b"%PDF")


def test_the_default_index_lists_the_pages(course):
    course.add_notebook("a.ipynb", "# A")
    course.export_site()
    assert course.read_page("index.html").h1.text == "Segmentation Lab"
    assert course.read_page("index.html").td.a["href"] == "a.html"
    assert course.read_page("a.html").table is None


def test_only_what_an_export_wrote_is_removed(course, capsys):
    course.add_file("answers/key.csv", "42")
    course.add_notebook("answers/all.ipynb", "[key](key.csv)")
    for name in ("a.ipynb", "edited.ipynb"):
        course.add_notebook(name, "# Title")
    assert course.export_site() == {
        "a.html",
        "edited.html",
        "answers/all.html",
        "files/answers/key.csv",
    }
    for name in ("CNAME", "mine.html", "edited.html"):
        (course.site / name).write_text("mine")
    for name in ("answers/all.ipynb", "edited.ipynb"):
        (course.directory / name).unlink()
    assert course.export_site() == {"a.html", "CNAME", "mine.html", "edited.html"}
    assert not (course.site / "answers").exists()
    assert "published:\n  edited.html\n  mine.html\n" in capsys.readouterr().out

    course.add_notebook("mine.ipynb", "# Same name")
    course.export_site()
    assert "export it again:\n  mine.html\n" in capsys.readouterr().out
    assert (course.site / "mine.html").read_text() == "mine"


def test_nothing_outside_the_site_is_removed(course):
    course.add_notebook("a.ipynb", "# A")
    course.export_site()
    manifest = json.loads((course.site / MANIFEST_NAME).read_bytes())
    copy = course.site.parent / "copy.html"
    copy.write_bytes((course.site / "a.html").read_bytes())
    manifest["files"]["../copy.html"] = manifest["files"]["a.html"]
    (course.site / MANIFEST_NAME).write_text(json.dumps(manifest))
    course.export_site()
    assert copy.exists()


@pytest.mark.parametrize("name", ["a.html", "index.html", "mathjax.js", "files/data.csv"])
def test_an_edited_file_is_kept_until_it_is_deleted(course, capsys, name):
    course.add_file("data.csv", "1")
    course.add_notebook("a.ipynb", "[data](data.csv)")
    course.export_site()
    (course.site / name).write_text("edited")
    for title in ("Second", "Third"):
        course.add_notebook("b.ipynb", f"# {title}")
        course.export_site()
        assert (course.site / name).read_text() == "edited"
        assert f"export it again:\n  {name}\n" in capsys.readouterr().out
        assert course.read_page("b.html").main.h1.text == title
    (course.site / name).unlink()
    course.export_site()
    assert (course.site / name).read_bytes() != b"edited"


def test_a_manifest_of_version_0_2_is_read_even_after_an_interrupted_export(course):
    """Version 0.2 lists both hashes of a file while it writes."""
    course.site.mkdir()
    files = {"a.html": b"first", "b.html": b"second", "removed.html": b"first", "c.html": b"edited"}
    for name, content in files.items():
        (course.site / name).write_bytes(content)
    digests = [hashlib.sha256(content).hexdigest() for content in (b"first", b"second")]
    (course.site / MANIFEST_NAME).write_text(json.dumps([[n, d] for n in files for d in digests]))
    for name in "abc":
        course.add_notebook(f"{name}.ipynb", "# New")
    assert course.export_site() == {"a.html", "b.html", "c.html"}
    assert (
        course.read_page("a.html").main.h1.text == course.read_page("b.html").main.h1.text == "New"
    )
    assert (course.site / "c.html").read_bytes() == b"edited"


@pytest.mark.parametrize(
    ("name", "message"), [(MANIFEST_NAME, "is not a valid manifest"), ("CNAME", "has other files")]
)
def test_a_directory_without_a_valid_manifest_is_refused_first(course, monkeypatch, name, message):
    course.add_notebook("a.ipynb", "# New")
    course.site.mkdir()
    (course.site / name).touch()
    (course.site / "a.html").write_text("old")
    monkeypatch.setattr(site, "execute_notebooks", lambda *_: pytest.fail("executed"))
    with pytest.raises(SystemExit, match=message):
        course.export_site()
    assert (course.site / "a.html").read_text() == "old"


@pytest.mark.parametrize("name", [".", "submitted", "submitted/a.ipynb"])
def test_nothing_in_an_nbgrader_directory_is_published(course, name):
    course.add_file("nbgrader_config.py", "")
    course.add_notebook("submitted/a.ipynb", "# Private")
    with pytest.raises(SystemExit, match="homework"):
        main(["export", str(course.site), "--course", str(course.directory / name)])
    assert not course.site.exists()
