"""The static site: linked pages, slide decks, the report and the API reference."""

import os
import re
from pathlib import Path

import nbformat
import pooch
from nbformat import NotebookNode

from ..classroom.widgets.frames import EXPORT_OPTION_COUNT_ENV
from ..paths import RESOURCE_DIRECTORY
from .api_reference import render_api_reference
from .course_files import NBGRADER_CONFIG_NAME, list_notebooks
from .execution import execute_notebooks
from .links import LinkRewriter
from .manifest import Manifest, print_file_list, read_manifest
from .npm_packages import build_mathjax_bundle, fetch_package
from .rendering import INDEX_PAGE, Page, convert_notebook, render_page

MANIFEST_NAME = ".segmentation-lab-export"
REPORT_PATH = RESOURCE_DIRECTORY / "docs/report.pdf"
MAX_SLIDER_POSITIONS = 41
MAX_KERNELS = 4  # Each uses about 300 MB.


def export_site(course: Path, output_directory: Path) -> None:
    """Execute the notebooks in `course`, a directory or one notebook, and write the site."""
    page_names = get_page_names(course)
    manifest = read_manifest(output_directory / MANIFEST_NAME)
    if output_directory.exists() and any(output_directory.iterdir()) and not manifest.path.exists():
        raise ValueError(f"{output_directory} has other files; use a new or an empty directory")
    scripts = {"mathjax.js": build_mathjax_bundle(), **fetch_package("reveal.js")}
    notebooks = _execute_course(list(page_names))

    links = LinkRewriter(course if course.is_dir() else course.parent, page_names)
    pages = {
        name: convert_notebook(path, name, notebooks[path], links)
        for path, name in page_names.items()
    }
    contents = [page for page in pages.values() if page.name != INDEX_PAGE]
    pages.setdefault(INDEX_PAGE, Page(INDEX_PAGE, cells=[], title="Segmentation Lab"))
    files = {
        "mathjax.js": scripts["mathjax.js"].encode(),
        REPORT_PATH.name: REPORT_PATH.read_bytes(),
        **render_api_reference(),
        **links.linked_files,
        **{name.as_posix(): render_page(page, contents, scripts) for name, page in pages.items()},
    }
    _write_site(manifest, files)
    print(f"Open {output_directory / INDEX_PAGE}")


def get_page_names(course: Path) -> dict[Path, Path]:
    """Map each notebook that is published to its page's path, relative to the site."""
    if any((parent / NBGRADER_CONFIG_NAME).exists() for parent in course.parents):
        raise ValueError(f"{course} is in an nbgrader homework directory, which is never published")
    page_names = {}
    for path in list_notebooks(course):
        name = path.relative_to(course if course.is_dir() else course.parent).with_suffix(".html")
        if re.fullmatch(r"Untitled\d*(-Copy\d+)?", path.stem):
            print(f"Excluded: {path}. Rename it to publish it.")
        else:
            page_names[path] = INDEX_PAGE if str(name).lower() == str(INDEX_PAGE) else name
    return page_names


def _execute_course(paths: list[Path]) -> dict[Path, NotebookNode]:
    """Execute the notebooks in parallel, with each explorer's frames precomputed."""
    # Largest first, so that no core is idle while a long notebook finishes.
    paths = sorted(paths, key=lambda path: -path.stat().st_size)
    kernel_count = min(os.process_cpu_count() or 1, MAX_KERNELS)
    environment = {
        "OPENBLAS_NUM_THREADS": "1",  # The kernels already occupy the cores.
        **os.environ,
        EXPORT_OPTION_COUNT_ENV: str(MAX_SLIDER_POSITIONS),
    }
    # If the installation has no bytecode, as is common in containers, each kernel would compile
    # NumPy, SciPy and Matplotlib again. They share a cache instead.
    if not Path(nbformat.__spec__.cached or "").is_file():
        environment["PYTHONPYCACHEPREFIX"] = str(pooch.os_cache("segmentation-lab") / "bytecode")
        environment.pop("PYTHONDONTWRITEBYTECODE", None)
    return dict(zip(paths, execute_notebooks(paths, kernel_count, environment), strict=True))


def _write_site(manifest: Manifest, files: dict[str, bytes]) -> None:
    """Write `files`, and remove an earlier export's other files. Edited files are kept."""
    directory = manifest.path.parent
    obsolete = manifest.hashes.keys() - files.keys()
    for name in obsolete:
        manifest.remove_file(name)
    names = manifest.sync_files(files.items(), restore=True)
    print_file_list(
        "Edited, so not replaced. Delete a file to export it again",
        names["edited"] + names["conflict"],
    )
    pages = {path.relative_to(directory).as_posix() for path in directory.rglob("*.html")}
    print_file_list(
        "Not part of this course. Delete a file unless you want it published",
        sorted(name for name in (pages | obsolete) - files.keys() if (directory / name).exists()),
    )
