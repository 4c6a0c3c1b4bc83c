"""A picture of handwriting becomes the images that the network sees, one for each digit."""

from dataclasses import dataclass

import cv2
import numpy as np

from seqmnist.arrays import Array, Indices, Mask, Pixels
from seqmnist.errors import UserError
from seqmnist.ink.field import BOX, FINE, PEN, SIDE, centre_by_mass
from seqmnist.ink.marks import NoInkError, group_digits
from seqmnist.ink.paper import inkiness, shrink, without_desk, without_rules

MAX_DIGITS = 20
_WORK_SIDE = 720
_SMALLEST_DIGIT = 7  # pixels
_THINNEST, _BOLDEST = 1.7, 4.2  # MNIST's stroke widths, in its own pixels
_MANY_PATCHES = 60
_MOST_MARKS = 300


@dataclass(frozen=True)
class Prepared:
    """The way from a picture to its digits."""

    original: Pixels
    ink: Array  # the paper taken away
    digits: list[Array]  # each digit's own ink, cropped
    images: list[Array]  # and as 28 × 28


def unprepared(rgb: Pixels) -> Array:
    """What most demos do: make it grey, and squeeze it to 28 × 28."""
    grey = cv2.cvtColor(rgb, cv2.COLOR_RGB2GRAY)
    return cv2.resize(grey, (SIDE, SIDE), interpolation=cv2.INTER_AREA) / np.float32(255)


def prepare_picture(rgb: Pixels) -> Prepared:
    original = shrink(rgb, _WORK_SIDE)
    ink, masks = _find_digits(original)
    left, top, width, height = cv2.boundingRect(np.any(masks, axis=0).astype(np.uint8))
    zoom = max(rgb.shape[:2]) / max(original.shape[:2])
    if zoom > 1.5 and max(width, height) < 60:  # look again, more closely
        box = np.array([top, top + height, left, left + width]) + [-40, 40, -40, 40]
        top, bottom, left, right = (box * zoom).clip(0).astype(int)
        ink, masks = _find_digits(shrink(rgb[top:bottom, left:right], _WORK_SIDE))
    digits = [_crop(ink, mask) for mask in masks]
    return Prepared(original, ink / ink.max(), digits, [_as_mnist(digit) for digit in digits])


def _find_digits(rgb: Pixels) -> tuple[Array, list[Mask]]:
    ink, grain, even = inkiness(without_desk(rgb))
    ink = without_rules(ink, grain)
    if cv2.connectedComponents((ink > 0.4 * ink.max()).astype(np.uint8))[0] > _MANY_PATCHES:
        ink = cv2.GaussianBlur(ink, (0, 0), max(ink.shape) / 150)  # chalk or spray joins up
    level = _ink_level(ink, grain, even)
    labels, boxes, weights = _patches(ink, max(0.33 * level, 0.8 * grain))

    # Faint patches are smudges, and those at the rim are the edge of the page or the desk.
    strong = np.bincount(labels[ink > 0.55 * level], minlength=len(boxes) + 1)[1:] > 0
    kept = strong & _likely(boxes, weights * strong, ink.shape, even)
    marks = np.flatnonzero(kept)
    if len(marks) > _MOST_MARKS:
        raise UserError("This picture is too busy to find a digit in. Crop it closer.")
    sizes = (boxes[:, 2:] - boxes[:, :2]).max(axis=1)
    if sizes[marks].max(initial=0) < _SMALLEST_DIGIT:
        raise NoInkError
    digits = [marks[group] for group in group_digits(boxes[marks])]
    # Specks that happen to lie together are no digit: it has at least one stroke of some length.
    digits = [digit for digit in digits if sizes[digit].max() >= 0.25 * np.ptp(boxes[digit, 1::2])]
    masks = [np.isin(labels, digit + 1) for digit in digits]
    _check_shapes(masks)
    return ink, masks


def _patches(ink: Array, threshold: float) -> tuple[Indices, Array, Array]:
    """Connected patches: a label for each pixel, and each patch's box and weight."""
    _, labels, stats, _ = cv2.connectedComponentsWithStats((ink > threshold).astype(np.uint8))
    corner, size = stats[1:, :2], stats[1:, 2:4]
    energy = np.bincount(labels.ravel(), ink.ravel() ** 2)[1:]
    # A stroke outweighs a blot of the same ink.
    return labels, np.hstack([corner, corner + size]), np.sqrt(energy) * size.max(axis=1)


def _likely(boxes: Array, weights: Array, shape: tuple[int, ...], even: bool) -> Mask:
    """Which patches may be writing. One at the rim may be a shadow's corner, or the page's edge."""
    size = np.array(shape[::-1])
    touching = np.hstack([boxes[:, :2] <= 0, boxes[:, 2:] >= size])
    inner = ~touching.any(axis=1)
    extent = (boxes[:, 2:] - boxes[:, :2]) / size
    middle = (boxes[:, 2:] + boxes[:, :2]) / 2 / size
    hugging = ((extent < 0.3) & (np.abs(middle - 0.5) > 0.35)).any(axis=1)
    framing = (extent > 0.95).any(axis=1)
    clear_digit = inner & (weights > 0.04 * weights.max(initial=0)) & (extent.max(axis=1) > 0.08)
    doubtful = hugging | framing if clear_digit.any() else hugging & (not even)
    likely: Mask = inner | ~doubtful
    return likely


def _ink_level(ink: Array, grain: float, even: bool) -> float:
    """How strong the pen's ink is, judged by the weightiest patch."""
    labels, boxes, weights = _patches(ink, max(1.2 * grain, 0.2 * float(ink.max())))
    weights *= _likely(boxes, weights, ink.shape, even)
    if not weights.any():
        raise NoInkError
    weightiest = np.argmax(weights)
    level = float(np.quantile(ink[labels == weightiest + 1], 0.9))
    # What a shadow leaves behind is faint, and runs off the edge of the picture.
    at_rim = boxes[weightiest, :2].min() == 0 or (boxes[weightiest, 2:] == ink.shape[::-1]).any()
    if level < (3.5 if at_rim else 1.6) * grain:
        raise NoInkError
    return level


def _check_shapes(masks: list[Mask]) -> None:
    if not masks:
        raise NoInkError
    if len(masks) > MAX_DIGITS:
        raise UserError(f"This picture has more than {MAX_DIGITS} digits. Crop it closer.")
    for mask in masks:
        _, _, width, height = cv2.boundingRect(mask.astype(np.uint8))
        longer = max(width, height)
        is_blot = mask.sum() > 0.75 * longer**2
        if longer < 0.012 * max(mask.shape) or is_blot:
            raise NoInkError


def _crop(ink: Array, mask: Mask) -> Array:
    """One digit's ink in 0-1, with its soft edge."""
    soft = cv2.dilate(mask.astype(np.uint8), np.ones((3, 3), np.uint8))
    own = np.minimum(ink * soft / np.quantile(ink[mask], 0.8), 1).astype(np.float32)
    left, top, width, height = cv2.boundingRect((own > 0.1).astype(np.uint8))
    cropped: Array = own[top : top + height, left : left + width]
    return cropped


def _fit(ink: Array, side: float) -> Array:
    """Scale to `side` on the fine grid, with a margin for the pen."""
    scale = side * FINE / max(ink.shape)
    size = np.maximum(np.array(ink.shape[::-1]) * scale, 1).round().astype(int).tolist()
    fitted: Array = np.pad(cv2.resize(ink, size, interpolation=cv2.INTER_AREA), 4 * FINE)
    return fitted


def _as_mnist(digit: Array) -> Array:
    """Ink as wide as MNIST's is only scaled. Any other is traced again with MNIST's pen."""
    from skimage.morphology import skeletonize  # slow to import, and drawing does not need it

    enlarge = max(BOX * FINE / max(digit.shape), 1)
    smooth = cv2.resize(digit, None, fx=enlarge, fy=enlarge, interpolation=cv2.INTER_LINEAR)
    shape = np.pad(smooth > 0.4, 1)
    skeleton = skeletonize(shape)
    depth = cv2.distanceTransform(shape.astype(np.uint8), cv2.DIST_L2, 5)
    width = (2 * np.median(depth[skeleton]) - 0.5) * BOX / max(smooth.shape)
    # At MNIST's own size there is no finer detail to trace.
    if _THINNEST <= width <= _BOLDEST or abs(max(digit.shape) - BOX) <= 1:
        return centre_by_mass((_fit(digit, BOX) * 255).astype(np.uint8))

    line = shape if width < _THINNEST else skeleton
    left, top, across, down = cv2.boundingRect(line.astype(np.uint8))
    added = PEN - 0.4 - width if width < _THINNEST else PEN
    fitted = _fit(line[top : top + down, left : left + across].astype(np.float32), BOX - added)
    away = cv2.distanceTransform((fitted == 0).astype(np.uint8), cv2.DIST_L2, 5)
    return centre_by_mass((away <= added * FINE / 2).astype(np.uint8) * 255)
