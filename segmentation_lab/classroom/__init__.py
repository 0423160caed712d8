"""The classroom: figures, explorers and exercises. The mathematics never imports it."""

from . import draw, examples, explore, pretrained
from .exercises import Code, Counterexample, Mistake, Number, Question, check, progress, yours
from .figures.saving import save
from .figures.static_figure import show
from .grading.answers import add_credit
from .grading.export import export_answers
from .listings import source
from .text import measured, table
from .widgets.controls import Choice, Player, Slider
from .widgets.explorer import Explorer

__all__ = [
    "Choice", "Code", "Counterexample", "Explorer", "Mistake", "Number", "Player", "Question",
    "Slider", "add_credit", "check", "draw", "examples", "explore", "export_answers", "measured",
    "pretrained", "progress", "save", "show", "source", "table", "yours",
]  # fmt: skip
