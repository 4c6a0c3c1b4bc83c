"""A line of writing as the number reader sees it: level, 28 pixels high, and as long as it is."""

from collections.abc import Sequence
from dataclasses import dataclass

import cv2
import numpy as np

from seqmnist.arrays import Array, Mask
from seqmnist.ink.field import SIDE

TALL = 21.0  # the writing's height, in pixels
LEAD, TAIL = 3, 10  # blank columns. The last digit is said in the tail.
WIDEST_GAP = 9.0
MAX_COLUMNS = 1500
_FINE, _SUBPIXEL_BITS = 3, 4
_PEN = 4  # on the fine grid, where it comes out one wider: 1.7 pixels
_SLOPES = np.linspace(-0.4, 0.4, 17)
# In heights. Anything shorter is too short for its slope, or a wander, to be told from its shape.
_SLOPED_FROM, _WINDOW = 2.4, 4.0


@dataclass(frozen=True)
class Line:
    """Some writing, prepared both ways: only a network can tell how many digits it holds."""

    as_digit: Array  # (28, 28)
    as_number: Array  # (28, columns)


def _level(x: Array, y: Array) -> Array:
    if np.ptp(x) < 1.2 * np.ptp(y):
        return y
    heights = np.ptp(y - _SLOPES[:, None] * x, axis=1)
    best = np.argmin(heights * (1 + np.abs(_SLOPES) / 2))
    return y - _SLOPES[best] * x if np.ptp(x) > _SLOPED_FROM * heights[best] else y


def _centred(x: Array, y: Array, least: float) -> tuple[Array, float]:
    """y from the line's middle, and its height. A long line wanders, so a window follows it."""
    y, height = y - (y.min() + y.max()) / 2, max(np.ptp(y), least)
    for _ in range(2):  # the first pass gives the second a better window
        reach = _WINDOW * height / 2
        if np.ptp(x) <= 2.5 * reach:
            break
        knots = np.linspace(x.min() + reach / 3, x.max() - reach / 3, int(np.ptp(x) / reach) + 1)
        seen = [(knot, y[near]) for knot in knots if (near := np.abs(x - knot) <= reach).any()]
        at, top, bottom = np.transpose([(knot, ys.min(), ys.max()) for knot, ys in seen])
        y = y - np.interp(x, at, (top + bottom) / 2)
        height = max(np.quantile(bottom - top, 0.75), least)
    return y, height


def fitted(strokes: Sequence[Array]) -> list[Array]:
    """(points, 2) strokes of any size and place, in the line's pixels, starting from column 0."""
    lengths = list(map(len, strokes))
    starts = np.cumsum([0, *lengths[:-1]])
    x, y = np.concatenate(strokes).T
    y, height = _centred(x, _level(x, y), least=np.ptp(x) * TALL / MAX_COLUMNS or 1e-9)
    x, y = (x - x.min()) * TALL / height, y * TALL / height + SIDE / 2

    # However far apart digits stand, it sees no more blank columns than it was trained on.
    left, right = np.minimum.reduceat(x, starts), np.maximum.reduceat(x, starts)
    order, closed = np.argsort(left), np.zeros(len(starts))
    gaps = left[order][1:] - np.maximum.accumulate(right[order])[:-1]
    closed[order[1:]] = np.cumsum(np.maximum(gaps - WIDEST_GAP, 0))
    points = np.column_stack([x - closed.repeat(lengths), y])
    return [points[start : start + n] for start, n in zip(starts.tolist(), lengths, strict=True)]


def inked(strokes: Sequence[Array], columns: int) -> Array:
    """Strokes that are in the line's pixels already, as a (28, columns) image in 0-1."""
    ink = np.zeros((SIDE * _FINE, columns * _FINE), np.uint8)
    # A lone point is repeated, so that it leaves a dot.
    fine = [
        (stroke.repeat(1 + (len(stroke) == 1), axis=0) * (_FINE << _SUBPIXEL_BITS)).astype(np.int32)
        for stroke in strokes
    ]
    cv2.polylines(ink, fine, False, 255, _PEN, shift=_SUBPIXEL_BITS)
    return cv2.resize(ink, (columns, SIDE), interpolation=cv2.INTER_AREA) / np.float32(255)


def draw_line(strokes: Sequence[Array]) -> Array:
    placed = [stroke + (LEAD, 0) for stroke in fitted(strokes)]
    return inked(placed, int(max(stroke[:, 0].max() for stroke in placed)) + TAIL)


def trimmed(image: Array) -> Array:
    """Without more blank columns at its end than a drawn line has."""
    return image[:, : np.flatnonzero(image.any(axis=0)).max() + TAIL]


def outlines(shape: Mask) -> list[Array]:
    """Strokes along a shape's edges. Along a centre line, each runs out and back."""
    found, _ = cv2.findContours(shape.astype(np.uint8), cv2.RETR_LIST, cv2.CHAIN_APPROX_NONE)
    return [np.vstack([outline[:, 0], outline[:1, 0]]).astype(float) for outline in found]


def centre_line(shape: Mask) -> Mask:
    from skimage.morphology import skeletonize  # slow to import, and drawing does not need it

    line: Mask = skeletonize(shape)
    return line
