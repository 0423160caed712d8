"""Decoders: tifffile for TIFF, and Pillow for the other formats.

Each returns the samples as stored, their (height, width) at full size, and the EXIF orientation.
8-bit samples are sRGB, reduced to `max_side`. Any others keep their size and their dtype.
"""
