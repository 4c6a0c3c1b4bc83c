"""A picture of handwriting becomes the images that the networks see, line by line."""

from collections.abc import Callable
from dataclasses import dataclass

import cv2
import numpy as np

from seqmnist.arrays import Array, Indices, Mask, Pixels
from seqmnist.ink.boxes import without_boxes
from seqmnist.ink.field import SIDE
from seqmnist.ink.line import Line
from seqmnist.ink.marks import (
    MAX_LINES,
    CrowdedError,
    NoInkError,
    lines_of,
    parts_of_a_symbol,
    sizes_of,
    with_points,
    without_strays,
)
from seqmnist.ink.paper import inkiness, scale_of, shrink, without_desk, without_rules
from seqmnist.ink.tracing import as_digit, as_number

_WORK_SIDE = 720
_SMALLEST_DIGIT = 7  # pixels
_BLOT = 0.55  # as thick as this, for its length
_GENTLE = 1.5  # an edge so soft would go from black to white this often along the mark
_MANY_PATCHES = 60
_MOST_MARKS = 600
_SPECK = 0.04  # of a symbol's largest mark: smaller than the dot of an i

# Where each line is: without any decimal points, and with them.
_Masks = list[tuple[Mask, Mask]]
_Finder = Callable[[Pixels], tuple[Array, _Masks]]


@dataclass(frozen=True)
class Prepared:
    """The way from a picture to its lines of writing."""

    original: Pixels
    ink: Array  # the paper taken away
    crops: list[Array]  # each line's own ink
    lines: list[Line]


def unprepared(rgb: Pixels) -> Array:
    """What most demos do: make it grey, and squeeze it to 28 × 28."""
    grey = cv2.cvtColor(rgb, cv2.COLOR_RGB2GRAY)
    return cv2.resize(grey, (SIDE, SIDE), interpolation=cv2.INTER_AREA) / np.float32(255)


def _to_work_on(rgb: Pixels) -> Pixels:
    """A strip of one long line keeps as many pixels as a page does."""
    height, width = rgb.shape[:2]
    return shrink(rgb, round(_WORK_SIDE * np.sqrt(np.clip(width / height / 2, 1, 16))))


def _looked_at(rgb: Pixels, find: _Finder) -> tuple[Pixels, Array, _Masks]:
    original = _to_work_on(rgb)
    ink, masks = find(original)
    boxes = np.array([cv2.boundingRect(mask.astype(np.uint8)) for mask, _ in masks])
    zoom = max(rgb.shape[:2]) / max(original.shape[:2])
    if zoom > 1.5 and np.median(boxes[:, 3]) < 60:  # look again, more closely
        low, high = boxes[:, :2].min(axis=0) - 40, (boxes[:, :2] + boxes[:, 2:]).max(axis=0) + 40
        left, top, right, bottom = (np.append(low, high) * zoom).clip(0).astype(int)
        ink, masks = find(_to_work_on(rgb[top:bottom, left:right]))
    return original, ink, masks


def prepare_picture(rgb: Pixels) -> Prepared:
    original, ink, masks = _looked_at(rgb, _find_lines)
    crops = [_crop(ink, pointed) for _, pointed in masks]
    lines = [
        Line(as_digit(_crop(ink, mask)), as_number(crop))
        for (mask, _), crop in zip(masks, crops, strict=True)
    ]
    return Prepared(original, ink / ink.max(), crops, lines)


def symbol_ink(rgb: Pixels) -> Array:
    """All of a picture's ink as one symbol, cropped. Its boxes, bars and dots are part of it."""
    try:
        _, ink, ((mask, _),) = _looked_at(rgb, lambda part: _find_symbol(without_desk(part)))
    except NoInkError:  # a filled square passes for a bare sheet on a desk
        _, ink, ((mask, _),) = _looked_at(rgb, _find_symbol)
    return _crop(ink, mask)


def _find_marks(
    ink: Array, grain: float, even: bool, *, up_to_the_rim: bool = False
) -> tuple[Array, Indices, Array, Indices]:
    """The ink, a patch's label for each pixel, each patch's box, and the patches that count."""
    if _is_spray(ink):
        ink = cv2.GaussianBlur(ink, (0, 0), scale_of(ink) / 150)
    level = _ink_level(ink, grain, even)
    labels, boxes, weights = _patches(ink, max(0.33 * level, 0.8 * grain))

    # Faint patches are smudges, and those at the rim are the edge of the page or the desk.
    strong = np.bincount(labels[ink > 0.55 * level], minlength=len(boxes) + 1)[1:] > 0
    likely = _likely(boxes, weights * strong, ink.shape, even) | up_to_the_rim
    marks = np.flatnonzero(strong & likely)
    if len(marks) > _MOST_MARKS:
        raise CrowdedError
    if sizes_of(boxes[marks]).max(initial=0) < _SMALLEST_DIGIT:
        raise NoInkError
    return ink, labels, boxes, marks


def _find_symbol(rgb: Pixels) -> tuple[Array, _Masks]:
    ink, grain, even = inkiness(rgb)
    unruled = without_rules(ink, grain)
    # The bars of a closely cropped 三 run from edge to edge too, but are as dark as any ink.
    if unruled.max() > ink.max() / 2 and not (even and (ink - unruled).max() > 0.8 * ink.max()):
        ink = unruled
    ink, labels, boxes, marks = _find_marks(ink, grain, even, up_to_the_rim=even)
    marks = marks[sizes_of(boxes[marks]) > _SPECK * sizes_of(boxes[marks]).max()]
    marks = marks[parts_of_a_symbol(boxes[marks])]
    mask = np.isin(labels, marks + 1)
    if not even and (_is_shade(ink, mask, boxes[marks]) or not _is_writing(mask, boxes[marks])):
        raise NoInkError
    return ink, [(mask, mask)]


def _find_lines(rgb: Pixels) -> tuple[Array, _Masks]:
    ink, grain, even = inkiness(without_desk(rgb))
    ink = without_rules(without_boxes(ink, max(0.25 * float(ink.max()), 1.2 * grain)), grain)
    ink, labels, boxes, marks = _find_marks(ink, grain, even)
    lines = [marks[line] for line in lines_of(boxes[marks])]
    if len(lines) > MAX_LINES:
        raise CrowdedError
    masks = []
    for line in lines:
        kept = without_strays(boxes[line])
        mask = np.isin(labels, line[kept] + 1)
        own = boxes[line[kept]]
        if _is_writing(mask, own) and (even or not _is_shade(ink, mask, own)):
            _check_apart(mask)
            masks.append((mask, np.isin(labels, line[with_points(boxes[line], kept)] + 1)))
    if not masks:
        raise NoInkError
    return ink, masks


def _is_spray(ink: Array) -> bool:
    """Chalk and spray leave strokes in many crumbs, which a blur joins up. Digits are no crumbs."""
    _, boxes, _ = _patches(ink, 0.4 * float(ink.max()))
    return bool((sizes_of(boxes) < scale_of(ink) / 100).sum() > _MANY_PATCHES)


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


def _is_writing(mask: Mask, boxes: Array) -> bool:
    """Not blots, nor specks that happen to lie together."""
    longest = sizes_of(boxes).max()
    depth = cv2.distanceTransform(np.pad(mask, 1).astype(np.uint8), cv2.DIST_L2, 3)
    is_long = longest >= max(0.25 * np.ptp(boxes[:, 1::2]), 0.012 * scale_of(mask))
    return bool(is_long and 2 * depth.max() - 1 < _BLOT * longest)


def _check_apart(mask: Mask) -> None:
    """No digit is crossed more than four times from top to bottom. Lines that touch are."""
    _, _, width, height = cv2.boundingRect(shape := mask.astype(np.uint8))
    whole = cv2.morphologyEx(shape, cv2.MORPH_CLOSE, np.ones((height // 50 + 2, 1), np.uint8))
    crossings = (whole[1:] > whole[:-1]).sum(axis=0)[mask.any(axis=0)]
    if width > height / 3 and np.quantile(crossings, 0.7) > 4:  # a 1 may have a ragged edge
        raise CrowdedError


def _is_shade(ink: Array, mask: Mask, boxes: Array) -> bool:
    """A shadow lies along the picture's edge, or is faint and fades slowly. Ink does neither."""
    longest = sizes_of(boxes).max()
    along_the_edge = max(edge.sum() for edge in (mask[0], mask[-1], mask[:, 0], mask[:, -1]))
    steepness = (
        np.quantile(np.hypot(*np.gradient(np.pad(ink, 1, "edge")))[1:-1, 1:-1][mask], 0.9) * longest
    )
    return bool(along_the_edge > 0.5 * longest or steepness < _GENTLE)


def _crop(ink: Array, mask: Mask) -> Array:
    """One line's ink in 0-1, with its soft edge."""
    soft = cv2.dilate(mask.astype(np.uint8), np.ones((3, 3), np.uint8))
    own = np.minimum(ink * soft / np.quantile(ink[mask], 0.8), 1).astype(np.float32)
    left, top, width, height = cv2.boundingRect((own > 0.1).astype(np.uint8))
    cropped: Array = own[top : top + height, left : left + width]
    return cropped
