"""scikit-image's segmentation methods, each as a function from image to labels."""

from skimage import graph, segmentation


def segment_with_skimage_ncut(image, threshold=0.001):
    superpixels = segmentation.slic(image, 400)
    rag = graph.rag_mean_color(image, superpixels, mode="similarity")
    return graph.cut_normalized(superpixels, rag, thresh=threshold, rng=0)


def segment_with_felzenszwalb(image, scale=500):
    return segmentation.felzenszwalb(image, scale=scale, sigma=0.8, min_size=500)
