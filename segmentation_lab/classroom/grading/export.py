"""`export_answers`: the student's passing functions as a module."""

import copy
import dis
import hashlib
import sys
import textwrap
from collections.abc import Iterator
from glob import glob
from pathlib import Path
from typing import Any

from ...paths import write_file_atomically
from ..text import Text
from .code import Code
from .execution import capture_output
from .module_builder import ExportError, ModuleBuilder
from .notebook import list_cell_sources
from .registry import EXERCISES
from .saved import load_submission
from .statements import iter_nested_instructions

ALLOWED_LIBRARIES = {"numpy", "scipy", *sys.stdlib_module_names}
CHECKSUM_PREFIX = "# export_answers replaces this file only while it matches this checksum: "


def export_answers(path: str | Path, *, directory: str | Path = ".") -> Text:
    """Write your passing functions and their helpers to a module that needs only NumPy and SciPy.

    Parameters
    ----------
    path : str or Path
        A `.py` file with an importable name. It is not written if no answer passes.
    directory : str or Path, optional
        Contains your saved notebooks, at any depth. Hidden files and directories, such as
        Jupyter's checkpoints, are ignored.

    Returns
    -------
    Text
        The name of each function, the exercises that are missing, and any damaged notebook.

    Raises
    ------
    ValueError
        If `path` is not importable, or exists and is not an unedited result of this function.
        A checksum in the module's last line detects an edit.

    Notes
    -----
    The module keeps your names and comments, and numbers a name that two notebooks define
    differently. A permitted call such as `sl.smoothness` becomes a function of the module,
    `sl_smoothness`. Each answer is checked again from the module. One that needs any library but
    NumPy, SciPy and Python's own is reported as missing.
    """
    path = Path(path).expanduser()
    if path.suffix != ".py" or not path.stem.isidentifier():
        raise ValueError(f"path must end in an importable name such as my_answers.py, not {path}")
    if path.exists() and not is_unedited(path):
        raise ValueError(f"{path} has been edited, or is another file. Give a new path")

    notebooks = find_notebooks(Path(directory).expanduser())
    builder = ModuleBuilder()
    exported = []
    missing = []
    for exercise in EXERCISES.values():
        if isinstance(exercise, Code) and not exercise.initial_bug:
            try:
                builder, function_name = add_exercise(builder, exercise, notebooks)
                exported.append(f"{exercise.name}: {function_name}")
            except ExportError as error:
                missing.append(f"{exercise.name} ({error})" if error.args else exercise.name)

    missing_note = textwrap.fill(f"Missing: {', '.join(missing)}.") if missing else ""
    contents = "\n\n".join(filter(None, ["\n".join(exported), missing_note]))
    if exported:
        source = (
            f'"""My answers from Segmentation Lab.\n\n{contents}\n"""\n\n{builder.get_source()}'
        )
        write_file_atomically(path, append_checksum(f"{source}\n\n\n").encode())
    headline = f"{path} has these functions:" if exported else "No saved answer passes yet."
    report = "\n\n".join(
        [headline, contents, *iter_read_errors(notebooks), "Only saved notebooks are read."]
    )
    return Text(report, textwrap.indent(report, "    "))


def append_checksum(source: str) -> str:
    """Return `source` with a last line that holds its hash."""
    return f"{source}{CHECKSUM_PREFIX}{hashlib.sha256(source.encode()).hexdigest()[:16]}\n"


def is_unedited(path: Path) -> bool:
    """Return whether the file at `path` ends with its own checksum."""
    source = path.read_text(encoding="utf-8", errors="replace")
    return source == append_checksum(source.rpartition(CHECKSUM_PREFIX)[0])


def find_notebooks(directory: Path) -> list[Path]:
    """Return the notebooks in `directory`, least nested first."""
    # Unlike `Path.glob`, this skips hidden files and directories.
    paths = [directory / name for name in glob("**/*.ipynb", root_dir=directory, recursive=True)]
    return sorted(paths, key=lambda path: (len(path.parts), path))


def iter_read_errors(notebooks: list[Path]) -> Iterator[str]:
    """Yield a message for each notebook that cannot be read."""
    for path in notebooks:
        try:
            list_cell_sources(path)
        except ValueError as error:
            yield f"{error}."


def add_exercise(
    builder: ModuleBuilder, exercise: Code, notebooks: list[Path]
) -> tuple[ModuleBuilder, str]:
    """Return a copy of `builder` with the first answer that passes in it, and the answer's name."""
    last_error = ExportError()
    for notebook in notebooks:
        if program := load_submission(exercise, notebook).program:
            extended = copy.deepcopy(builder)
            try:
                function_name = extended.add_program(program)
                verify_module(extended.get_source(), function_name, exercise)
                return extended, function_name
            except ExportError as error:
                last_error = error
    raise last_error


@capture_output()
def verify_module(source: str, function_name: str, exercise: Code) -> None:
    """Raise ExportError unless `source` has only allowed imports, and its function passes."""
    code = compile(source, "<answers>", "exec")
    for step in [*dis.get_instructions(code), *iter_nested_instructions(code)]:
        if step.opname == "IMPORT_NAME" and step.argval.split(".")[0] not in ALLOWED_LIBRARIES:
            raise ExportError(f"it imports {step.argval}")
    namespace: dict[str, Any] = {"__name__": "answers"}
    try:
        exec(code, namespace)
    except Exception as error:
        raise ExportError(f"by itself it raises {type(error).__name__}") from None
    if exercise.grade(namespace.get(function_name)).state != "correct":
        raise ExportError("it fails without the course's package")
