"""Which marks belong to which digit. A mark is a pen stroke, or a patch of ink in a picture."""

import numpy as np

from seqmnist.arrays import Array
from seqmnist.errors import UserError

# Each is a share of the digit's size.
_SPECK = 0.05  # a mark this small is never part of it
_SMALL = 0.25  # one this small is part of it only when near
_NEAR = 0.2
_FAR = 0.6  # and nothing half its size is, this far off
_FULL_HEIGHT = 0.6
_WIDEST = 2.1  # times its height


class NoInkError(UserError):
    def __init__(self) -> None:
        super().__init__("No ink was found.")


class SeveralDigitsError(UserError):
    def __init__(self) -> None:
        super().__init__(
            "That looks like several digits side by side. Draw one at a time, or in a picture "
            "leave a gap between them."
        )


def _gaps(boxes: Array, others: Array) -> Array:
    """From each (left, top, right, bottom) box to the box around the others."""
    low, high = others[:, :2].min(axis=0), others[:, 2:].max(axis=0)
    apart = np.maximum(np.maximum(boxes[:, :2] - high, low - boxes[:, 2:]), 0)
    gaps: Array = np.hypot(*apart.T)
    return gaps


def _without_strays(boxes: Array) -> Array:
    sizes = (boxes[:, 2:] - boxes[:, :2]).max(axis=1)
    kept = sizes >= 0.5 * sizes.max()
    while True:  # a broken stroke is gathered piece by piece
        size = max(np.ptp(boxes[kept, 0::2]), np.ptp(boxes[kept, 1::2]))
        reach = np.where(sizes < _SMALL * sizes.max(), _NEAR, _FAR) * size
        joining = ~kept & (sizes > _SPECK * sizes.max()) & (_gaps(boxes, boxes[kept]) <= reach)
        if not joining.any():
            return np.flatnonzero(kept)
        kept |= joining


def group_digits(boxes: Array) -> list[list[int]]:
    """The marks of each digit, from left to right. Accidental taps and specks are left out."""
    columns: list[list[int]] = []
    for mark in sorted(_without_strays(boxes), key=lambda mark: boxes[mark, 0]):
        if columns and not _stands_apart(boxes[columns[-1]], boxes[[mark]]):
            columns[-1].append(mark)
        else:
            columns.append([mark])

    heights = [np.ptp(boxes[column, 1::2]) for column in columns]
    digits = [c for c, h in zip(columns, heights, strict=True) if h >= _FULL_HEIGHT * max(heights)]
    for column in columns:
        if column not in digits:  # a loose bar or flag joins the nearest digit
            min(digits, key=lambda digit: _gaps(boxes[column], boxes[digit]).min()).extend(column)
    if any(np.ptp(boxes[digit, 0::2]) > _WIDEST * np.ptp(boxes[digit, 1::2]) for digit in digits):
        raise UserError(
            "That is too wide for one digit. It may be a line, or several digits side by side."
        )
    return digits


def _stands_apart(left: Array, right: Array) -> bool:
    both = np.concatenate([left, right])
    height, width = np.ptp(both[:, 1::2]), np.ptp(both[:, 0::2])
    gap = right[:, 0].min() - left[:, 2].max()
    # Two halves of one 0 or 4 are close. Slanted neighbours may overlap, but make a wide pair.
    both_tall = min(np.ptp(left[:, 1::2]), np.ptp(right[:, 1::2])) > 0.85 * height
    needed = 0.04 if both_tall else 0.12
    return bool(gap > needed * height or (width > 1.1 * height and gap > -0.03 * height))
