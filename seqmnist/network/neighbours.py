"""Digits that touch have no gap to be told apart by, so a network is asked."""

import cv2
import numpy as np

from seqmnist.arrays import Array
from seqmnist.ink.field import BOX, FINE, centre_by_mass
from seqmnist.ink.marks import SeveralDigitsError
from seqmnist.network.trace import probabilities
from seqmnist.network.weights import Network

# Chosen on validation digits, alone and pushed together in pairs.
_WIDE = 0.8  # times its height
_SURE = 0.8
_DOUBT_RATIO = 3


def _refitted(part: Array) -> Array:
    scale = BOX * FINE / max(part.shape)
    return centre_by_mass((cv2.resize(part, None, fx=scale, fy=scale) * 255).astype(np.uint8))


def check_one_digit(judge: Network, image: Array) -> None:
    """Refuse a wide image whose two halves are each a much surer digit than the whole."""
    left, top, width, height = cv2.boundingRect((image > 0.4).astype(np.uint8))
    if width <= _WIDE * height:
        return
    doubt = 1 - probabilities(judge, image[None])[-1].max()
    if doubt < 0.003:  # no half could do better, so spare the reading
        return
    ink = image[top : top + height, left : left + width]
    halves: list[Array] = []
    for cut in range(max(round(0.2 * width), 1), round(0.8 * width) + 1):
        pair = ink[:, :cut], ink[:, cut:]
        if all((half > 0.4).any(axis=1).mean() > 0.8 for half in pair):  # each of full height
            halves += map(_refitted, pair)
    if halves:
        sure = probabilities(judge, np.stack(halves))[-1].max(axis=-1).reshape(-1, 2)
        if sure.min(axis=1).max() > max(_SURE, 1 - doubt / _DOUBT_RATIO):
            raise SeveralDigitsError
