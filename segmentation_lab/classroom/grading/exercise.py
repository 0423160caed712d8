"""The base class of exercises, and the types whose answer is a value."""

import math
from collections.abc import Callable, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, field
from functools import partial
from numbers import Real
from typing import Any, Literal, NamedTuple

import numpy as np

from ...arrays import Array

EXACT_TOLERANCE = 1e-9
THREE_DIGIT_TOLERANCE = 5e-3
NEAR_MISS_TOLERANCE = 0.05


class GradeResult(NamedTuple):
    """The state of an answer, and the reason for it in Markdown."""

    state: Literal["correct", "not yet", "not attempted", "not run"]
    reason: str = ""


@dataclass(frozen=True, eq=False)
class Exercise:
    """The base class of exercises.

    Parameters
    ----------
    name : str
        Identifies the exercise in `progress` and in saved notebooks.
    hints : sequence of str
        Markdown, in the order in which a student unfolds them.
    why : str
        Markdown that is displayed with the worked solution.
    """

    name: str
    _: KW_ONLY
    hints: Sequence[str]
    why: str

    def grade(self, answer: Any) -> GradeResult:
        """Return the state of `answer` and feedback on it. A wrong answer raises no exception."""
        if answer is None or answer is ... or str(answer) == "":
            return GradeResult("not attempted", "Put in your answer and run the cell again.")
        feedback = self.find_mistake(answer)
        return GradeResult("correct") if feedback is None else GradeResult("not yet", feedback)

    def find_mistake(self, answer: Any) -> str | None:
        """Return feedback on an attempt, or None if it is correct. The default `grade` uses it."""
        raise NotImplementedError

    def format_solution(self, answer: Any) -> str:
        """Return the worked solution as Markdown, for the student who gave `answer`."""
        raise NotImplementedError


@dataclass(frozen=True, eq=False, kw_only=True)
class Number(Exercise):
    """An exercise whose answer is a number.

    Parameters
    ----------
    name, hints, why
        See `Exercise`.
    answer : float
        An integer must be given exactly, and any other number to three significant figures.
    mistakes : mapping of float to str, optional
        The feedback for each anticipated wrong number.
    """

    answer: float
    mistakes: Mapping[float, str] = field(default_factory=dict)

    def find_mistake(self, answer: Any) -> str | None:
        number = answer.item() if isinstance(answer, np.ndarray) and answer.size == 1 else answer
        if not isinstance(number, Real):
            return "Give one number, such as `0.25` or `1 / 4`, with no quotes."
        tolerance = THREE_DIGIT_TOLERANCE if self.answer % 1 else EXACT_TOLERANCE
        is_close = partial(math.isclose, number, rel_tol=tolerance)
        if is_close(self.answer):
            return None
        for mistake, feedback in self.mistakes.items():
            if is_close(mistake, rel_tol=THREE_DIGIT_TOLERANCE):
                return feedback
        if self.answer % 1 and is_close(self.answer, rel_tol=NEAR_MISS_TOLERANCE):
            return "Close. Give three significant figures, or a fraction such as `4 / 7`."
        if self.answer < 1 and is_close(100 * self.answer):
            return "That is right as a percentage. Give it as a number from 0 to 1."
        if any(is_close(10.0**exponent * self.answer) for exponent in range(-9, 10)):
            return "The digits are right, but the power of ten is not."
        return "Try the first hint."

    def format_solution(self, answer: Any) -> str:
        return f"**{self.answer:,.6g}.** {self.why}"


@dataclass(frozen=True, eq=False, kw_only=True)
class Question(Exercise):
    """A multiple-choice exercise.

    Parameters
    ----------
    name, hints, why
        See `Exercise`.
    answer : str
        The correct letter, in lower case. A student's case and parentheses are ignored.
    mistakes : mapping of str to str
        The feedback for each wrong letter.
    """

    answer: str
    mistakes: Mapping[str, str]

    def find_mistake(self, answer: Any) -> str | None:
        letter = str(answer).strip(" ().").lower()
        if letter == self.answer:
            return None
        return self.mistakes.get(letter, 'Give one of the letters, in quotes, such as `"a"`.')

    def format_solution(self, answer: Any) -> str:
        return f"**({self.answer})** {self.why}"


@dataclass(frozen=True, eq=False, kw_only=True)
class Counterexample(Exercise):
    """An exercise that accepts any list of numbers with a given property.

    Parameters
    ----------
    name, hints, why
        See `Exercise`.
    answer : sequence of float
        One correct answer. Every answer must have its length, and be finite.
    flaw : callable
        Takes the numbers as an array. Returns why they are wrong, or "" if they are correct.
    """

    answer: Sequence[float]
    flaw: Callable[[Array], str]

    def find_mistake(self, answer: Any) -> str | None:
        try:
            numbers = np.asarray_chkfinite(answer, float).reshape(len(self.answer))
        except TypeError, ValueError:
            return f"Give a list of {len(self.answer)} numbers."
        return self.flaw(numbers) or None

    def format_solution(self, answer: Any) -> str:
        return f"**{list(self.answer)}** is one answer. {self.why}"
