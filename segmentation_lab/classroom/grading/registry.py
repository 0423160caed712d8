"""The course's exercises by name. The package `exercises` registers them."""

from ...validation import as_choice
from .exercise import Exercise

EXERCISES: dict[str, Exercise] = {}


def get_exercise[T: Exercise](name: str | T, kind: type[T]) -> T:
    """Return the course's exercise of this `name` and `kind`, or `name` if it is an exercise."""
    if isinstance(name, kind):
        return name
    exercises = {key: value for key, value in EXERCISES.items() if isinstance(value, kind)}
    return exercises[as_choice("name", name, exercises)]
