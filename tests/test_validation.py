"""Every public function, given one corrupted argument at a time.

A call must return a valid result, or raise a ValueError or TypeError that names that argument.
"""

import dataclasses
import inspect
import re
import zlib

import numpy as np
import pytest
from scipy import sparse

import segmentation_lab as sl
from segmentation_lab.validation import as_count, validate_parameters

RNG = np.random.default_rng(0)
POINTS, LABELS, WEIGHTS = RNG.random((12, 2)), np.arange(12) % 3, RNG.uniform(1, 2, 12)
IMAGE = RNG.random((6, 7, 3))
W = sl.point_graph(POINTS, 1).weights.toarray()
GRAPH, TREE = sl.as_graph(W), sl.ncut_tree(IMAGE)
PIXEL_OPTIONS = {"sigma_color": 0.1, "sigma_space": 4.0, "radius": 2.5, "floor": 0.001}
COLOR_OPTIONS = {"color_space": "lab", "spatial_weight": 0.5}

VALID_CALLS = [
    (sl.assign, {"points": POINTS, "centroids": POINTS[:3]}),
    (sl.update, {"points": POINTS, "labels": LABELS, "k": 3, "weights": WEIGHTS}),
    (
        sl.objective,
        {"points": POINTS, "labels": LABELS, "centroids": POINTS[:3], "weights": WEIGHTS},
    ),
    (sl.kmeans, {"points": POINTS, "k": 3, "seed": 0, "start": "random", "restarts": 2}),
    (sl.kmeans, {"points": POINTS, "k": 3, "start": POINTS[:3], "weights": WEIGHTS}),
    (sl.as_graph, {"graph": W}),
    (sl.Graph, {"weights": GRAPH.weights, "shape": (12,)}),
    (GRAPH.subgraph, {"nodes": np.arange(5)}),
    (GRAPH.contract, {"groups": LABELS}),
    (sl.point_graph, {"points": POINTS, "sigma": 0.5}),
    (sl.pixel_graph, {"image": IMAGE, "color_space": "lab", **PIXEL_OPTIONS}),
    (sl.feature_graph, {"features": IMAGE, "sigma": 0.5, "radius": 2.5, "floor": 0.001}),
    (sl.feature_graph, {"features": IMAGE}),
    (sl.ncut_value, {"graph": W, "labels": LABELS}),
    (sl.all_cuts, {"graph": W}),
    (sl.brute_force_cut, {"graph": W}),
    (sl.sweep, {"graph": W, "vector": WEIGHTS}),
    (sl.eigenpairs, {"graph": W, "count": 3, "tolerance": 0.001}),
    (sl.recursive_cut, {"graph": W, "k": 3}),
    (sl.recursive_cut, {"graph": W, "ncut_limit": 0.9, "smoothness_limit": 0.06}),
    (sl.smoothness, {"vector": WEIGHTS}),
    (sl.kway_cut, {"graph": W, "k": 3, "method": "rotation", "seed": 0}),
    (sl.rotate_to_axes, {"embedding": POINTS, "seed": 0}),
    (sl.load_image, {"source": "cell", "max_side": 20}),
    (sl.as_image, {"image": IMAGE}),
    (sl.shrink, {"image": IMAGE, "max_side": 3}),
    (sl.pixel_features, {"image": IMAGE, **COLOR_OPTIONS}),
    (sl.segment_kmeans, {"image": IMAGE, "k": 3, "seed": 0, "restarts": 2, **COLOR_OPTIONS}),
    (sl.segment_ncut, {"image": IMAGE, "k": 3, "method": "kmeans", "cues": sl.CUES}),
    (sl.segment_ncut, {"image": IMAGE, "k": 3, "graph": "pixels", "max_side": 6, **PIXEL_OPTIONS}),
    (sl.ncut_tree, {"image": IMAGE[:3, :3], "cues": sl.CUES}),
    (TREE.labels, {"k": 3}),
    (TREE.count, {"level": 5.0}),
    (sl.measure, {"image": IMAGE, "cues": sl.CUES}),
    (sl.superpixel_graph, {"m": sl.measure(IMAGE)}),
    (sl.score, {"labels": LABELS, "truths": LABELS[::-1]}),
    (sl.summarize, {"scores": RNG.random((4, 2, 3)), "weights": WEIGHTS[:4]}),
    (sl.make_scene, {"name": "step", "seed": 0, "height": 32}),
]
FILE_DEPENDENT_FUNCTIONS = {sl.learned_features, sl.read_bsds, sl.score_bsds}
INVALID_VALUES = [None, "text", {}, [], [[1, 2], [3]], 1j, np.nan, np.inf, -1, 0, 2.5, True, len]


def iter_corruptions(value, rng):
    yield from INVALID_VALUES
    if isinstance(value, int):
        yield from (np.uint8(value), np.int8(100), np.array([value, value]), -(2**70))
    elif isinstance(value, float):
        yield from (1e-200, 1e200, np.float32(1e-30), np.array([value, value]))
    elif isinstance(value, np.ndarray):
        yield from (value + 1, -value, value - 0.5, value * 1e200, value * 1e-200, value * 0)
        yield from (value[:0], value[:1], value[:-1], value[..., :1], value.T, value.ravel())
        yield from (value[None], value[..., None], np.stack([value, value]), value.tolist())
        for dtype in (bool, np.int8, np.uint8, np.uint64, np.float16, complex, object, str):
            yield value.astype(dtype)
        for replacement in (np.nan, np.inf, -1, 2**40):
            corrupted = value.astype(type(replacement) if value.dtype.kind == "i" else float)
            corrupted.flat[rng.integers(value.size)] = replacement
            yield corrupted


def assert_finite(result):
    if dataclasses.is_dataclass(result):
        result = tuple(vars(result).values())
    if isinstance(result, tuple):
        for field in result:
            assert_finite(field)
    elif sparse.issparse(result):
        result.check_format()
        assert np.isfinite(result.data).all()
    elif isinstance(result, np.ndarray | float):
        assert np.isfinite(result).all()


def compute_expected(function, arguments):
    """Return the result by the direct formula, for the functions that index by an argument."""
    a = {name: np.asarray(value, float) for name, value in arguments.items() if value is not None}
    if function == sl.assign:
        return ((a["points"][:, None] - a["centroids"]) ** 2).sum(axis=2).argmin(axis=1)
    if function == sl.objective:
        offsets = a["points"] - a["centroids"][a["labels"].astype(int)]
        return (a.get("weights", 1) * (offsets**2).sum(axis=1)).sum()
    membership = (a["labels"] == np.arange(a["k"])[:, None]) * a.get("weights", 1)
    with np.errstate(invalid="ignore"):
        return membership @ a["points"] / membership.sum(axis=1, keepdims=True)


def test_every_public_function_is_covered():
    public = {value for name in sl.__all__ if inspect.isfunction(value := getattr(sl, name))}
    assert public - {function for function, _ in VALID_CALLS} == FILE_DEPENDENT_FUNCTIONS


@pytest.mark.parametrize(
    ("function", "arguments", "name"),
    [
        pytest.param(function, arguments, name, id=f"{function.__name__}-{name}")
        for function, arguments in VALID_CALLS
        for name in arguments
    ],
)
def test_a_corrupted_argument_gives_a_valid_result_or_an_error_that_names_it(
    function, arguments, name
):
    rng = np.random.default_rng(zlib.crc32(name.encode()))
    # A size that disagrees with another argument's may be reported as that one's.
    arrays = [other for other, value in arguments.items() if isinstance(value, np.ndarray)]
    for value in iter_corruptions(arguments[name], rng):
        corrupted = arguments | {name: value}
        try:
            result = function(**corrupted)
        except (ValueError, TypeError) as error:
            is_mismatch = re.search(r"shape|0\.\.|from 1 to|needs k", str(error))
            names = [name, *arrays, "count", "k"] if is_mismatch else [name]
            names += ["text"] * (function == sl.load_image)  # A missing file is named itself.
            assert re.search(rf"\b({'|'.join(names)})\b", str(error)), (value, error)
            continue
        assert_finite(result)
        if function in (sl.assign, sl.update, sl.objective):
            expected = compute_expected(function, corrupted)
            is_defined = ~np.isnan(expected)  # An empty cluster has no mean.
            np.testing.assert_allclose(np.asarray(result)[is_defined], expected[is_defined], 1e-6)


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: sl.update(np.ones((30_000, 3)), np.arange(30_000) % 8 + 1, 8), "labels.*0..7"),
        (lambda: sl.objective(POINTS, LABELS - 1, POINTS[:3]), "labels.*0..2"),
        (lambda: sl.objective(POINTS, LABELS, POINTS[:3], WEIGHTS[:, None]), "weights"),
        (lambda: GRAPH.contract(LABELS - 1), "groups"),
        (lambda: GRAPH.subgraph([1, 1, 2]), "nodes"),
        (lambda: sl.as_graph(sparse.csr_array(([1.0, 1], [1, 9], [0, 1, 2]), (2, 2))), "indices"),
        (lambda: sl.segment_ncut(IMAGE, n_segments=3), r"'n_segments'.*\bk\b"),
        (lambda: sl.kmeans(POINTS), r"kmeans\(\) missing .*'k'"),
        (lambda: sl.kmeans(POINTS, 2, n_init=3), r"kmeans\(\) .*'n_init'"),
        (lambda: sl.kmeans(POINTS, 2, start=POINTS[:3]), r"start must have shape \(2, 2\)"),
        (lambda: sl.kmeans(POINTS, 2, weights=LABELS), "weights must be positive"),
        (lambda: sl.kmeans(POINTS, True), "k must be an integer"),
        (lambda: sl.rotate_to_axes(POINTS.T), "embedding.*k ≤ n"),
        (lambda: sl.learned_features(IMAGE, patches=0), "patches"),
        (lambda: sl.read_bsds(None), "folder"),
        (lambda: sl.score_bsds("ncut", "."), "segment"),
    ],
)
def test_the_error_names_a_common_mistake(call, message):
    with pytest.raises((ValueError, TypeError), match=message):
        call()


def test_an_integer_mask_selects_nodes():
    mask = LABELS == 1
    assert (GRAPH.subgraph(mask.astype(int)).weights.toarray() == W[mask][:, mask]).all()


def test_the_default_cues_may_be_passed_with_the_pixel_graph():
    expected = sl.segment_ncut(IMAGE, 2, graph="pixels")
    assert (sl.segment_ncut(IMAGE, 2, graph="pixels", cues=list(sl.CUES)) == expected).all()


def test_validate_parameters_converts_each_argument_except_a_default():
    @validate_parameters(first=as_count, second=as_count)
    def get_types(first, other, second=None):
        return type(first), type(other), type(second)

    one = np.uint8(1)
    assert get_types(one, one, second=one) == (int, np.uint8, int)
    assert get_types(one, one, None) == (int, np.uint8, type(None))
