"""The time that `yours` takes to rebuild and check an answer from a saved, solved notebook."""

import contextlib
import io
import re
import tempfile
from pathlib import Path

import nbformat

from segmentation_lab.classroom import Code, yours
from segmentation_lab.classroom.exercises import EXERCISES
from segmentation_lab.paths import NOTEBOOK_DIRECTORY

from .timing import print_row, time_call

LESSON_BY_EXERCISE = {
    "k-means": "01_kmeans_derived.ipynb",
    "affinity": "03_images_as_graphs.ipynb",
    "fiedler": "04_ncut_to_eigenproblem.ipynb",
    "sparse graph": "06_ncut_on_a_photograph.ipynb",
    "recursion": "06_ncut_on_a_photograph.ipynb",
}


def read_solved_notebook(path):
    """Return the notebook with each worked solution inserted after its stub."""
    notebook = nbformat.read(path, 4)
    for cell in notebook.cells:
        for name, stub in re.findall(r'^check\("(.*?)", (\w+)', cell.source, re.M):
            exercise = EXERCISES[name]
            if isinstance(exercise, Code):
                text = exercise.text.replace(exercise.solution.__name__, stub, 1)
                cell.source = cell.source.replace("\ncheck(", f"\n{text}\ncheck(")
    return notebook


if __name__ == "__main__":
    print_row("Exercise", "Milliseconds", "Result", header=True)
    for name, file_name in LESSON_BY_EXERCISE.items():
        with tempfile.TemporaryDirectory() as directory:
            path = Path(directory, file_name)
            nbformat.write(read_solved_notebook(NOTEBOOK_DIRECTORY / file_name), path)
            with contextlib.redirect_stdout(io.StringIO()) as output:
                _, seconds = time_call(yours, name, path)
        print_row(name, f"{1000 * seconds:.0f}", output.getvalue().strip())
