"""Two explorers written with the standard tools: `interact`, Matplotlib and scikit-learn."""

import matplotlib.pyplot as plt
import numpy as np
from ipywidgets import SelectionSlider, interact
from skimage import color, segmentation
from sklearn.cluster import KMeans
from sklearn.manifold import spectral_embedding

import segmentation_lab as sl
from segmentation_lab.classroom.explore.eigenvectors import FIEDLER_SIDE
from segmentation_lab.classroom.explore.parameters import make_graph_controls


def show_kmeans_explorer():
    image = sl.load_image("astronaut", max_side=320)
    points = color.rgb2lab(image).reshape(-1, 3)

    @interact(k=SelectionSlider(options=range(2, 17), value=8))
    def draw_figure(k):
        labels = KMeans(k, random_state=0).fit_predict(points).reshape(image.shape[:2])
        _, axes = plt.subplots(1, 3, figsize=(10, 3.5))
        axes[0].imshow(image)
        axes[1].imshow(labels, cmap="tab20")
        axes[2].imshow(color.label2rgb(labels + 1, image, kind="avg"))
        plt.show()


def show_fiedler_explorer():
    """scikit-learn has no pixel graph of this kind and no sweep, so this uses the package's."""
    image = sl.load_image("camera", max_side=FIEDLER_SIDE)

    @interact(
        sigma=SelectionSlider(options=make_graph_controls()["sigma_color"].options, value=0.1)
    )
    def draw_figure(sigma):
        graph = sl.pixel_graph(image, sigma_color=sigma)
        V = spectral_embedding(graph.weights, n_components=4, random_state=0)
        values = np.diag(V.T @ (graph.laplacian @ V))
        _, axes = plt.subplots(1, 3, figsize=(10, 3.5))
        plt.colorbar(axes[0].imshow(V[:, 0].reshape(graph.shape), cmap="RdBu_r"))
        axes[1].semilogy(values, "o-")
        axes[2].imshow(segmentation.mark_boundaries(image, sl.sweep(graph, V[:, 0]).mask))
        plt.show()
