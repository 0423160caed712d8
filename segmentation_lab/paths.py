"""The package's directories, and atomic file writes."""

import os
import shutil
from pathlib import Path

PACKAGE_DIRECTORY = Path(__file__).parent
# A wheel has data/, docs/ and notebooks/ inside the package. A checkout has them next to it.
RESOURCE_DIRECTORY = (
    PACKAGE_DIRECTORY if (PACKAGE_DIRECTORY / "data").is_dir() else PACKAGE_DIRECTORY.parent
)
DATA_DIRECTORY = RESOURCE_DIRECTORY / "data"
NOTEBOOK_DIRECTORY = RESOURCE_DIRECTORY / "notebooks"


def write_file_atomically(path: Path, content: bytes) -> None:
    """Write all of `content` or leave `path` unchanged. Create missing parent directories."""
    path = path.resolve()
    path.parent.mkdir(parents=True, exist_ok=True)
    temporary_path = path.with_name(f".{path.name}.{os.getpid()}")
    try:
        temporary_path.write_bytes(content)
        if path.exists():
            shutil.copymode(path, temporary_path)
        temporary_path.replace(path)
    finally:
        temporary_path.unlink(missing_ok=True)
