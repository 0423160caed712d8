"""Execute a submission with isolated tests and a CPU time limit."""

from pathlib import Path
from typing import Any

import nbformat
from nbformat import NotebookNode
from nbgrader import utils
from nbgrader.preprocessors import Execute
from traitlets import Float

COURSE_DIRECTORY = Path(__file__).parent.parent
SETUP_CELL_ID = "setup"
REFERENCE_TAG_PREFIX = "reference:"


def get_grade_id(cell: NotebookNode) -> str | None:
    return cell.metadata.get("nbgrader", {}).get("grade_id")


def is_test_cell(cell: NotebookNode) -> bool:
    return cell.cell_type == "code" and utils.is_grade(cell) and not utils.is_solution(cell)


def get_errors(cell: NotebookNode) -> list[NotebookNode]:
    return [output for output in cell.outputs if output.output_type == "error"]


class IsolatedExecute(Execute):
    cpu_limit_seconds = Float(15, help="The CPU time limit of each cell.").tag(config=True)

    def preprocess_cell(
        self, cell: NotebookNode, resources: dict[str, Any], index: int
    ) -> tuple[NotebookNode, dict[str, Any]]:
        if index == 0:
            self.initialize_kernel(**resources["nbgrader"])
        if not is_test_cell(cell) or get_grade_id(cell) == SETUP_CELL_ID:
            return super().preprocess_cell(cell, resources, index)

        result = self.call_kernel_function("run_test", cell.source)
        # The student's own version runs first, as their later code may rely on an extension of it.
        if get_errors(result) and (reference_source := self.get_reference_source(cell)):
            result = self.call_kernel_function("run_test", cell.source, reference_source)
        cell.outputs = result.outputs
        return cell, resources

    def initialize_kernel(self, assignment: str, notebook: str, **other_resources: str) -> None:
        source_path = COURSE_DIRECTORY / "source" / assignment / f"{notebook}.ipynb"
        self.source_cells = {get_grade_id(c): c for c in nbformat.read(source_path, 4).cells}
        self.run_source(f"__import__('sys').path.append({str(COURSE_DIRECTORY)!r})")
        setup_source = self.source_cells[SETUP_CELL_ID].source
        result = self.call_kernel_function("initialize", setup_source, self.cpu_limit_seconds)
        if errors := get_errors(result):  # Continuing would record zeros.
            raise RuntimeError(f"the setup cell failed: {errors[0].ename}: {errors[0].evalue}")

    def get_reference_source(self, cell: NotebookNode) -> str:
        """Return the solutions that the source notebook's tags name for this test cell."""
        tags = self.source_cells[get_grade_id(cell)].metadata.get("tags", [])
        return "\n".join(
            self.source_cells[tag.removeprefix(REFERENCE_TAG_PREFIX)].source
            for tag in tags
            if tag.startswith(REFERENCE_TAG_PREFIX)
        )

    def call_kernel_function(self, name: str, *arguments: str | float) -> NotebookNode:
        # This expression binds no name, and reads none that a student would bind.
        module = f"__import__('importlib').import_module('{__package__}.kernel')"
        return self.run_source(f"{module}.{name}(*{arguments!r})")

    def run_source(self, source: str) -> NotebookNode:
        """Run `source` in a temporary cell that is stored in neither notebook nor history."""
        self.nb.cells.append(nbformat.v4.new_code_cell(source))
        self.execute_cell(self.nb.cells[-1], len(self.nb.cells) - 1, store_history=False)
        return self.nb.cells.pop()
