"""MNIST's own treatment: fit the digit in a 20 × 20 box, and centre it by mass in 28 × 28."""

from collections.abc import Sequence

import cv2
import numpy as np

from seqmnist.arrays import Array, Pixels

SIDE, BOX = 28, 20
PEN = 2.4  # a typical MNIST stroke's width, in pixels
FINE = 5  # ink is laid on a grid this much finer, then averaged down
_SUBPIXEL_BITS = 4


def centre_by_mass(fine_ink: Pixels) -> Array:
    """Ink on the fine grid becomes a 28 × 28 image in 0-1."""
    moments = cv2.moments(fine_ink)
    mass_centre = np.array([moments["m10"], moments["m01"]]) / moments["m00"]
    # MNIST's centres of mass average pixel index 14, half a pixel past the middle.
    x, y = np.round((SIDE / 2 + 0.5) * FINE - 0.5 - mass_centre)
    shift = np.array([[1, 0, x], [0, 1, y]])
    field = cv2.warpAffine(fine_ink, shift, (SIDE * FINE,) * 2, flags=cv2.INTER_NEAREST)
    return cv2.resize(field, (SIDE, SIDE), interpolation=cv2.INTER_AREA) / np.float32(255)


def draw_lines(lines: Sequence[Array], pen: float = PEN) -> Array:
    """Redraw (points, 2) centre lines, of any size and place, as an MNIST digit."""
    points = np.concatenate(lines)
    corner = points.min(axis=0)
    scale = (BOX - pen) * FINE / np.ptp(points, axis=0).max()
    margin = pen * FINE
    fitted = [
        # A lone point is repeated, so that it leaves a dot.
        ((np.vstack([line, line[-1:]]) - corner) * scale + margin) * 2**_SUBPIXEL_BITS
        for line in lines
    ]
    ink = np.zeros((SIDE * FINE,) * 2, np.uint8)
    thickness = round(pen * FINE) - 1  # OpenCV's lines come out a pixel wider than asked
    cv2.polylines(
        ink,
        [line.round().astype(np.int32) for line in fitted],
        isClosed=False,
        color=255,
        thickness=thickness,
        shift=_SUBPIXEL_BITS,
    )
    return centre_by_mass(ink)
