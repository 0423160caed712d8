"""Display source code in a notebook."""

import inspect
import re
from collections.abc import Callable
from typing import Any

from .text import Text


def source(*functions: Callable[..., Any]) -> Text:
    """Display the source code of functions, with syntax highlighting.

    Parameters
    ----------
    *functions : callable

    Returns
    -------
    Text
    """
    code = "\n\n".join(inspect.getsource(function) for function in functions)
    names = ", ".join(function.__name__ for function in functions)
    fence = max(["``", *re.findall("`+", code)], key=len) + "`"  # Longer than any in the code.
    return Text(f"The source of {names}", f"{fence}python\n{code}{fence}")
