"""`progress`: a summary of several checks, which is updated after every cell."""

import os
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from IPython import get_ipython
from IPython.display import display

from ..text import Text, table
from .checking import STATE_SYMBOLS, is_exporting
from .exercise import Exercise
from .notebook import list_cell_sources
from .registry import get_exercise
from .saved import load_submission
from .submissions import SUBMISSIONS, get_submission

_displayed_summaries: dict[Progress, Text] = {}


@dataclass(frozen=True)
class Progress:
    """The state of `exercises`. `notebook` has the answers not yet checked in this kernel."""

    exercises: tuple[Exercise, ...]
    notebook: Path | None

    def get_state(self, exercise: Exercise) -> str:
        """Return a key of STATE_SYMBOLS."""
        if self.notebook and exercise.name not in SUBMISSIONS:
            return load_submission(exercise, self.notebook).result.state
        return get_submission(exercise).result.state

    def build_summary(self) -> Text:
        """Return the count of passing answers, and a table of the states."""
        states = {exercise.name: self.get_state(exercise) for exercise in self.exercises}
        if unknown_count := list(states.values()).count("not run"):
            headline = (
                f"{unknown_count} of {len(states)} checks have not been run since the kernel "
                "started. For a count, choose Run → Run All Cells."
            )
        else:
            headline = f"{list(states.values()).count('correct')} of {len(states)} checks pass."
        rows = {
            name: {"Result": f"{STATE_SYMBOLS[state]} {state}"} for name, state in states.items()
        }
        return Text(
            headline,
            f"**{headline}**\n\n{table(rows).markdown}",
            {"segmentation_lab": {"kind": "progress"}},
        )

    def display_summary(self, *, update: bool) -> None:
        """Display the summary as a new output, or `update` its outputs if it has changed."""
        summary = self.build_summary()
        if not update or summary != _displayed_summaries[self]:
            _displayed_summaries[self] = summary
            display(summary, display_id=f"progress {hash(self)}", update=update)

    def __repr__(self) -> str:
        return self.build_summary().plain

    def _ipython_display_(self) -> None:
        if not is_exporting():
            self.display_summary(update=False)
            get_ipython().events.register("post_run_cell", update_summaries)  # Idempotent.


def update_summaries(_: object) -> None:
    """Update every displayed summary, as any cell may have changed an answer."""
    for summary in _displayed_summaries:
        summary.display_summary(update=True)


def find_running_notebook() -> Path | None:
    """Return the saved notebook in the working directory that contains the running cell."""
    kernel = getattr(get_ipython(), "kernel", None)
    source = kernel and kernel.get_parent().get("content", {}).get("code")
    session_name = Path(os.environ.get("JPY_SESSION_NAME", "")).name  # Stale after a rename.
    paths = sorted(Path.cwd().glob("*.ipynb"), key=lambda path: path.name != session_name)
    for path in paths if source else ():
        with suppress(ValueError):
            if source in list_cell_sources(path):
                return path
    return None


def progress(*names: str | Exercise) -> Progress:
    """Summarise the state of several exercises.

    Parameters
    ----------
    *names : str or Exercise
        The exercises, as they are given to `check`.

    Returns
    -------
    Progress
        Displays a count and a table, which are updated after every later cell. It displays
        nothing on the static site.

    Raises
    ------
    ValueError
        If no exercise has one of the `names`.

    Notes
    -----
    An answer that has not been checked since the kernel started is taken from the saved notebook,
    in the way that `yours` describes.
    """
    exercises = tuple(
        SUBMISSIONS[name].exercise if name in SUBMISSIONS else get_exercise(name, Exercise)
        for name in names
    )
    return Progress(exercises, find_running_notebook())
