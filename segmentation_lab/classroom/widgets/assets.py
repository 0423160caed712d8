"""The widgets' scripts, style sheets and templates."""

from pathlib import Path


def read_assets(*names: str) -> str:
    """Concatenate files from this directory. A widget's script cannot import a relative path."""
    return "\n".join(Path(__file__).with_name(name).read_text(encoding="utf-8") for name in names)
