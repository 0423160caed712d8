"""Copying a course to a student's directory, and updating that copy."""

from pathlib import Path

from ..paths import NOTEBOOK_DIRECTORY
from .course_files import COPY_MANIFEST_NAME, list_notebooks, walk_course
from .manifest import Manifest, print_file_list, read_manifest


def distribute_course(course: Path | None, directory: Path, restore: bool) -> list[str]:
    """Update `directory` from `course`, by default the recorded one. Print what changed.

    Return the relative paths of the course's files that exist in `directory`.
    """
    manifest = read_manifest(directory / COPY_MANIFEST_NAME)
    source = Path(course or manifest.course or NOTEBOOK_DIRECTORY).expanduser().resolve()
    if course is None and not source.is_dir():
        print(f"Nothing was updated, as {source} is missing. If it has moved, pass --course.")
    elif source == directory:
        print(f"{directory} is the course itself, so nothing was copied.")
    elif list_notebooks(source) == [source]:
        raise ValueError(f"--course must be a directory, but {source} is a file")
    else:
        _copy_course(source, manifest, restore)
    return [name for name in manifest.hashes if (directory / name).exists()]


def _copy_course(course: Path, manifest: Manifest, restore: bool) -> None:
    manifest.course = None if course == NOTEBOOK_DIRECTORY.resolve() else str(course)
    manifest.write_json()  # If the copy is inside the course, this excludes it from the walk.
    exclusions = {
        path.relative_to(course).as_posix(): reason for path, reason in walk_course(course, course)
    }
    files = ((name, (course / name).read_bytes()) for name in exclusions if not exclusions[name])
    names = manifest.sync_files(files, restore)
    print(
        f"The course is in {manifest.path.parent}: "
        f"{len(names['added'])} files added, {len(names['updated'])} updated."
    )
    print_file_list("Updated", names["updated"])
    print_file_list(
        "Edited, so not updated to the newer version. To get it, rename yours and add --restore",
        names["conflict"],
    )
    print_file_list("Deleted by you. To get them back, add --restore", names["deleted"])
    print_file_list(
        "Not copied", [f"{name}: {reason}" for name, reason in exclusions.items() if reason]
    )
