"""Updating a directory without losing edits. A manifest records the hash of each written file."""

import hashlib
import json
import os
from collections import defaultdict
from collections.abc import Collection, Iterable
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

from ..paths import write_file_atomically

# "edited": only the user changed the file. "conflict": it also has a newer version.
type Status = Literal["added", "updated", "current", "edited", "conflict", "deleted"]


@dataclass
class Manifest:
    """A JSON file that lists what was written to the directory that contains it."""

    path: Path
    hashes: dict[str, str]  # The SHA-256 of each file, by relative POSIX path.
    course: str | None = None  # The source of a student's copy, unless it is the bundled course.

    def sync_files(
        self, files: Iterable[tuple[str, bytes]], restore: bool
    ) -> dict[Status, list[str]]:
        """Write the new and the unedited `files`, and return all their names by status.

        A file that the user has deleted is written again only if `restore` is true.
        """
        names_by_status = defaultdict(list)
        try:
            for name, content in files:
                new_hash = hashlib.sha256(content).hexdigest()
                status = self._get_status(name, new_hash, restore)
                if status in ("added", "updated"):
                    write_file_atomically(self.path.parent / name, content)
                # A conflict keeps its base version's hash, so undoing the edit allows the update.
                if status != "conflict" or name not in self.hashes:
                    self.hashes[name] = new_hash
                names_by_status[status].append(name)
        finally:
            self.write_json()
        return names_by_status

    def _get_status(self, name: str, new_hash: str, restore: bool) -> Status:
        path = self.path.parent / name
        if not os.path.lexists(path):
            return "deleted" if name in self.hashes and not restore else "added"
        if has_hash(path, new_hash):
            return "current"
        if has_hash(path, self.hashes.get(name)):
            return "updated"
        return "edited" if self.hashes.get(name) == new_hash else "conflict"

    def remove_file(self, name: str) -> None:
        """Stop tracking a file. If it is unedited, delete it and its emptied parent directories."""
        path = self.path.parent / name
        is_unedited = has_hash(path, self.hashes.pop(name))
        if is_unedited and path.resolve().is_relative_to(self.path.parent):
            path.unlink()
            with suppress(OSError):  # The parent is not empty.
                os.removedirs(path.parent)

    def write_json(self) -> None:
        content = {"course": self.course, "files": self.hashes}
        write_file_atomically(self.path, json.dumps(content, indent=1).encode())


def read_manifest(path: Path) -> Manifest:
    """Read the manifest at `path`, or return an empty one if the file does not exist."""
    try:
        content = json.loads(path.read_bytes())
        if isinstance(content, list):  # Version 0.2 exports list one or two hashes for each name.
            pairs = [(name, sha) for name, sha in content if has_hash(path.parent / name, sha)]
            return Manifest(path, dict(pairs))
        return Manifest(path, dict(content["files"]), content["course"])
    except FileNotFoundError:
        return Manifest(path, {})
    except ValueError, TypeError, KeyError:
        raise ValueError(
            f"{path} is not a valid manifest; delete it, or use a new directory"
        ) from None


def has_hash(path: Path, sha256: str | None) -> bool:
    """Return whether `path` is a regular file, not a symbolic link, with this SHA-256."""
    is_regular_file = path.is_file(follow_symlinks=False)
    return is_regular_file and hashlib.sha256(path.read_bytes()).hexdigest() == sha256


def print_file_list(heading: str, names: Collection[str]) -> None:
    """Print `names` under `heading`, unless there are none."""
    if names:
        print(f"{heading}:", *names, sep="\n  ")
