import numpy as np

from segmentation_lab.classroom.figures.colors import as_color_indices, get_palette


def test_palette_colors_are_distinct_and_independent_of_the_count():
    palette = get_palette(300)
    assert len(np.unique(palette, axis=0)) == 300
    np.testing.assert_array_equal(get_palette(17), palette[:17])


def test_only_labels_outside_the_palette_are_ranked():
    assert as_color_indices([5, 2]).tolist() == [5, 2]
    assert as_color_indices([5, -2]).tolist() == as_color_indices([5000, 2]).tolist() == [1, 0]
