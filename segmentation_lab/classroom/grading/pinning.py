"""A student's function with its global names pinned, so that later cells cannot break it."""

import builtins
import copy
import functools
import gc
from types import CellType, CodeType
from typing import Any

import numpy as np

from ..tracebacks import is_student_code
from .execution import Function

type Namespace = dict[str, Any]

MUTABLE_TYPES = np.ndarray, list, dict, set
CONTAINER_TYPES = list, tuple, dict, CellType, classmethod, property


class PinnedFunction:
    """Calls `function` with the names that it uses from `namespace` bound as they are now.

    `overrides` replace the current values. Built-in names are pinned too, as a later `sum = 0`
    would shadow one.
    """

    def __init__(self, function: Function, namespace: Namespace, overrides: Namespace) -> None:
        functools.update_wrapper(self, function, updated=())
        self.function = function
        self.namespace = namespace
        scope = vars(builtins) | namespace | overrides
        names = find_global_names(function, scope)
        # The function's own names are included so that a redefinition can be detected.
        self.values = {
            name: copy.copy(value) if isinstance(value, MUTABLE_TYPES) else value
            for name, value in scope.items()
            if name in names or value is function
        }

    def __call__(self, *arguments: Any, **keywords: Any) -> Any:
        rebound = {
            name: value
            for name, value in self.values.items()
            if self.namespace.get(name) is not value
        }
        current = {name: self.namespace[name] for name in rebound if name in self.namespace}
        try:
            self.namespace.update(rebound)
            return self.function(*arguments, **keywords)
        finally:
            for name in rebound.keys() - current.keys():
                self.namespace.pop(name, None)
            self.namespace.update(current)


def find_global_names(function: Function, scope: Namespace) -> set[str]:
    """Return the names that the student code reachable from `function` may look up in `scope`.

    The garbage collector's references lead through decorators, partials, classes and closures.
    """
    names: set[str] = set()
    visited = {}  # Holds each object, so that its id is not reused.
    pending: list[Any] = [function]
    while pending:
        value = pending.pop()
        is_module_namespace = isinstance(value, dict) and (
            "__builtins__" in value or "__spec__" in value
        )
        if id(value) in visited or is_module_namespace:
            continue
        visited[id(value)] = value
        if isinstance(value, CodeType) and is_student_code(value):
            names.update(value.co_names)
            pending += [*value.co_consts, *map(scope.get, value.co_names)]
        elif callable(value) or isinstance(value, CONTAINER_TYPES):
            pending += gc.get_referents(value)
        else:
            pending.append(type(value))
    return names
