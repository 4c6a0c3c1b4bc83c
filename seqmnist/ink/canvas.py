"""The drawing canvas's SVG paths become strokes."""

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np

from seqmnist.arrays import Array
from seqmnist.ink.line import Line
from seqmnist.ink.strokes import prepare_strokes

TAP_SIZE = 10.0  # a fingertip slips this many pixels without meaning to draw


class Sheet(NamedTuple):
    width: int
    height: int
    pen: int


SQUARE, WIDE = Sheet(280, 280, pen=16), Sheet(560, 200, pen=11)

Path = Sequence[Sequence[Any]]  # ["M", x, y], ["Q", cx, cy, x, y] …, ["L", x, y]

_ALONG = np.linspace(0.25, 1, 4)[:, None]
_QUADRATIC = np.hstack([(1 - _ALONG) ** 2, 2 * _ALONG * (1 - _ALONG), _ALONG**2])


def _points(path: Path) -> Array:
    points: list[Any] = []
    for command, *numbers in path:
        if command == "Q" and points:
            points.extend(_QUADRATIC @ np.array([points[-1], numbers[:2], numbers[2:]]))
        else:
            points.append(numbers[-2:])
    return np.array(points, float)


def _visible(points: Array, sheet: Sheet) -> list[Array]:
    """The pieces of a stroke that leave ink. The canvas follows the pen beyond its edge too."""
    low, high = -sheet.pen / 2, np.array([sheet.width, sheet.height]) + sheet.pen / 2
    along = np.arange(len(points))
    # Points are added where the stroke crosses a line through one of the edges.
    with np.errstate(divide="ignore", invalid="ignore"):
        shares = np.hstack([(edge - points[:-1]) / np.diff(points, axis=0) for edge in (low, high)])
    at = np.union1d(along, (along[:-1, None] + shares)[(shares > 0) & (shares < 1)])
    points = np.column_stack([np.interp(at, along, values) for values in points.T])
    inside: Any = ((points > low - 1e-6) & (points < high + 1e-6)).all(axis=1)
    pieces = np.split(np.arange(len(points)), np.flatnonzero(np.diff(inside)) + 1)
    return [points[piece] for piece in pieces if inside[piece[0]]]


def strokes_of(paths: Sequence[Path], sheet: Sheet = SQUARE) -> list[Array]:
    return [piece for path in paths for piece in _visible(_points(path), sheet)]


def prepare_canvas(paths: Sequence[Path], sheet: Sheet = SQUARE) -> list[Line]:
    return prepare_strokes(strokes_of(paths, sheet), TAP_SIZE)
