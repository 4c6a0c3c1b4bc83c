"""Numbers made by setting digits side by side, as one hand would, with a label for each column."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np
from numpy.random import Generator

from seqmnist.arrays import Array, Indices
from seqmnist.data.glyphs import SIGN, Glyph, punctuation
from seqmnist.ink.line import LEAD, TAIL, TALL, WIDEST_GAP, fitted, inked

COLUMNS = 112
NOTHING = SIGN + 1
# A digit's label starts this long after its last ink, so that what follows can be seen first.
WAIT, SAID_FOR = 4, 3
_APART = WIDEST_GAP + 5  # between two numbers: more than is ever left within one
_LENGTHS = (1, 1, 1, 2, 2, 2, 3, 3, 4, 5, 6, 8)

Pick = Callable[[], Glyph]


class Hand(NamedTuple):
    """What the digits of one number share. Lengths are in heights."""

    bend: float
    slant: float
    width: float
    gap: float
    unevenness: float
    slope: float
    joins: float  # how often the pen runs on to the next digit
    tremor: float

    @classmethod
    def of(cls, bend: float, rng: Generator) -> "Hand":
        return cls(
            bend=bend,
            slant=rng.normal(-0.07, 0.19),
            width=rng.lognormal(-0.05, 0.18),
            gap=rng.lognormal(-1.4, 0.55),
            unevenness=rng.uniform(0.02, 0.17),
            slope=rng.normal(0, 0.05),
            joins=0.6 * (rng.random() < 0.12),
            tremor=0.018 * rng.random() * (rng.random() < 0.3),
        )


def _shaped(glyph: Glyph, hand: Hand, rng: Generator) -> Array:
    widest = 3 if glyph.label == SIGN else 1.3
    low, high = glyph.points.min(axis=0), glyph.points.max(axis=0)
    points = (glyph.points - (low + high) / 2) / max(
        high[1] - low[1], (high[0] - low[0]) / widest, 1
    )
    draws = rng.standard_normal(20)
    waves = np.sin(points @ (2.5 * draws[:6].reshape(2, 3)) + 3 * draws[6:9])
    points = points + waves @ (0.035 * hand.bend * draws[9:15].reshape(3, 2))
    if hand.tremor:
        points += rng.normal(0, hand.tremor, points.shape)
    width, slant, tilt, size, rise = draws[15:20]
    size = np.exp(hand.unevenness * size)
    if rng.random() < (0.15 if glyph.label in (0, SIGN) else 0.025):
        size *= rng.uniform(0.5, 0.85)
    across = hand.width * np.exp(0.13 * width)
    shaped: Array = size * points @ [[across, 0.09 * tilt], [hand.slant + 0.08 * slant, 1]]
    shaped[:, 1] += 0.6 * hand.unevenness * rise + (1 - size) * rng.uniform(-0.2, 0.5)
    return shaped


def _beside(before: Array, points: Array, gap: float, *, overhung: bool) -> float:
    """How far right to move `points`, so that its ink is `gap` from that before it."""
    if min(np.ptp(before[:, 0]), np.ptp(points[:, 0])) < 0.4:  # else a 1 could be lost in it
        gap = max(gap, 0.12)
    # It may tuck under its neighbour, but must end after it.
    least = before[:, 0].max() - points[:, 0].max() + 0.15
    if overhung:  # as by the bar of a 5, which may run right into it
        before = before[before[:, 1] >= before[:, 1].min() + 0.25 * np.ptp(before[:, 1])]
    level = np.abs(before[:, 1, None] - points[:, 1]) < 0.12
    boxes = before[:, 0].max() - points[:, 0].min()
    nearest = (before[:, 0, None] - points[:, 0])[level].max(initial=boxes - 0.25)
    return float(max(nearest + max(gap, 0), least))


def _number(
    pick: Pick, hand: Hand, length: int, room: float, rng: Generator
) -> tuple[list[Array], list[tuple[float, int]]]:
    """Its strokes in the line's pixels, and each digit's right edge and label."""
    strokes: list[Array] = []
    owners: list[int] = []
    labels: list[int] = []
    before, start = np.zeros((0, 2)), 0.0
    for place in range(length):
        glyph = pick()
        points = _shaped(glyph, hand, rng)
        if glyph.label == SIGN and 0 < place < length - 1 and rng.random() < 0.25:
            glyph = punctuation(rng)
            points = glyph.points
        if labels:
            gap = hand.gap * (1 + 0.4 * rng.normal()) + 0.04 * rng.normal()
            shift = _beside(before, points, gap, overhung=labels[-1] == 5 and rng.random() < 0.4)
            points += (shift, hand.slope * shift)
            if (points[:, 0].max() - start) * TALL > 1.15 * room:
                break
            if rng.random() < hand.joins and labels[-1] in (0, 2, 5, 8):
                strokes.append(_join(before, points, from_below=labels[-1] == 2))
                owners.append(-1)
        else:
            start = points[:, 0].min()
        own = glyph._replace(points=points).strokes
        strokes += own
        owners += [len(labels)] * len(own)
        labels.append(glyph.label)
        before = points
    strokes, edges = fitted(strokes), np.zeros(len(labels) + 1)
    np.maximum.at(edges, owners, [stroke[:, 0].max() for stroke in strokes])
    return strokes, list(zip(edges.tolist(), labels, strict=False))


def _join(before: Array, points: Array, *, from_below: bool) -> Array:
    leaves = before[np.argmax(before @ (1, 1 if from_below else -1.5))]
    lands = points[np.argmin(points @ (0.5, 1))]
    return np.array([leaves, (leaves + lands) / 2 + (0, 0.04), lands])


def _say(labels: Indices, edges: list[tuple[float, int]], start: float) -> None:
    free = 0
    for edge, label in edges:
        said = max(round(start + edge) + WAIT, free)
        labels[said : said + SAID_FOR], free = label, said + SAID_FOR + 1


def training_line(pick: Pick, bend: float, rng: Generator) -> tuple[Array, Indices]:
    """A (28, 112) image with as many numbers as fit, and its columns' labels."""
    strokes: list[Array] = []
    labels, start = np.full(COLUMNS, NOTHING, np.int32), float(LEAD)
    while (room := COLUMNS - TAIL - start) > TALL / 2:
        length = _LENGTHS[rng.integers(len(_LENGTHS))]
        number, edges = _number(pick, Hand.of(bend, rng), length, room, rng)
        strokes += [stroke + (start, 0) for stroke in number]
        _say(labels, edges, start)
        start += max(edges)[0] + _APART + rng.uniform(0, 3)
    return inked(strokes, COLUMNS), labels


def held_out_line(pick: Pick, rng: Generator) -> tuple[Array, Indices]:
    """The same with one number of two to six digits, less cramped, so that a person can read it."""
    room = COLUMNS - TAIL - LEAD
    while True:
        hand = Hand.of(0, rng)
        hand = hand._replace(gap=hand.gap + 0.12, slant=hand.slant / 2)
        number, edges = _number(pick, hand, int(rng.integers(2, 7)), room, rng)
        if max(edges)[0] <= room:
            labels = np.full(COLUMNS, NOTHING, np.int32)
            _say(labels, edges, LEAD)
            return inked([stroke + (LEAD, 0) for stroke in number], COLUMNS), labels
