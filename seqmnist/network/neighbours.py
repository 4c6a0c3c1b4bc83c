"""Digits that touch have no gap to be told apart by, so a network is asked."""

import cv2
import numpy as np

from seqmnist.arrays import Array
from seqmnist.ink.field import BOX, FINE, centre_by_mass
from seqmnist.ink.marks import SeveralDigitsError
from seqmnist.network.trace import probabilities
from seqmnist.network.weights import Network

_SURE = 0.9


def _refitted(part: Array) -> Array:
    scale = BOX * FINE / max(part.shape)
    return centre_by_mass((cv2.resize(part, None, fx=scale, fy=scale) * 255).astype(np.uint8))


def check_one_digit(judge: Network, image: Array) -> None:
    """Refuse a wide image whose two halves are each a surer digit than the whole."""
    left, top, width, height = cv2.boundingRect((image > 0.4).astype(np.uint8))
    if width <= height:
        return
    ink = image[top : top + height, left : left + width]
    halves = [
        _refitted(half)
        for cut in range(round(0.35 * width), round(0.65 * width) + 1)
        for pair in [(ink[:, :cut], ink[:, cut:])]
        if all((half.max(axis=1) > 0.4).mean() > 0.8 for half in pair)  # each as tall as the whole
        for half in pair
    ]
    if halves:
        whole, *sure = probabilities(judge, np.stack([image, *halves]))[-1].max(axis=-1)
        if np.reshape(sure, (-1, 2)).min(axis=1).max() > max(whole, _SURE):
            raise SeveralDigitsError
