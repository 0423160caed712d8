import re
import shutil
from collections import defaultdict
from pathlib import Path

import numpy as np
import pytest
from bs4 import BeautifulSoup

from segmentation_lab.classroom import draw, measured, show, text
from segmentation_lab.cli.main import main
from segmentation_lab.paths import DATA_DIRECTORY
from segmentation_lab.publishing import report
from segmentation_lab.publishing.site import REPORT_PATH


def test_the_numbers_and_row_order_follow_the_tables(tmp_path, monkeypatch):
    for table in DATA_DIRECTORY.glob("*.csv"):
        shutil.copy(table, tmp_path)
    monkeypatch.setattr(text, "DATA_DIRECTORY", tmp_path)
    path = tmp_path / "bsds500.csv"
    content = re.sub(r"(Pixel N-Cut),[\d.]+", r"\1,0.123", path.read_text())
    path.write_text(re.sub(r"(With learned features),[\d.]+", r"\1,0.987", content))
    markdown = report.render_markdown(defaultdict(str))
    assert "pixels reaches 0.12." in markdown and "| Pixel N-Cut | 0.12 |" in markdown
    assert "Learned features take it to 0.99" in markdown
    row_names = re.findall(r"^\| (.*?) \|", markdown, re.MULTILINE)
    assert row_names[6:12] == [
        "Default N-Cut",
        "&emsp;With learned features (DINOv2-small)",
        "&emsp;Without colour",
        "&emsp;Without texture",
        "&emsp;Without boundary",
        "scikit-image cut_normalized",
    ]


@pytest.fixture
def without_figures(monkeypatch):
    figure = show(draw.picture(np.zeros((8, 8))))
    monkeypatch.setattr(report, "FIGURES", dict.fromkeys(report.FIGURES, lambda: figure))
    monkeypatch.setattr(report, "build_mathjax_bundle", str)


def test_an_unedited_report_is_replaced_by_the_printed_page(tmp_path, monkeypatch, without_figures):
    monkeypatch.setattr(report, "print_to_pdf", str.encode)
    path = Path(shutil.copy(REPORT_PATH, tmp_path))
    main(["report", str(path)])
    page = BeautifulSoup(path.read_bytes(), "html.parser")
    assert page.title.text == report.TITLE
    assert [image["src"][:15] for image in page.select("figure img")] == ["data:image/jpeg"] * 6
    assert len(page.select("tbody tr")) == len(measured("bsds500") | measured("published"))


def test_a_file_saved_during_printing_is_not_replaced(tmp_path, monkeypatch, without_figures):
    path = tmp_path / "report.pdf"

    def save_and_print(html):
        path.write_text("my thesis")
        return html.encode()

    monkeypatch.setattr(report, "print_to_pdf", save_and_print)
    with pytest.raises(SystemExit, match="not an unedited report"):
        main(["report", str(path)])
    assert path.read_text() == "my thesis"


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("notes.md", f"Notes on {report.TITLE}".encode()),
        ("thesis.pdf", f"%PDF-1.7\n({report.TITLE}) Tj\n%%EOF\n".encode()),
        ("annotated.pdf", REPORT_PATH.read_bytes() + b"9 0 obj <</Type /Annot>>\n%%EOF\n"),
    ],
    ids=["notes", "citation", "annotation"],
)
def test_another_file_is_not_replaced(tmp_path, name, content):
    (tmp_path / name).write_bytes(content)
    with pytest.raises(SystemExit, match=f"{name} exists"):
        main(["report", str(tmp_path / name)])
    assert (tmp_path / name).read_bytes() == content


def test_the_path_must_end_in_pdf(tmp_path):
    with pytest.raises(SystemExit, match="must end in .pdf"):
        main(["report", str(tmp_path / "notes.md")])
