"""Removing the cells and the code that are of no use without a kernel."""

import re

from nbformat import NotebookNode

LIVE_ONLY = "live-only"  # A cell tag, or an HTML class, that the static site excludes.
SETUP_COMMENT = re.compile(r"^# Run this cell first.*\n", re.MULTILINE)
# The import of `check`, a placeholder answer, and the call with its continuation lines.
CHECK_CODE = re.compile(
    r"^from segmentation_lab\.classroom import check$"
    r"|^answer = None.*"
    r"|^(\w+\.)*check\(.*(\n[ )].*)*",
    re.MULTILINE,
)
PROGRESS_CALL = re.compile(r"^(\w+\.)*progress\(", re.MULTILINE)  # In an export, it has no output.


def get_slide_type(cell: NotebookNode) -> str:
    """Return "slide", "subslide", "fragment", "notes", "skip", or "-" for no slide type."""
    return cell.metadata.get("slideshow", {}).get("slide_type") or "-"


def is_published(cell: NotebookNode) -> bool:
    """Return whether the static site includes `cell`."""
    if cell.cell_type == "code" and not cell.outputs and PROGRESS_CALL.search(cell.source):
        return False
    return LIVE_ONLY not in cell.metadata.get("tags", []) and get_slide_type(cell) != "skip"


def get_published_code(cell: NotebookNode) -> str:
    """Return a code cell's source, without the instruction to run it or its call to `check`."""
    metadata = [output.get("metadata", {}).get("segmentation_lab", {}) for output in cell.outputs]
    is_exercise = any(entry.get("kind") == "check" for entry in metadata)
    source = CHECK_CODE.sub("", cell.source) if is_exercise else cell.source
    return SETUP_COMMENT.sub("", source).strip()
