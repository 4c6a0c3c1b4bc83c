"""Arrays of any usual shape and range, as pictures in 0-255."""

import math
from collections.abc import Iterable, Iterator

import numpy as np

from seqmnist.arrays import Array, Pixels
from seqmnist.errors import UserError
from seqmnist.ink.decode import MAX_MEGAPIXELS
from seqmnist.sets.members import Member

_CHUNK_VALUES = 2_000_000


def upright(pictures: Array, member: Member) -> Array:
    """As (count, height, width, 1 or 3 colours)."""
    if pictures.ndim == 2 and (side := math.isqrt(pictures.shape[1])) ** 2 == pictures.shape[1]:
        pictures = pictures.reshape(len(pictures), side, side)
    if pictures.ndim == 3:
        pictures = pictures[..., None]
    if pictures.ndim == 4 and pictures.shape[1] in (1, 3) and pictures.shape[3] > 4:
        pictures = pictures.transpose(0, 2, 3, 1)
    is_plain = pictures.ndim == 4 and pictures.shape[3] in (1, 3) and pictures.dtype.kind in "buif"
    if not (is_plain and 1 < math.prod(pictures.shape[1:3]) <= MAX_MEGAPIXELS * 1e6):
        raise UserError(
            f"{member} holds no pictures: it is {pictures.dtype} of shape {pictures.shape}, and "
            "should be numbers of a shape like (count, 28, 28)."
        )
    # EMNIST stores each picture column by column.
    return pictures.swapaxes(1, 2) if member.name.startswith("emnist") else pictures


def chunks_of(pictures: Array) -> Iterator[Array]:
    """So that no copy of the whole is made in floats."""
    count = max(_CHUNK_VALUES // math.prod(pictures.shape[1:]), 1)
    return (pictures[start : start + count] for start in range(0, len(pictures), count))


def black_and_white(arrays: Iterable[Array]) -> tuple[float, float]:
    """The values that stand for them: 0 and 1, 0 and 255, or else the ends of the range."""
    low, high, dimmest = 0.0, 1.0, 1
    for chunk in (chunk for pictures in arrays for chunk in chunks_of(pictures)):
        sound = np.isfinite(chunk)
        low = min(low, float(chunk.min(initial=0, where=sound)))
        high = max(high, float(chunk.max(initial=0, where=sound)))
        dimmest = 1 if chunk.dtype == np.uint8 else 32  # scikit-learn's digits reach 16
    return (0, 255) if low == 0 and dimmest < high <= 255 else (low, high)


def as_pixels(pictures: Array, black: float, white: float) -> Pixels:
    if pictures.dtype == np.uint8 and (black, white) == (0, 255):
        return pictures
    scaled = np.nan_to_num((pictures - np.float64(black)) * (255 / (white - black)))
    return scaled.clip(0, 255).round().astype(np.uint8)


def as_rgb(picture: Pixels) -> Pixels:
    return np.ascontiguousarray(np.broadcast_to(picture, (*picture.shape[:2], 3)))
