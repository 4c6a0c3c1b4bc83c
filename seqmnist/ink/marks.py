"""Which marks belong to the writing, and to which line. A mark is a stroke, or a patch of ink.

Each is given as its box: left, top, right, bottom. Nothing here tells one digit from the next.
"""

import numpy as np

from seqmnist.arrays import Array, Indices
from seqmnist.errors import UserError

# Each is a share of the writing's size.
_SPECK = 0.05  # a mark this small is never part of a digit
_SMALL = 0.25  # one this small is part of it only when near
_NEAR = 0.2
_FAR = 0.6  # and nothing half its size is, this far off
_BROKEN = 0.05  # pieces of one digit lie no further above one another
_LOOSE = 0.3  # or this far, where neither could be a digit beside the other
_TINIEST_LINE = 0.12

MAX_LINES = 30


class NoInkError(UserError):
    def __init__(self) -> None:
        super().__init__("No ink was found.")


class CrowdedError(UserError):
    def __init__(self) -> None:
        super().__init__(
            "This is too crowded to read: it holds more than lines of digits, or they run "
            "into one another. Crop it to a few clear lines."
        )


def sizes_of(boxes: Array) -> Array:
    sizes: Array = (boxes[:, 2:] - boxes[:, :2]).max(axis=1)
    return sizes


def _gaps(boxes: Array, others: Array) -> Array:
    """From each box to the box around the others."""
    low, high = others[:, :2].min(axis=0), others[:, 2:].max(axis=0)
    apart = np.maximum(np.maximum(boxes[:, :2] - high, low - boxes[:, 2:]), 0)
    gaps: Array = np.hypot(*apart.T)
    return gaps


def without_strays(boxes: Array) -> Indices:
    """The marks of one line that are no accidental tap or speck."""
    sizes = sizes_of(boxes)
    # Digits that run together make a mark far larger than their neighbours.
    largest = min(sizes.max(), 1.5 * (boxes[:, 3] - boxes[:, 1]).max() or np.inf)
    kept = sizes >= 0.4 * largest
    while True:  # a broken stroke is gathered piece by piece
        size = max(np.ptp(boxes[kept, 1::2]), largest)
        reach = np.where(sizes < _SMALL * largest, _NEAR, _FAR) * size
        joining = ~kept & (sizes > _SPECK * largest) & (_gaps(boxes, boxes[kept]) <= reach)
        if not joining.any():
            return np.flatnonzero(kept)
        kept |= joining


def parts_of_a_symbol(boxes: Array) -> Indices:
    """All but small marks that lie far off. A dot nearby may be what tells i from l."""
    sizes = sizes_of(boxes)
    large = sizes >= _SMALL * sizes.max()
    reach = np.ptp(boxes[large].reshape(-1, 2), axis=0).max()
    return np.flatnonzero(large | (_gaps(boxes, boxes[large]) <= 0.8 * reach))


def with_points(boxes: Array, kept: Indices) -> Indices:
    """Those, and any dot at the foot of a gap between them: 3.14 must not pass for 314."""
    top, bottom = boxes[kept, 1].min(), boxes[kept, 3].max()
    x, y = (boxes[:, :2] + boxes[:, 2:]).T / 2
    before, after = boxes[kept, 2] < x[:, None], boxes[kept, 0] > x[:, None]
    in_a_gap = before.any(axis=1) & after.any(axis=1) & (before | after).all(axis=1)
    at_the_foot = np.abs(y - bottom) < 0.25 * (bottom - top)
    return np.union1d(kept, np.flatnonzero(in_a_gap & at_the_foot))


def _shared_height(box: Array, others: Array) -> float:
    top, bottom = others[:, 1].min(), others[:, 3].max()
    return float((min(box[3], bottom) - max(box[1], top)) / min(box[3] - box[1], bottom - top))


def _is_one_digit(upper: Array, lower: Array) -> bool:
    if len(upper) == 1:  # it may be the top of just one of the digits below
        beneath = (lower[:, 0] < upper[0, 2]) & (lower[:, 2] > upper[0, 0])
        lower = lower[beneath] if beneath.any() else lower
    both = np.vstack([upper, lower])
    widths, heights = np.transpose(
        [(np.ptp(one[:, 0::2]), np.ptp(one[:, 1::2])) for one in (upper, lower)]
    )
    # The rings of an 8, or a digit and its loose top, may lie further apart than a broken stroke.
    is_squat = len(both) == 2 and (heights < 1.15 * widths).all()
    reach = _LOOSE if is_squat or heights.min() < 0.7 * heights.max() else _BROKEN
    is_near = lower[:, 1].min() - upper[:, 3].max() < reach * heights.max()
    return bool(is_near and np.ptp(both[:, 0::2]) < np.ptp(both[:, 1::2]))


def _chained(boxes: Array, marks: Indices) -> list[list[int]]:
    """From left to right, each mark joins the line whose latest marks are level with it."""
    lines: list[list[int]] = []
    for mark in sorted(marks.tolist(), key=lambda mark: boxes[mark, 0]):
        shares = [_shared_height(boxes[mark], boxes[line[-2:]]) for line in lines]
        if max(shares, default=0) > 0.3:
            lines[np.argmax(shares)].append(mark)
        else:
            lines.append([mark])
    return lines


def lines_of(boxes: Array) -> list[Indices]:
    """The marks of each line of writing, from the top down. A line may slope or wander."""
    widths, heights = (boxes[:, 2:] - boxes[:, :2]).T
    if not heights.any():
        return [np.arange(len(boxes))]
    usual = np.quantile(heights, 0.6, weights=(heights / heights.max()) ** 2, method="inverted_cdf")
    is_tall = heights >= 0.45 * usual
    lines = _chained(boxes, np.flatnonzero(is_tall))
    # Smaller writing makes a line only where several upright marks stand clear of the rest.
    is_level = (boxes[:, 1, None] < boxes[is_tall, 3]) & (boxes[:, 3, None] > boxes[is_tall, 1])
    small = ~is_level.any(axis=1) & (heights >= np.maximum(_TINIEST_LINE * usual, 0.7 * widths))
    lines += [line for line in _chained(boxes, np.flatnonzero(small)) if len(line) > 1]

    lines.sort(key=lambda line: boxes[line[0], 1::2].mean())
    for below in range(len(lines) - 1, 0, -1):
        if _is_one_digit(boxes[lines[below - 1]], boxes[lines[below]]):
            lines[below - 1] += lines.pop(below)
    placed = np.concatenate(lines)
    line_of = np.repeat(range(len(lines)), list(map(len, lines)))
    nearest = np.array([_gaps(boxes[placed], box[None]).argmin() for box in boxes])
    nearest[placed] = range(len(placed))
    return [np.flatnonzero(line_of[nearest] == number) for number in range(len(lines))]
