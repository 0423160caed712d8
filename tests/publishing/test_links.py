import pytest


def test_images_are_embedded_and_linked_files_are_copied(course):
    course.add_file("my images/dot.svg", "<svg/>")
    course.add_file("week/index.html", "my own page")
    course.add_notebook("b#1.ipynb", "# B")
    course.add_notebook(
        "week/a.ipynb",
        '![dot](<../my images/dot.svg>) <img alt="dot" src="../my%20images/dot.svg">',
        "[mine](index.html) [b](../b%231.ipynb#B) [away](https://example.org/c.ipynb)",
    )
    assert course.export_site() == {"b#1.html", "week/a.html", "files/week/index.html"}
    page = course.read_page("week/a.html").main
    assert [img["src"] for img in page("img")] == ["data:image/svg+xml;base64,PHN2Zy8+"] * 2
    links = ["../files/week/index.html", "../b%231.html#B", "https://example.org/c.ipynb"]
    assert [a["href"] for a in page("a")] == links


@pytest.mark.parametrize(
    ("name", "reason"),
    [
        ("../private.png", "outside the course"),
        (".private.png", "hidden"),
        (".git/private.png", "hidden"),
        ("homework/source/private.png", "homework"),
        ("homework/source/private.ipynb", "homework"),
        ("uploads/private.png", "uploads"),
        ("Untitled1.ipynb", "not published"),
    ],
)
def test_links_to_private_files_are_removed(course, capsys, name, reason):
    course.add_file("homework/nbgrader_config.py", "")
    course.add_notebook(name, "# Private")
    course.add_notebook("a.ipynb", f"[link]({name}) ![image]({name})")
    assert course.export_site() == {"a.html"}
    assert not course.read_page("a.html").main.select("[href], [src]")
    assert reason in capsys.readouterr().out


def test_a_symbolic_link_out_of_the_course_is_removed(course, tmp_path):
    course.add_notebook("a.ipynb", "[link](notes.txt)")
    (tmp_path / "private.txt").write_text("private")
    try:
        (course.directory / "notes.txt").symlink_to(tmp_path / "private.txt")
    except OSError:
        pytest.skip("this user may not make symbolic links")
    assert course.export_site() == {"a.html"}
