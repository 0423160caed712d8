import numpy as np
import pytest
from PIL import Image

import segmentation_lab as sl


def compute_covering(segment, scene):
    return sl.score(segment(scene.image, scene.truth.max() + 1), scene.truth).covering


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("name", ["step", "junction", "shading", "twins", "mosaic"])
def test_scenes_where_ncut_scores_higher(name, seed):
    scene = sl.make_scene(name, seed)
    assert compute_covering(sl.segment_ncut, scene) > max(
        0.9, compute_covering(sl.segment_kmeans, scene)
    )


@pytest.mark.parametrize("name", ["meadow", "stain"])
def test_scenes_where_kmeans_scores_higher(name):
    scene = sl.make_scene(name)
    assert (
        compute_covering(sl.segment_kmeans, scene) > 0.95 > compute_covering(sl.segment_ncut, scene)
    )


@pytest.mark.parametrize("cue", sl.CUES)
def test_each_cue_can_be_disabled(cue):
    image = sl.load_image("astronaut", max_side=120)
    other_cues = set(sl.CUES) - {cue}
    assert (sl.segment_ncut(image, 8, cues=other_cues) != sl.segment_ncut(image, 8)).any()


@pytest.mark.parametrize("side", [12, 16, 32, 120])
def test_clean_stripes_are_found_without_k(side):
    stripes = np.tile(np.arange(side) * 4 // side, (side, 1))
    assert (sl.segment_ncut(stripes % 2) == stripes).all()


@pytest.mark.parametrize("side", [24, 40, 64, 100, 200])
@pytest.mark.parametrize("noise", [0.01, 0.03, 0.06])
def test_a_noisy_step_is_cut_once(side, noise, rng):
    """Neither the noise nor the strip along the edge may be treated as a texture."""
    halves = np.arange(side) >= np.full((side, 1), side // 2)
    for _ in range(5):
        assert sl.segment_ncut(rng.normal(0.3 + 0.4 * halves, noise)).max() == 1


@pytest.mark.parametrize("graph", ["superpixels", "pixels"])
def test_upsampled_boundaries_follow_the_full_size_edge(graph):
    disc = np.hypot(*np.ogrid[-700:800, -900:1100]) < 431
    image = Image.fromarray(np.where(disc, 200, 60).astype(np.uint8))
    assert (sl.segment_ncut(image, 2, graph=graph) != disc).sum() < 100  # Of 2,700 boundary pixels.


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"k": 5000}, "k must be an integer, from 1 to"),
        ({"k": 50, "graph": "pixels", "max_side": 7}, "k must be an integer, from 1 to 49"),
        ({"cues": ["smell"]}, "each cue"),
        ({"sigma_color": 0.1}, 'only with graph="pixels"'),
        ({"graph": "pixels", "cues": ["color"]}, 'only with graph="superpixels"'),
        ({"graph": "voxels"}, "graph must"),
    ],
)
def test_invalid_options(options, cause):
    with pytest.raises(ValueError, match=cause):
        sl.segment_ncut(np.eye(100), **options)
