"""Test digits redrawn as people draw on a canvas: tilted, of any size, anywhere."""

from functools import cache

import cv2
import numpy as np

from seqmnist.arrays import Array, Indices, Pixels
from seqmnist.data.mnist import testing_digits
from seqmnist.errors import UserError
from seqmnist.ink.field import SIDE
from seqmnist.ink.pictures import prepare_picture, unprepared

SIMULATED_DIGITS = 400
_SHEET = 96


def _on_a_sheet(pixels: Pixels, rng: np.random.Generator) -> Pixels:
    size = rng.uniform(0.45, 1.0)
    placing = cv2.getRotationMatrix2D((0, 0), rng.uniform(-25, 25), size * _SHEET / SIDE)
    centre = _SHEET * (0.5 + rng.uniform(-1, 1, 2) * (1.05 - size) / 2)
    placing[:, 2] = centre - placing[:, :2] @ [SIDE / 2, SIDE / 2]
    return cv2.cvtColor(cv2.warpAffine(pixels, placing, (_SHEET, _SHEET)), cv2.COLOR_GRAY2RGB)


def _prepared(sheet: Pixels) -> Array:
    try:
        return prepare_picture(sheet).lines[0].as_digit
    except UserError:
        return np.zeros((SIDE, SIDE), np.float32)


@cache
def simulated_drawings() -> tuple[dict[str, Array], Indices]:
    """The same drawings "squeezed" and "prepared" to 28 × 28, and their labels."""
    rng, digits = np.random.default_rng(0), testing_digits()
    digits = digits[:: len(digits) // SIMULATED_DIGITS]
    sheets = [_on_a_sheet(pixels, rng) for pixels in digits.pixels]
    ways = {"squeezed": unprepared, "prepared": _prepared}
    return {name: np.stack(list(map(way, sheets))) for name, way in ways.items()}, digits.labels
