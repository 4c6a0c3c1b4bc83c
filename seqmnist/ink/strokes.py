"""Pen strokes become the image that the network sees."""

from collections.abc import Sequence

import numpy as np

from seqmnist.arrays import Array
from seqmnist.ink.field import draw_lines
from seqmnist.ink.marks import NoInkError, SeveralDigitsError, group_digits

MAX_STROKES, MAX_POINTS = 1000, 50_000  # in one drawing


def prepare_strokes(strokes: Sequence[Array], tap_size: float = 0.0) -> Array:
    """Strokes are (points, 2) at any scale, y down. Those within `tap_size` make no digit."""
    strokes = [stroke for stroke in strokes if len(stroke)]
    if not any(np.ptp(stroke, axis=0).max() > tap_size for stroke in strokes):
        raise NoInkError
    boxes = np.array([[*stroke.min(axis=0), *stroke.max(axis=0)] for stroke in strokes])
    digits = group_digits(boxes)
    if len(digits) > 1:
        raise SeveralDigitsError
    return draw_lines([strokes[mark] for mark in digits[0]])
