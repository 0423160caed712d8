"""Images as arrays: decoding, intensity scaling, resizing and colour."""
