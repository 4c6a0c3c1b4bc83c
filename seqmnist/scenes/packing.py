"""Arrays as text, for static/dom.js to unpack."""

import base64

import numpy as np

from seqmnist.arrays import Array


def _as_text(values: Array) -> str:
    return base64.b64encode(values.tobytes()).decode()


@np.errstate(over="ignore")
def packed(values: Array) -> str:
    """Numbers for a Float32Array."""
    return _as_text(np.nan_to_num(values.astype("<f4")))


def packed_bytes(values: Array) -> str:
    """Numbers from 0 to 1, for a Uint8Array."""
    return _as_text((255 * values).round().astype(np.uint8))


def packed_lines(values: Array) -> dict[str, str]:
    """Half the size, and true to a 30,000th of each line's largest value: enough for a picture."""
    lines = values.reshape(-1, values.shape[-1])
    scales = np.abs(lines).max(axis=1, keepdims=True).clip(1e-30) / np.iinfo(np.int16).max
    return {"values": _as_text((lines / scales).round().astype("<i2")), "scales": packed(scales)}
