"""Segmentation scores, synthetic scenes with ground truth, and the BSDS500 reader."""
