"""The course's exercises, one module for each topic, and the API for defining new ones."""

from ..grading.answers import yours
from ..grading.checking import check
from ..grading.code import Code, Mistake
from ..grading.comparisons import close, parallel, same_partition
from ..grading.constraints import keeps_input, no_loop, stays_sparse
from ..grading.exercise import Counterexample, Number, Question
from ..grading.progress import progress
from ..grading.registry import EXERCISES
from . import (
    coarsening,
    cues,
    debugging,
    evaluation,
    fiedler_vector,
    graph_cuts,
    kmeans,
    kmeans_limitations,
    relaxation,
    sparse_ncut,
    spectral_clustering,
    spectral_variants,
)

TOPICS = [
    kmeans,
    kmeans_limitations,
    graph_cuts,
    relaxation,
    fiedler_vector,
    sparse_ncut,
    spectral_clustering,
    evaluation,
    spectral_variants,
    coarsening,
    cues,
    debugging,
]
EXERCISES |= {exercise.name: exercise for topic in TOPICS for exercise in topic.EXERCISES}

__all__ = [
    "EXERCISES", "Code", "Counterexample", "Mistake", "Number", "Question", "check", "close",
    "keeps_input", "no_loop", "parallel", "progress", "same_partition", "stays_sparse", "yours",
]  # fmt: skip
