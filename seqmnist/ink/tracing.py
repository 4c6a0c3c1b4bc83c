"""Ink from a picture, in 0-1 and cropped, redrawn with the pen that a network is used to."""

import cv2
import numpy as np

from seqmnist.arrays import Array
from seqmnist.ink.field import BOX, FINE, PEN, centre_by_mass
from seqmnist.ink.line import centre_line, draw_line, outlines

_THINNEST, _BOLDEST = 1.7, 4.2  # MNIST's stroke widths, in its own pixels
_FILLED = 0.35  # a shape as thick as this, for its size, has no centre line worth the name


def _fit(ink: Array, side: float) -> Array:
    """Scale to `side` on the fine grid, with a margin for the pen."""
    scale = side * FINE / max(ink.shape)
    size = np.maximum(np.array(ink.shape[::-1]) * scale, 1).round().astype(int).tolist()
    fitted: Array = np.pad(cv2.resize(ink, size, interpolation=cv2.INTER_AREA), 4 * FINE)
    return fitted


def as_digit(digit: Array, *, may_be_filled: bool = False) -> Array:
    """Ink as wide as MNIST's is only scaled. Any other is traced again with MNIST's pen."""
    enlarge = max(BOX * FINE / max(digit.shape), 1)
    smooth = cv2.resize(digit, None, fx=enlarge, fy=enlarge, interpolation=cv2.INTER_LINEAR)
    shape = np.pad(smooth > 0.4, 1)
    skeleton = centre_line(shape)
    depth = cv2.distanceTransform(shape.astype(np.uint8), cv2.DIST_L2, 5)
    width = (2 * np.median(depth[skeleton]) - 0.5) * BOX / max(smooth.shape)
    # At MNIST's own size there is no finer detail to trace.
    is_filled = may_be_filled and 2 * depth.max() > _FILLED * max(smooth.shape)
    if _THINNEST <= width <= _BOLDEST or is_filled or abs(max(digit.shape) - BOX) <= 1:
        return centre_by_mass((_fit(digit, BOX) * 255).astype(np.uint8))

    line = shape if width < _THINNEST else skeleton
    left, top, across, down = cv2.boundingRect(line.astype(np.uint8))
    added = PEN - 0.4 - width if width < _THINNEST else PEN
    fitted = _fit(line[top : top + down, left : left + across].astype(np.float32), BOX - added)
    away = cv2.distanceTransform((fitted == 0).astype(np.uint8), cv2.DIST_L2, 5)
    return centre_by_mass((away <= added * FINE / 2).astype(np.uint8) * 255)


def as_number(crop: Array) -> Array:
    """Traced, whatever its pen: the number reader has seen only one."""
    enlarge = np.clip(BOX * FINE / len(crop), 1, FINE)
    smooth = cv2.resize(crop, None, fx=enlarge, fy=enlarge, interpolation=cv2.INTER_LINEAR)
    shape = np.pad(smooth > 0.4, FINE).astype(np.uint8)
    depth = cv2.distanceTransform(shape, cv2.DIST_L2, 3)
    # Every bump on a broad stroke's edge would become a twig of its centre line.
    blurred = cv2.GaussianBlur(shape.astype(np.float32), (0, 0), 0.4 * np.median(depth[shape > 0]))
    rounded = blurred > 0.45 * blurred.max()
    line, depth = (
        centre_line(rounded),
        cv2.distanceTransform(rounded.astype(np.uint8), cv2.DIST_L2, 5),
    )
    # Where a broad pen has filled a loop, the ink is deeper than the pen, in the loop's shape.
    return draw_line(outlines(line | (depth > 1.1 * np.median(depth[line]))))
