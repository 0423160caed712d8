"""Remove hidden tests from feedback pages."""

from typing import Any

from nbformat import NotebookNode
from nbformat.v4 import new_output
from nbgrader.preprocessors import ClearHiddenTests

from .execute import get_errors, is_test_cell
from .kernel import GradingFailure


class RedactTests(ClearHiddenTests):
    """Keep a test cell's visible source, and replace its outputs by the reason for its failure."""

    def preprocess_cell(
        self, cell: NotebookNode, resources: dict[str, Any], index: int
    ) -> tuple[NotebookNode, dict[str, Any]]:
        if not is_test_cell(cell):
            return cell, resources
        errors = get_errors(cell)
        cell.outputs = []  # Even a passing function may have printed its hidden arguments.
        if errors and cell.metadata.nbgrader.score < cell.metadata.nbgrader.points:
            has_reason = errors[0].ename == GradingFailure.__name__
            reason = errors[0].evalue if has_reason else "This test did not complete."
            cell.outputs = [new_output("stream", name="stdout", text=reason)]
        return super().preprocess_cell(cell, resources, index)
