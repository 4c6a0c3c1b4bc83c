"""Pen strokes become the images that the networks see."""

from collections.abc import Sequence

import numpy as np

from seqmnist.arrays import Array
from seqmnist.ink.field import draw_lines
from seqmnist.ink.line import Line, draw_line
from seqmnist.ink.marks import (
    MAX_LINES,
    CrowdedError,
    NoInkError,
    lines_of,
    parts_of_a_symbol,
    with_points,
    without_strays,
)

MAX_STROKES, MAX_POINTS = 1000, 50_000  # in one drawing


def _with_boxes(strokes: Sequence[Array], tap_size: float) -> tuple[list[Array], Array]:
    strokes = [stroke for stroke in strokes if len(stroke)]
    if not any(np.ptp(stroke, axis=0).max() > tap_size for stroke in strokes):
        raise NoInkError
    return strokes, np.array([[*stroke.min(axis=0), *stroke.max(axis=0)] for stroke in strokes])


def draw_symbol(strokes: Sequence[Array], tap_size: float = 0.0) -> Array:
    """All of it as one 28 × 28 image, however its strokes lie."""
    strokes, boxes = _with_boxes(strokes, tap_size)
    return draw_lines([strokes[mark] for mark in parts_of_a_symbol(boxes)])


def prepare_strokes(strokes: Sequence[Array], tap_size: float = 0.0) -> list[Line]:
    """Strokes are (points, 2) at any scale, y down. Those within `tap_size` make no digit."""
    strokes, boxes = _with_boxes(strokes, tap_size)
    lines = [line for line in lines_of(boxes) if np.ptp(boxes[line, 1::2]) > tap_size]
    # The bars of an equals sign lie one above the other too.
    is_upright = boxes[:, 3] - boxes[:, 1] > 0.7 * (boxes[:, 2] - boxes[:, 0])
    if len(lines) < 2 or not all(is_upright[line].any() for line in lines):
        lines = [np.arange(len(boxes))]
    if len(lines) > MAX_LINES:
        raise CrowdedError
    return [_line([strokes[mark] for mark in line], boxes[line]) for line in lines]


def _line(strokes: Sequence[Array], boxes: Array) -> Line:
    kept = without_strays(boxes)
    return Line(
        draw_lines([strokes[mark] for mark in kept]),
        draw_line([strokes[mark] for mark in with_points(boxes, kept)]),
    )
