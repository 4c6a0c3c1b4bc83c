"""How a set of the user's own looks, and so how anything is made 28 × 28 for its networks.

Training, `predict` and the pages all come through here.
"""

from collections.abc import Iterable, Sequence
from enum import StrEnum

import cv2
import numpy as np

from seqmnist.arrays import Array, Pixels
from seqmnist.errors import UserError
from seqmnist.ink.field import SIDE
from seqmnist.ink.marks import CrowdedError
from seqmnist.ink.pictures import symbol_ink, unprepared
from seqmnist.ink.strokes import draw_symbol
from seqmnist.ink.tracing import as_digit

_RIM = np.pad(np.zeros((SIDE - 2, SIDE - 2), bool), 1, constant_values=True)
_CLEARLY = 64  # grey levels from black or white
_BROAD = np.ones((6, 6), np.uint8)  # no pen stroke holds a square so large
_MOST_INK = 0.4  # of the pixels


class Look(StrEnum):
    LIGHT_INK = "light ink"  # on a dark ground, as in MNIST
    DARK_INK = "dark ink"  # on a light one, in a set that came so at 28 × 28
    PICTURES = "pictures"  # of things, as in Fashion-MNIST

    @property
    def is_ink(self) -> bool:
        return self is not Look.PICTURES

    def of_strokes(self, strokes: Sequence[Array], tap_size: float = 0.0) -> Pixels:
        return self._on_its_ground(_as_pixels(draw_symbol(strokes, tap_size)))

    def of_picture(self, rgb: Pixels) -> Pixels:
        if not self.is_ink or is_ready(rgb):
            return self.of_ready(_as_pixels(unprepared(rgb))[None]).squeeze(0)
        try:
            return self._on_its_ground(_as_pixels(as_digit(symbol_ink(rgb), may_be_filled=True)))
        except CrowdedError:
            raise UserError("This holds too many marks for one symbol.") from None

    def of_ready(self, pixels: Pixels) -> Pixels:
        """(count, 28, 28) pictures are left alone, but for ink on the opposite ground."""
        if not self.is_ink:
            return pixels
        opposite = self._on_its_ground(_grounds(pixels)) > 255 - _CLEARLY
        return np.where(opposite[:, None, None], ~pixels, pixels) if opposite.any() else pixels

    def _on_its_ground(self, pixels: Pixels) -> Pixels:
        return ~pixels if self is Look.DARK_INK else pixels


def is_ready(picture: Pixels) -> bool:
    return picture.shape[:2] == (SIDE, SIDE)


def _as_pixels(image: Array) -> Pixels:
    pixels: Pixels = (255 * image).round().astype(np.uint8)
    return pixels


def _grounds(pixels: Pixels) -> Pixels:
    grounds: Pixels = np.median(pixels[:, _RIM], axis=1).astype(np.uint8)
    return grounds


def _is_handwriting(rgb: Pixels) -> bool:
    """Whether it is thin strokes on a ground that is bare."""
    plain = Look.PICTURES.of_picture(rgb).astype(int)
    try:
        ink = Look.LIGHT_INK.of_picture(rgb) > _CLEARLY
    except UserError:
        return False
    broad = cv2.morphologyEx(ink.astype(np.uint8), cv2.MORPH_OPEN, _BROAD)
    # A scene has edges everywhere, and paper only where the pen has been.
    detail = np.abs(plain - cv2.medianBlur(plain.astype(np.uint8), 9)) > 12
    return bool(broad.sum() < ink.sum() / 3 and max(ink.mean(), detail.mean()) < _MOST_INK)


def look_of(sample: Iterable[Pixels]) -> Look:
    """From some RGB pictures of a set, of which only one is held at a time."""
    seen = [(_is_handwriting(rgb), is_ready(rgb), Look.PICTURES.of_picture(rgb)) for rgb in sample]
    if not seen:
        return Look.LIGHT_INK
    handwritten, ready, plain = zip(*seen, strict=True)
    if np.mean(handwritten) < 0.55:
        return Look.PICTURES
    if not all(ready):
        return Look.LIGHT_INK
    grounds = _grounds(np.array(plain))
    for look in (Look.LIGHT_INK, Look.DARK_INK):
        if np.mean(look._on_its_ground(grounds) < 128) >= 0.9:
            return look
    return Look.PICTURES  # its ground may be just what tells its classes apart
