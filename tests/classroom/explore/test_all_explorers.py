"""Properties that every explorer of the course has."""

from dataclasses import replace

import numpy as np
import pytest

from segmentation_lab.classroom import explore
from segmentation_lab.classroom.figures.panels import Chart
from segmentation_lab.classroom.widgets.controls import Control
from tests.classroom.explore.helpers import render_panels

IMAGE_EXPLORERS = sorted(
    set(explore.__all__) - {"moving_cut", "plane", "seesaw", "spectral", "springs"}
)
MIN_PIXEL_COUNTS = {"tree": 2, "sweep": 2, "fiedler": 4, "embedding": 8}
DEGENERATE_IMAGES = {
    "one pixel": np.ones((1, 1)),
    "two by two": np.eye(2),
    "one row": np.linspace(0, 1, 40)[None],
    "constant": np.full((20, 20), 0.5),
    "two colours": np.eye(12, dtype=bool),
}


def iter_sample_options(explorer):
    """Yield each control with its first, middle and last options."""
    for name, control in explorer.controls.items():
        if isinstance(control, Control):
            last = len(control.options) - 1
            yield name, control, [control.options[i] for i in sorted({0, last // 2, last})]


@pytest.mark.parametrize(
    ("name", "options"), [(name, {}) for name in explore.__all__] + [("tree", {"graph": "pixels"})]
)
def test_every_control_changes_the_panels(name, options):
    explorer = getattr(explore, name)(**options)
    initial_panels = render_panels(explorer)
    for key, control, values in iter_sample_options(explorer):
        renderings = []
        for value in values:
            control.input.value = value
            assert not explorer.screen.message
            assert render_panels(explorer) not in renderings, (key, value)
            renderings.append(render_panels(explorer))
        explorer.reset_controls()
        assert render_panels(explorer) == initial_panels


@pytest.mark.parametrize("name", IMAGE_EXPLORERS)
@pytest.mark.parametrize("image", DEGENERATE_IMAGES.values(), ids=DEGENERATE_IMAGES)
def test_degenerate_image_works_unless_it_is_too_small(name, image):
    if image.size < MIN_PIXEL_COUNTS.get(name, 0):
        with pytest.raises(ValueError, match=f"number of pixels .* {MIN_PIXEL_COUNTS[name]}"):
            getattr(explore, name)(image)
        return
    explorer = getattr(explore, name)(image)
    for _, control, values in iter_sample_options(explorer):
        control.input.value = values[-1]
        assert not explorer.screen.message


@pytest.mark.parametrize("name", ["kmeans_steps", "moving_cut", "embedding", "fiedler", "springs"])
def test_cached_layout_does_not_change_a_chart(name):
    explorer = getattr(explore, name)()
    for _, control, values in iter_sample_options(explorer):
        for value in values:
            control.input.value = value
            for chart in (panel for panel in explorer.panels if isinstance(panel, Chart)):
                assert (chart.render_rgb() == replace(chart, layout=None).render_rgb()).all()
