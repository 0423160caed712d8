"""Refuse to generate an assignment whose personal numbers use the public seed."""

import runpy
from pathlib import Path
from typing import Any

from nbformat import NotebookNode
from nbgrader.preprocessors import NbGraderPreprocessor

PUBLIC_SEED = "Change this each year, before you generate the assignment."


class RequirePrivateSeed(NbGraderPreprocessor):
    def preprocess(
        self, notebook: NotebookNode, resources: dict[str, Any]
    ) -> tuple[NotebookNode, dict[str, Any]]:
        path = Path(resources["metadata"]["path"], "by_hand.py")
        if path.exists() and str(runpy.run_path(str(path))["SEED"]).strip() in ("", PUBLIC_SEED):
            raise ValueError(f"SEED in {path} is empty or public; set it to a private phrase")
        return notebook, resources
