"""Single digits and signs as pen strokes, for lines to be made of. They are of any size."""

from functools import cache
from itertools import pairwise
from typing import NamedTuple

import cv2
import numpy as np
from numpy.random import Generator

from seqmnist.arrays import Array, Indices, Pixels
from seqmnist.data.generated import Style, styles_in
from seqmnist.ink.labels import DIGITS
from seqmnist.ink.line import centre_line, outlines
from seqmnist.paths import ASSETS

TRACED_FILE = ASSETS / "traced.npz"
SIGN = DIGITS  # the label of anything that is no digit
_ENLARGED, _EVERY = 3, 5  # a traced digit keeps every fifth point of a finer grid
# Turned or mirrored, these digits are shapes in a real hand that no digit has.
_ON_THEIR_SIDE, _MIRRORED = (2, 3, 5, 8), (3,)
_PUNCTUATION = (((0, 0.42), (0.02, 0.02)), ((0, 0.35), (-0.08, 0.28)), ((0, 0), (0.45, 0)))


class Glyph(NamedTuple):
    points: Array  # (points, 2)
    lifts: Indices  # where each stroke but the first begins
    label: int

    @classmethod
    def of(cls, strokes: list[Array], label: int) -> "Glyph":
        return cls(np.concatenate(strokes), np.cumsum(list(map(len, strokes)))[:-1], label)

    @property
    def strokes(self) -> list[Array]:
        edges = [0, *self.lifts.tolist(), len(self.points)]
        return [self.points[start:end] for start, end in pairwise(edges)]


def trace(pixels: Pixels, label: int) -> Glyph:
    """An MNIST digit's centre lines, on the finer grid."""
    large = cv2.resize(pixels, None, fx=_ENLARGED, fy=_ENLARGED, interpolation=cv2.INTER_CUBIC)
    lines = outlines(centre_line(large > 0.4 * large.max()))
    long_enough = [line for line in lines if len(line) > 0.15 * max(map(len, lines))]
    return Glyph.of([np.vstack([line[:-1:_EVERY], line[-1:]]) for line in long_enough], label)


@cache
def _traced() -> dict[str, Array]:
    """Stored by scripts/generate_data.py, since tracing takes many seconds."""
    with np.load(TRACED_FILE) as stored:
        points = np.cumsum(stored["moves"], axis=1, dtype=np.int8).T
        ends, firsts = (np.cumsum([0, *stored[name].tolist()]) for name in ("lengths", "strokes"))
        return {"points": points, "ends": ends, "firsts": firsts, "labels": stored["labels"]}


def traced_digit(rng: Generator) -> Glyph:
    """One of MNIST's training digits."""
    stored = _traced()
    index = rng.integers(len(stored["labels"]))
    ends = stored["ends"][stored["firsts"][index] : stored["firsts"][index + 1] + 1]
    points = stored["points"][ends[0] : ends[-1]].astype(float)
    return Glyph(points, ends[1:-1] - ends[0], int(stored["labels"][index]))


@cache
def _digit_styles() -> list[list[Style]]:
    tables = styles_in("styles.toml"), styles_in("hasty.toml")
    return [[one for table in tables for one in table[str(d)].values()] for d in range(DIGITS)]


@cache
def _sign_styles() -> list[Style]:
    return [style for group in styles_in("signs.toml").values() for style in group.values()]


def _written(among: list[Style], label: int, rng: Generator) -> Glyph:
    style = among[rng.integers(len(among))]
    points = style.points + rng.normal(0, rng.uniform(1.5, 5), style.points.shape)
    strokes = [curve @ points for curve in style.strokes]
    if len(strokes) > 1:
        strokes = [stroke + rng.normal(0, 3, 2) for stroke in strokes]
        if label != SIGN and rng.random() < 0.06:  # the pen is not lifted
            strokes = [np.concatenate(strokes)]
    if rng.random() < 0.15:  # it skids as it lands, or as it leaves
        skid = rng.normal(0, 6, (1, 2))
        which = rng.integers(len(strokes))
        stroke = strokes[which][:: 1 - 2 * rng.integers(2)]
        strokes[which] = np.vstack([stroke, stroke[-1:] + skid])
    return Glyph.of(strokes, label)


def styled_digit(rng: Generator) -> Glyph:
    digit = int(rng.integers(DIGITS + 1))
    digit = digit if digit < DIGITS else 1  # it has the most shapes, and is the commonest
    return _written(_digit_styles()[digit], digit, rng)


def sign(rng: Generator) -> Glyph:
    kind = rng.random()
    if kind < 0.8:
        return _written(_sign_styles(), SIGN, rng)
    if kind < 0.9:
        paths = (rng.integers(100, size=(rng.integers(4, 9), 2)) for _ in range(rng.integers(2, 4)))
        scribble = " | ".join(" ".join(f"{x},{y}" for x, y in path) for path in paths)
        return _written([Style(scribble)], SIGN, rng)
    while (digit := traced_digit(rng)).label not in _ON_THEIR_SIDE:
        pass
    mirrored = digit.label in _MIRRORED and rng.random() < 0.3
    points = (
        digit.points * (-1, 1) if mirrored else digit.points[:, ::-1] * (1, rng.choice([1, -1]))
    )
    return Glyph(points, digit.lifts, SIGN)


def punctuation(rng: Generator) -> Glyph:
    """A point, a comma or a dash, beside digits that reach from -0.5 to 0.5."""
    start, move = np.array(_PUNCTUATION[rng.integers(len(_PUNCTUATION))])
    move = np.linspace(0, rng.uniform(0.6, 1.3), 4)[:, None] * move
    return Glyph.of([start + move + rng.normal(0, 0.05, 2)], SIGN)
