"""Pen strokes become the images that the networks see."""

from collections.abc import Sequence

import numpy as np

from seqmnist.arrays import Array
from seqmnist.ink.field import draw_lines
from seqmnist.ink.line import Line, draw_line
from seqmnist.ink.marks import NoInkError, with_points, without_strays

MAX_STROKES, MAX_POINTS = 1000, 50_000  # in one drawing


def prepare_strokes(strokes: Sequence[Array], tap_size: float = 0.0) -> Line:
    """Strokes are (points, 2) at any scale, y down. Those within `tap_size` make no digit."""
    strokes = [stroke for stroke in strokes if len(stroke)]
    if not any(np.ptp(stroke, axis=0).max() > tap_size for stroke in strokes):
        raise NoInkError
    boxes = np.array([[*stroke.min(axis=0), *stroke.max(axis=0)] for stroke in strokes])
    kept = without_strays(boxes)
    return Line(
        draw_lines([strokes[mark] for mark in kept]),
        draw_line([strokes[mark] for mark in with_points(boxes, kept)]),
    )
