"""Which files of a course may be distributed. `start`, `export` and `refresh` share this rule."""

import re
from collections.abc import Iterator
from pathlib import Path

COPY_MANIFEST_NAME = ".segmentation-lab.json"  # Marks a copy that `start` made.
NBGRADER_CONFIG_NAME = "nbgrader_config.py"  # Marks a directory with solutions and grades.
IGNORED_NAMES = {"__pycache__", ".ipynb_checkpoints", COPY_MANIFEST_NAME}  # Not even reported.
SOLUTION_MARKER = re.compile(rb"BEGIN (SOLUTION|HIDDEN TESTS|MARK SCHEME)")


def find_exclusion_reason(path: Path, course: Path) -> str | None:
    """Return why `path` must not be distributed, or None. A link is classified by its target."""
    target, root = path.resolve(), course.resolve()
    if not target.is_relative_to(root):
        return "outside the course"
    if not (target.is_file() or target.is_dir()) or target in map(Path.resolve, path.parents):
        return "missing, or a circular link"
    components = [entry for entry in (target, *target.parents) if root in entry.parents]
    if any(entry.name.startswith(".") for entry in (path, *components)):
        return "hidden"
    if any(entry.name in ("results", "uploads") and entry.is_dir() for entry in components):
        return "saved results or uploads"
    if any((entry / NBGRADER_CONFIG_NAME).exists() for entry in (root, *components)):
        return "an nbgrader homework directory"
    if any((entry / COPY_MANIFEST_NAME).exists() for entry in components):
        return "a student's copy"
    is_source_file = target.suffix in (".ipynb", ".py") and target.is_file()
    if is_source_file and SOLUTION_MARKER.search(target.read_bytes()):
        return "contains solutions or hidden tests"
    return None


def walk_course(directory: Path, course: Path) -> Iterator[tuple[Path, str | None]]:
    """Yield each file and each excluded directory under `directory`, with its exclusion reason."""
    for path in sorted(entry for entry in directory.iterdir() if entry.name not in IGNORED_NAMES):
        reason = find_exclusion_reason(path, course)
        if path.is_dir() and not reason:
            yield from walk_course(path, course)
        else:
            yield path, reason


def list_notebooks(path: Path) -> list[Path]:
    """Return `[path]` for a file, or the notebooks of a directory that may be distributed."""
    if path.is_file():
        return [path]
    files = [file for file, reason in walk_course(path, path) if not reason]
    notebooks = [file for file in files if file.suffix == ".ipynb"]
    if not notebooks:
        raise ValueError(f"there is no notebook at {path}, other than homework and solutions")
    return notebooks
