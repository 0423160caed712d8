"""The explorer for the sequence of recursive cuts."""

from functools import partial

import numpy as np

from ...arrays import Array
from ...images.files import Source
from ...methods.recursive import NCUT_LIMIT, smoothness
from ...segment.cues import measure_cues
from ...segment.cut_tree import build_pixel_tree
from ...segment.splitting import get_default_level
from ...segment.tree import build_superpixel_tree
from ...validation import as_choice, as_count, validate_parameters
from .. import draw
from ..widgets.controls import Player
from ..widgets.explorer import Explorer
from ..widgets.frames import ViewResult
from ..widgets.preview import load_preview
from .parameters import DISPLAY_SIDE, PIXEL_GRAPH_SIDE


@validate_parameters(graph=partial(as_choice, choices=("superpixels", "pixels")))
def tree(image: Source | Array = "coffee", *, graph: str = "superpixels") -> Explorer:
    """Step through the recursive cuts of an image.

    Parameters
    ----------
    image : array, file or name of a bundled image
    graph : {"superpixels", "pixels"}
        The nodes. The explorer has the first 30 cuts of superpixels, or the first 12 of pixels.

    Returns
    -------
    Explorer
        Each cut's eigenvector, the segments after it, and its cost.

    Raises
    ------
    ValueError
        If the image has only one pixel.
    """
    is_pixel_graph = graph == "pixels"
    preview = load_preview(image, PIXEL_GRAPH_SIDE if is_pixel_graph else DISPLAY_SIDE)
    if is_pixel_graph:
        cut_tree = build_pixel_tree(preview.adapted, initial_k=13)
        costs = np.maximum([split.cost for split in cut_tree.splits], 1e-12)
        stop_line = {"limit": NCUT_LIMIT}
    else:
        cut_tree = build_superpixel_tree(measure_cues(preview.adapted), initial_k=31)
        costs = cut_tree.costs
        stop_line = {"default": get_default_level(cut_tree.node_map.size)}
    as_count("the number of pixels", cut_tree.size, minimum=2)
    cost_name, cost_format = ("N-cut", ".2g") if is_pixel_graph else ("level", ",.1f")
    numbers = range(1, len(costs) + 1)
    chart = draw.curves(
        numbers, costs, "", x="cut", y=cost_name, style="o-", log="y", across=stop_line
    )

    def draw_panels(number: int) -> ViewResult:
        split = cut_tree.splits[number - 1]
        cost = costs[number - 1]
        vector = np.full(cut_tree.size, np.nan)
        vector[split.nodes] = split.vector / np.abs(split.vector).max()
        return [
            draw.field(vector[cut_tree.node_map], "The piece, and its eigenvector"),
            draw.picture(
                preview.image,
                f"{number + 1} segments{preview.title_suffix}",
                outline=cut_tree.labels(number + 1),
            ),
            chart.marked(number, cost, f"Cut {number}: {cost_name} {cost:{cost_format}}"),
            f"This vector's smoothness is {smoothness(split.vector):.2f}."
            if is_pixel_graph
            else "",
        ]

    return Explorer(draw_panels, number=Player("cut number", numbers))
