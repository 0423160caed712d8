"""nbgrader's settings for this directory. docs/homework.md says how to use it."""

import sys
from pathlib import Path

from nbgrader.converters import Autograde, GenerateAssignment, GenerateFeedback
from nbgrader.preprocessors import (
    CheckCellMetadata,
    ClearOutput,
    DeduplicateIds,
    Execute,
    OverwriteCells,
    OverwriteKernelspec,
)

sys.path.insert(0, str(Path(__file__).parent))

from nbgrader_plugins.collect import LmsCollector
from nbgrader_plugins.execute import IsolatedExecute
from nbgrader_plugins.export import StudentRowExporter
from nbgrader_plugins.feedback import RedactTests
from nbgrader_plugins.seed import RequirePrivateSeed

c = get_config()  # noqa: F821  nbgrader provides it.

c.CourseDirectory.course_id = "segmentation"
# A student's saved figures are handed in. The copies of their uploads are not.
c.CourseDirectory.ignore = [".ipynb_checkpoints", "__pycache__", "feedback", "uploads"]

# For each cell. A correct answer needs about 1 s, and an endless loop only loses its own marks.
c.IsolatedExecute.cpu_limit_seconds = 15
# Wall-clock timeouts, for code that blocks without using the CPU.
c.Execute.timeout = c.Execute.startup_timeout = 120
c.Execute.iopub_timeout = 60
# A test that the student has deleted is put back.
c.OverwriteCells.add_missing_cells = True
# Otherwise a right answer gets nothing if NumPy so much as prints a warning.
c.IgnorePattern.enabled = True
c.IgnorePattern.pattern = "."

c.ClearSolutions.code_stub = {"python": "# Your code goes here.\nraise NotImplementedError"}
c.ClearSolutions.text_stub = "Your answer goes here. Double-click to write it."


def unmark_duplicates(notebook, resources):
    """nbgrader leaves empty metadata on a duplicated cell, and `add_missing_cells` trips on it."""
    for cell in notebook.cells:
        if cell.metadata.get("nbgrader") == {}:
            del cell.metadata["nbgrader"]
    return notebook, resources


c.Autograde.sanitize_preprocessors = [
    ClearOutput,
    DeduplicateIds,
    unmark_duplicates,
    OverwriteKernelspec,
    OverwriteCells,
    CheckCellMetadata,
]
c.Autograde.autograde_preprocessors = [
    IsolatedExecute if preprocessor is Execute else preprocessor
    for preprocessor in Autograde.autograde_preprocessors.default()
]
# nbgrader loads this file twice, so appending to these lists would run a preprocessor twice.
c.GenerateAssignment.preprocessors = [
    RequirePrivateSeed,
    *GenerateAssignment.preprocessors.default(),
]
c.GenerateFeedback.preprocessors = [*GenerateFeedback.preprocessors.default(), RedactTests]
c.ZipCollectApp.collector_plugin = LmsCollector
c.ExportApp.plugin_class = StudentRowExporter
