"""Take away what is printed or drawn around writing: boxes, combs, rings and underlines."""

import cv2
import numpy as np

from seqmnist.arrays import Array, Mask, Pixels
from seqmnist.ink.paper import bridged

_SMALLEST = 20  # pixels
_MOST_TILT = 0.25  # radians
_PERSPECTIVE = (-0.03, 0, 0.03)  # by which a side may differ from the tilt of the whole
_THIN = 0.1  # of a box's shorter side
_AROUND = np.ones((3, 3), np.uint8)


def _straight(shape: Pixels, angle: float, length: float) -> Pixels:
    """Where the shape holds a straight line so long, at about that angle."""
    found = np.zeros_like(shape)
    for turned in angle + np.array(_PERSPECTIVE):
        x, y = (
            (length / 2 * np.array([np.cos(turned), np.sin(turned)])).round().astype(int).tolist()
        )
        ruler = np.zeros((2 * abs(y) + 1, 2 * abs(x) + 1), np.uint8)
        cv2.line(ruler, (abs(x) - x, abs(y) - y), (abs(x) + x, abs(y) + y), 1)
        if (middles := cv2.erode(shape, ruler, borderValue=0)).any():
            found |= cv2.dilate(middles, ruler)
    return found


def _sides(patch: Mask) -> tuple[Mask, int]:
    """The thin, straight lines that cross a patch, if they make boxes, and how many stand up."""
    shape = np.pad(patch, 1).astype(np.uint8)
    _, extent, degrees = cv2.minAreaRect(cv2.findNonZero(shape))
    tilt, shorter = np.radians((degrees + 45) % 90 - 45), min(extent)
    width = 2 * np.quantile(cv2.distanceTransform(shape, cv2.DIST_L2, 3)[shape > 0], 0.75) - 1
    if abs(tilt) < _MOST_TILT and width < _THIN * shorter:
        lenient = cv2.dilate(shape, _AROUND)
        posts = _straight(lenient, tilt + np.pi / 2, 0.85 * shorter)
        if cv2.boundingRect(posts)[2] > 0.5 * patch.shape[1]:
            floors = _straight(lenient, tilt, 0.85 * shorter)
            count = (cv2.connectedComponents(posts)[0] - 1) * floors.any()
            return cv2.erode(np.maximum(posts, floors), _AROUND)[1:-1, 1:-1] > 0, int(count)
    return np.zeros_like(patch), 0


def _holds_writing(outline: Mask, ink: Mask, least: float) -> bool:
    filled = np.zeros(outline.shape, np.uint8)
    edges, _ = cv2.findContours(
        outline.astype(np.uint8), cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE
    )
    cv2.drawContours(filled, edges, -1, 1, cv2.FILLED)
    _, _, stats, _ = cv2.connectedComponentsWithStats(filled * ink)
    return bool((stats[1:, cv2.CC_STAT_HEIGHT] > least * min(outline.shape)).any())


def _surround(patch: Mask, others: Mask) -> Mask:
    """The part of a patch that only surrounds writing. Writing may touch a row of boxes."""
    sides, posts = _sides(patch)
    if posts > 3 or (posts and _holds_writing(np.ones_like(patch), others, least=0.25)):
        return sides
    is_ring = _holds_writing(patch, others, least=0.35)
    return patch if is_ring else np.zeros_like(patch)


def without_boxes(ink: Array, threshold: float) -> Array:
    shapes = ink > threshold
    _, labels, stats, _ = cv2.connectedComponentsWithStats(shapes.astype(np.uint8))
    gone, tallest = np.zeros(ink.shape, np.uint8), stats[1:, 3].max(initial=0)
    for label, (left, top, width, height, _) in enumerate(stats[1:].tolist(), 1):
        box = np.s_[top : top + height, left : left + width]
        patch = labels[box] == label
        if 1.5 * tallest < width < ink.shape[1] and height < 0.3 * tallest:
            gone[box] |= patch
        elif min(width, height) >= _SMALLEST and height < len(ink):  # else the paper is squared
            gone[box] |= _surround(patch, shapes[box] & ~patch)
    if not gone.any():
        return ink
    rest = np.where(cv2.dilate(gone, _AROUND), 0, ink).astype(np.float32)
    return bridged(rest, ink, gone > 0)
