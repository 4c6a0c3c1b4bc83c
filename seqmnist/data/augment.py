"""Random distortion, so that training digits vary the way people's drawings do."""

import cv2
import numpy as np

from seqmnist.arrays import Array
from seqmnist.ink.field import SIDE

_KNOTS = 4  # the elastic bend is a smooth field through this many points each way
_PADDED = SIDE + 2


def _basis() -> Array:
    """Fields whose weighted sum says where each pixel is taken from: x, y, 1 and the bumps."""
    y, x = np.mgrid[:SIDE, :SIDE] - SIDE / 2
    knots = np.eye(_KNOTS**2).reshape(-1, _KNOTS, _KNOTS)
    bumps = [cv2.resize(knot, (SIDE, SIDE), interpolation=cv2.INTER_CUBIC) for knot in knots]
    return np.array([x, y, np.ones_like(x), *bumps], np.float32).reshape(-1, SIDE * SIDE)


_BASIS = _basis()


def distort(images: Array, strength: float, rng: np.random.Generator) -> Array:
    """Rotate, shear, scale, shift, bend and re-ink each of at most 1,024 images."""
    count = len(images)
    # Some digits are left nearly alone, so clean ones stay familiar.
    amount = strength * rng.uniform(0.2, 1.2, count)
    turn, shear, zoom, stretch, weight = rng.uniform(-1, 1, (5, count)) * amount

    mix = rng.standard_normal((2, count, len(_BASIS)), np.float32)
    mix *= amount[:, None]  # shift and bend are about a pixel at full strength
    cos, sin = np.cos(0.25 * turn), np.sin(0.25 * turn)
    width, height = np.exp(0.12 * zoom + 0.2 * stretch), np.exp(0.12 * zoom)
    mix[0, :, 0], mix[0, :, 1] = width * cos, width * (0.25 * shear - sin)
    mix[1, :, 0], mix[1, :, 1] = height * sin, height * cos
    mix[:, :, 2] = 0.7 * mix[:, :, 2] + SIDE / 2 + 1
    x, y = (mix @ _BASIS).clip(0, _PADDED - 1)

    # One tall picture, with blank borders between digits, needs one call to OpenCV.
    padded = np.zeros((count, _PADDED, _PADDED), np.float32)
    padded[:, 1:-1, 1:-1] = images
    y += _PADDED * np.arange(count, dtype=np.float32)[:, None]
    bent = cv2.remap(padded.reshape(-1, _PADDED), x, y, cv2.INTER_LINEAR)

    # A stroke's soft edge is raised to thicken it, or cut away to thin it.
    cut = np.clip(-0.3 * weight, 0, 0.5).astype(np.float32)[:, None]
    gain = (1 + 1.5 * np.maximum(weight, 0)).astype(np.float32)[:, None] / (1 - cut)
    inked: Array = ((bent - cut) * gain).clip(0, 1)
    return inked.reshape(images.shape)


def jolt(images: Array, strength: float, rng: np.random.Generator) -> Array:
    """Shift some by a pixel. Bending would blur the textures that tell pictures of things apart."""
    shifts = (
        (rng.standard_normal((len(images), 2)) * 0.4 * strength).round().clip(-2, 2).astype(int)
    )
    padded = np.pad(images, ((0, 0), (2, 2), (2, 2)), "edge")
    windows = np.lib.stride_tricks.sliding_window_view(padded, (SIDE, SIDE), axis=(1, 2))
    shifted: Array = windows[np.arange(len(images)), *(shifts.T + 2)]
    return shifted
