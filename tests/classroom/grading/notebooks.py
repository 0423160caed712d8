"""Notebooks in which a student answers the exercise "n-cut", in many styles."""

import nbformat
import pytest

import segmentation_lab as sl
from segmentation_lab.classroom import add_credit
from segmentation_lab.classroom.exercises import EXERCISES

SOLUTION = EXERCISES["n-cut"].solution
SETUP = "import numpy as np\nimport segmentation_lab as sl\n"
SETUP += "from segmentation_lab.classroom import check, draw, show, yours"
HELPER = "def volume(W, A):\n    return np.sum(W[A])"
FORMULA = "W[A][:, ~A].sum() * (ONE / volume(W, A) + ONE / volume(W, ~A))"
ANSWER = f"def mine(W, A):\n    return {FORMULA}"
CHECK = 'check("n-cut", mine)'
SIDE_EFFECT = "open('side_effect', 'w').close()"
STYLES = {
    "function": ["ONE = 1", HELPER, f"{ANSWER}\n\n{CHECK}"],
    "cell magic": ["%%time\nONE = 1", f"%%capture\n{HELPER}", f"%%time\n{ANSWER}\n{CHECK}"],
    "line magic": ["ONE = %time abs(-1)", HELPER, ANSWER, f"%time {CHECK}"],
    "lambda": ["ONE = 1", HELPER, f"mine = lambda W, A: {FORMULA}", CHECK],
    "inline lambda": ["ONE = 1", HELPER, f'check("n-cut", lambda W, A: {FORMULA})'],
    "computed constant": [
        f"y: int = {SIDE_EFFECT}\nONE: float = np.exp(0)",
        HELPER,
        ANSWER,
        f"result = {CHECK}",
    ],
    "keywords": ["ONE = 1", HELPER, ANSWER, 'print(check(answer=mine, name="n-cut"))'],
    "loop": [f"L = []\nfor i in (0, 1):\n    L.append(i)\n    {SIDE_EFFECT}\nONE = L[1]"]
    + [HELPER, ANSWER, CHECK],
    "in place": ["M = np.zeros((2, 2))\nnp.fill_diagonal(M, 2)\nM[0, 0] -= 1\nONE = M[0, 0]"]
    + [HELPER, ANSWER, CHECK],
    "decorator": ["ONE = 1\ndef wrap(f):\n    return lambda *a: f(*a)", f"@wrap\n{HELPER}"]
    + [f"@wrap\n{ANSWER}", CHECK],
    "class": [
        "ONE = 1",
        HELPER,
        f"class Cut:\n    def __call__(self, W, A):\n        return {FORMULA}",
    ]
    + ["mine = Cut()", CHECK],
    "partial": ["from functools import partial\nONE = 1", HELPER]
    + [
        f"def general(W, A, unused):\n    return {FORMULA}\nmine = partial(general, unused=0)",
        CHECK,
    ],
    "cached helper": ["import functools\nONE = 1", "@functools.cache\ndef get_one(): return ONE"]
    + [HELPER, ANSWER.replace("ONE", "get_one()"), CHECK],
    "method of an instance": [
        "ONE = 1\nclass Unit:\n    def get(self): return ONE",
        "unit = Unit()",
    ]
    + [HELPER, ANSWER.replace("ONE", "unit.get()"), CHECK],
    "built-in function": ["ONE = 1", HELPER, ANSWER.replace("ONE", "abs(ONE)"), CHECK],
    "branch": ["ONE = 1\nif len('a') > 1:\n    ONE = 2", HELPER, ANSWER, CHECK],
    "semicolons": [f"ONE = 1; y = 2; {SIDE_EFFECT}", HELPER, ANSWER, CHECK],
    "constant below the answer": [HELPER, "ONE = 2", ANSWER, "ONE = 1", CHECK],
    "constant below an alias": [
        "ONE = 2",
        HELPER,
        ANSWER,
        "cut = mine",
        "ONE = 1",
        'check("n-cut", cut)',
    ],
    "star import": ["from numpy import *\nONE = cos(0)", HELPER, ANSWER, CHECK],
    "earlier attempts": [
        "ONE = 2\ndef volume(W, A): return 0",
        ANSWER,
        CHECK,
        "ONE = 1",
        HELPER,
        CHECK,
    ],
}
LATER_CELL = "ONE = 'text'\nvolume = np.zeros(3)\nnp = None\nmine = None\nabs = 0"


def save_notebook(path, *sources):
    cells = [nbformat.v4.new_markdown_cell("Prose, é.")]
    cells += map(nbformat.v4.new_code_cell, (SETUP, *sources))
    nbformat.write(nbformat.v4.new_notebook(cells=cells), path)
    return path


def run_cells(*sources, namespace=None):
    namespace = namespace or {}
    for source in (SETUP, *sources):
        exec(source, namespace)
    return namespace


def assert_student_answer(function):
    W, A = EXERCISES["n-cut"].cases()[1]
    assert add_credit("Cut", function) == "Cut (your code)"
    assert function(W, A) == pytest.approx(sl.ncut_value(W, A))
