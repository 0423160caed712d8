"""`check`: the result for one answer, with its hints and the worked solution."""

import os
import sys
import textwrap
from collections.abc import Sequence
from typing import Any

from ..text import Text
from ..widgets.frames import EXPORT_OPTION_COUNT_ENV
from .execution import MAX_OUTPUT_CHARACTERS, capture_output
from .exercise import Exercise
from .registry import get_exercise
from .submissions import submit_answer

MAX_OUTPUT_LINES = 10
STATE_SYMBOLS = {"correct": "✓", "not yet": "✗", "not attempted": "○", "not run": "?"}
MORE_HELP = "For more help, make an attempt, or add `stuck=True` to the `check`."


def check(name: str | Exercise, answer: Any, *, stuck: bool = False) -> Text:
    """Grade an answer to an exercise. A wrong answer raises no exception.

    Parameters
    ----------
    name : str or Exercise
        The name of one of the course's exercises, or an exercise of your own.
    answer : object
        A function, a number, a letter or a list of numbers, as the exercise asks.
    stuck : bool, optional
        Show all the hints and the worked solution, which otherwise need an attempt.

    Returns
    -------
    Text
        The result and feedback, then up to ten lines that the answer printed, then the folded
        hints and worked solution. The static site has only the last two.

    Raises
    ------
    ValueError
        If no exercise has this `name`.

    Notes
    -----
    A function has five seconds for all its cases. It does not pass if it delegates the exercise's
    own step to a library, such as `sl.kmeans` for K-Means.

    The global names that a function uses are pinned, so a later cell that rebinds one cannot break
    it. A function that is redefined with the same parameters is an edit: `progress` counts its
    result, and `yours` uses it if it passes, or else the version that did.
    """
    exercise = get_exercise(name, Exercise)
    with capture_output() as output:
        state, feedback = submit_answer(exercise, answer, sys._getframe(1).f_globals).result
    printed = format_output(output.getvalue())
    headline = f"**{STATE_SYMBOLS[state]} {state.capitalize()}.** {feedback}"
    solution = format_details("Worked solution", exercise.format_solution(answer))
    if is_exporting():
        sections = [format_hints(exercise.hints), solution]
    elif state == "correct":
        sections = [headline, printed, solution]
    elif state == "not yet" or stuck:
        sections = [headline, printed, format_hints(exercise.hints), solution]
    else:  # Lessons are stored in this state, and some viewers unfold every <details>.
        first_hint = format_hints([f"{hint}\n\n{MORE_HELP}" for hint in exercise.hints[:1]])
        sections = [headline, printed, first_hint or MORE_HELP]
    text = f"{exercise.name}: {state}. {feedback}\n\n{printed}".strip()
    return Text(text, "\n\n".join(filter(None, sections)), {"segmentation_lab": {"kind": "check"}})


def is_exporting() -> bool:
    """Return whether the notebook is being run for the static site."""
    return bool(os.environ.get(EXPORT_OPTION_COUNT_ENV))


def format_details(summary: str, body: str) -> str:
    """Return a folded section."""
    return f"<details><summary>{summary}</summary>\n\n{body}\n\n</details>"


def format_hints(hints: Sequence[str], number: int = 1) -> str:
    """Fold each hint inside the one before it. The first is labelled with `number`."""
    if not hints:
        return ""
    return format_details(f"Hint {number}", f"{hints[0]}\n\n{format_hints(hints[1:], number + 1)}")


def format_output(text: str) -> str:
    """Return the start of what an answer printed as a code block, or "" if it printed nothing."""
    lines = text.strip("\n").splitlines()
    if len(lines) > MAX_OUTPUT_LINES or len(text) > MAX_OUTPUT_CHARACTERS:
        lines[MAX_OUTPUT_LINES:] = ["… (truncated)"]
    block = textwrap.indent("\n".join(lines), "    ")
    return f"Your function printed:\n\n{block}" if lines else ""
