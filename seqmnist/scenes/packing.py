"""Arrays as text, for static/dom.js to unpack."""

import base64

import numpy as np

from seqmnist.arrays import Array


@np.errstate(over="ignore")
def packed(values: Array) -> str:
    """Numbers for a Float32Array."""
    return base64.b64encode(np.nan_to_num(values.astype("<f4")).tobytes()).decode()


def packed_bytes(values: Array) -> str:
    """Numbers from 0 to 1, for a Uint8Array."""
    return base64.b64encode((255 * values).round().astype(np.uint8).tobytes()).decode()
