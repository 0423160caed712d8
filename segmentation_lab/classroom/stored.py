"""Notebooks as they are stored: with static figures in place of widgets."""

from typing import Any

# The output metadata key that marks a widget with a static fallback. Stored notebooks contain it.
HAS_STATIC_FIGURE = "segmentation_lab_still"


def remove_widget_views(notebook: dict[str, Any]) -> None:
    """Remove from `notebook` each widget view that has a static fallback.

    Without its kernel, a widget view displays only "model not found".
    """
    for cell in notebook["cells"]:
        for output in cell.get("outputs", []):
            if output.get("metadata", {}).get(HAS_STATIC_FIGURE):
                output["data"].pop("application/vnd.jupyter.widget-view+json", None)


def before_saving(model: dict[str, Any], **_: Any) -> None:
    """Store each explorer as its static figure, so that a reopened notebook has no broken widget.

    `segmentation-lab start` sets it as Jupyter's ``FileContentsManager.pre_save_hook``.

    Parameters
    ----------
    model : dict
        The contents model that Jupyter is about to save. A notebook's is modified in place.
    """
    if model["type"] == "notebook":
        remove_widget_views(model["content"])
