"""Text output for notebook cells, and tables."""

import csv
import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Any

from ..paths import DATA_DIRECTORY

# Characters that start Markdown, HTML or TeX markup, or an automatic link.
MARKUP_CHARACTER = re.compile(r"[&<>*_`~|\[\]$\\@]|:(?=//)|(?<=www)\.")


@dataclass(frozen=True)
class Text:
    """Cell output in two formats: Markdown, and plain text for front ends without it.

    Attributes
    ----------
    plain : str
        The `text/plain` representation, which is also the `repr`.
    markdown : str
        The `text/markdown` representation.
    metadata : dict, optional
        JSON values that are stored as the output's top-level metadata.
    """

    plain: str
    markdown: str
    metadata: dict[str, Any] = field(default_factory=dict, hash=False)

    def __repr__(self) -> str:
        return self.plain

    def _repr_mimebundle_(self, **_: Any) -> tuple[dict[str, str], dict[str, Any]]:
        return {"text/plain": self.plain, "text/markdown": self.markdown}, self.metadata


def escape_markdown(text: str) -> str:
    """Return Markdown that is displayed as `text`, on one line."""

    def escape_character(match: re.Match[str]) -> str:
        entity = f"&#{ord(match[0])};"
        # MathJax runs after entities are decoded, but matches no delimiter across elements.
        return f"<span>{entity}</span>" if match[0] in "$\\" else entity

    return MARKUP_CHARACTER.sub(escape_character, " ".join(text.splitlines()))


def table(rows: Mapping[str, Mapping[str, Any]], digits: int = 2, **headings: str) -> Text:
    """Display named rows as a table. Its text is literal, not Markdown.

    Parameters
    ----------
    rows : mapping of str to mapping
        The name of each row, and its values by column key. A missing value is left blank.
    digits : int, optional
        The number of decimal places of floats.
    **headings : str
        The key and the heading of each column to display. By default, the keys of the first row.

    Returns
    -------
    Text
    """
    headings = headings or {key: key for key in next(iter(rows.values()), {})}
    lines = [["", *map(str, headings.values())], [":--", *["--:"] * len(headings)]]
    for name, row in rows.items():
        values = [row.get(key, "") for key in headings]
        cells = [f"{value:.{digits}f}" if isinstance(value, float) else value for value in values]
        lines.append([str(cell) for cell in (name, *cells)])

    def join_lines(escape: Callable[[str], str]) -> str:
        return "\n".join(f"| {' | '.join(map(escape, line))} |" for line in lines)

    return Text(join_lines(str), join_lines(escape_markdown))


def measured(name: str) -> dict[str, dict[str, float]]:
    """Read a table of benchmark results from the data directory.

    Parameters
    ----------
    name : {"bsds500", "published", "scaling"}

    Returns
    -------
    dict of str to dict of str to float
        The rows, as `table` takes them. Empty cells are omitted.
    """
    content = (DATA_DIRECTORY / f"{name}.csv").read_text(encoding="utf-8")
    (_, *keys), *rows = csv.reader(content.splitlines())
    return {
        label: {key: float(value) for key, value in zip(keys, values, strict=True) if value}
        for label, *values in rows
    }
