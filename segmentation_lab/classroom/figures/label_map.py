"""Labels as a lossless PNG file."""

from dataclasses import dataclass

import numpy as np
from PIL import Image

from ...arrays import Array
from ...images.intensity import to_uint8
from .colors import get_palette
from .encoding import encode_image


@dataclass(frozen=True, eq=False)
class LabelMap:
    """An (H, W) array of labels in 0..65,535 that `save` also writes as a PNG."""

    labels: Array

    def encode_png(self) -> bytes:
        """Encode each label as a palette index, or as a 16-bit grey level for over 256 labels."""
        label_count = int(self.labels.max()) + 1
        if label_count > 256:
            return encode_image(self.labels.astype(np.uint16, copy=False))
        image = Image.fromarray(self.labels.astype(np.uint8, copy=False))
        image.putpalette(to_uint8(get_palette(label_count)).tobytes())
        return encode_image(image, bits=8)
