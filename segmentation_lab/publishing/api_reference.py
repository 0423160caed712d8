"""The API reference, which pdoc generates from the numpydoc docstrings."""

from functools import cache
from pathlib import Path

from pdoc import doc, render

PUBLIC_MODULES = [
    "segmentation_lab",
    "segmentation_lab.classroom",
    "segmentation_lab.classroom.draw",
    "segmentation_lab.classroom.examples",
    "segmentation_lab.classroom.exercises",
    "segmentation_lab.classroom.explore",
    "segmentation_lab.classroom.homework",
    "segmentation_lab.classroom.present",
    "segmentation_lab.classroom.pretrained",
]


@cache
def render_api_reference() -> dict[str, bytes]:
    """Return the HTML page of each public module, by its path in the site."""
    render.configure(
        docformat="numpy",
        search=False,
        show_source=False,
        template_directory=Path(__file__).parent / "templates/pdoc",
    )
    modules = {name: doc.Module.from_name(name) for name in PUBLIC_MODULES}
    return {
        f"api/{name.replace('.', '/')}.html": render.html_module(module, modules).encode()
        for name, module in modules.items()
    }
