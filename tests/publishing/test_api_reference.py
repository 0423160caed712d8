import json
import sys
from importlib import import_module
from inspect import ismodule
from pathlib import Path
from urllib.parse import urldefrag

import pytest

from segmentation_lab.paths import RESOURCE_DIRECTORY
from segmentation_lab.publishing import api_reference, site


@pytest.fixture
def exported_course(course, monkeypatch):
    monkeypatch.setattr(site, "render_api_reference", api_reference.render_api_reference)
    course.add_notebook("a.ipynb", "# A")
    course.export_site()
    return course


def test_every_public_name_is_documented(exported_course):
    manifest = json.loads((exported_course.site / site.MANIFEST_NAME).read_bytes())
    for module in map(import_module, api_reference.PUBLIC_MODULES):
        name = f"api/{module.__name__.replace('.', '/')}.html"
        assert name in manifest["files"]
        documented = {section.get("id") for section in exported_course.read_page(name)("section")}
        assert documented - {None}, name
        exported = {n for n in getattr(module, "__all__", []) if not ismodule(getattr(module, n))}
        assert exported - documented == set()
    classroom = exported_course.read_page("api/segmentation_lab/classroom.html")
    assert classroom.find(id="export_answers").h6.text == "Parameters"


def test_the_pages_have_valid_links_and_no_network_resource_or_local_path(exported_course):
    paths = list(exported_course.site.glob("api/**/*.html"))
    assert len(paths) == len(api_reference.PUBLIC_MODULES)
    for path in [*paths, exported_course.site / "index.html"]:
        page = exported_course.read_page(path)
        for directory in (RESOURCE_DIRECTORY, Path(sys.prefix)):
            assert directory.as_posix() not in page.text
        resources = [tag.get("src") or tag["href"] for tag in page.select("[src], link")]
        assert [url for url in resources if url.startswith(("http", "//"))] == []
        urls = {urldefrag(link["href"]).url for link in page("a")} - {""}
        relative_urls = [url for url in urls if not url.startswith("http")]
        assert relative_urls
        assert [url for url in relative_urls if not (path.parent / url).is_file()] == []
