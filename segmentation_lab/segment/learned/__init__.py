"""Learned features: a pretrained network, its weights, and the cue that is computed from them."""
