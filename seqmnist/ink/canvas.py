"""The drawing canvas's Fabric.js objects become strokes."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np

from seqmnist.arrays import Array
from seqmnist.ink.strokes import prepare_strokes

CANVAS_SIDE = 280
PEN_WIDTH = 16
TAP_SIZE = 10.0  # a fingertip slips this many pixels without meaning to draw

_ALONG = np.linspace(0.25, 1, 4)[:, None]
_QUADRATIC = np.hstack([(1 - _ALONG) ** 2, 2 * _ALONG * (1 - _ALONG), _ALONG**2])


def _points(path: Sequence[Sequence[Any]]) -> Array:
    points: list[Any] = []
    for command, *numbers in path:
        if command == "Q":
            points.extend(_QUADRATIC @ np.array([points[-1], numbers[:2], numbers[2:]]))
        else:
            points.append(numbers)
    return np.array(points, float)


def stroke_of(shape: Mapping[str, Any]) -> Array:
    """Where a path is on screen. The Edit tool moves, scales and turns it about its centre."""
    points = _points(shape["path"])
    points -= (points.min(axis=0) + points.max(axis=0)) / 2
    points *= [shape[f"scale{axis}"] * (-1 if shape[f"flip{axis}"] else 1) for axis in "XY"]
    cos, sin = np.cos(np.radians(shape["angle"])), np.sin(np.radians(shape["angle"]))
    placed: Array = points @ np.array([[cos, sin], [-sin, cos]]) + [shape["left"], shape["top"]]
    return placed


def prepare_canvas(shapes: Sequence[Mapping[str, Any]]) -> Array:
    return prepare_strokes([stroke_of(shape) for shape in shapes if "path" in shape], TAP_SIZE)
