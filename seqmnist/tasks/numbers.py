"""A line of digits by columns: after each digit has passed, the network says which it was."""

from dataclasses import dataclass
from functools import cache, partial
from types import MappingProxyType

import numpy as np
from numpy.random import Generator

from seqmnist.arrays import Array, Indices
from seqmnist.data import glyphs
from seqmnist.data.examples import Examples
from seqmnist.data.glyphs import SIGN, Glyph
from seqmnist.data.lines import COLUMNS, NOTHING, SAID_FOR, WAIT, training_line
from seqmnist.ink.field import SIDE
from seqmnist.paths import ASSETS
from seqmnist.tasks.digits import Digits
from seqmnist.tasks.task import Reader, Said, Task

HELD_OUT_FILE = ASSETS / "numbers.npz"
_STYLED_SHARE, _SIGN_SHARE = 0.5, 0.1
_LINE_STREAM = 3
_FAINTEST = 0.02


@dataclass(frozen=True)
class Call:
    """A moment at which the network says, however faintly, that something has just passed."""

    column: int
    strength: float  # from 0 to 1
    shares: Array  # of each digit, and then of "no digit"

    @property
    def is_made(self) -> bool:
        return self.strength >= 0.5

    @property
    def label(self) -> int:
        return int(self.shares.argmax())


def calls_in(probabilities: Array) -> list[Call]:
    """From left to right. `probabilities` is (columns, classes).

    It is taught to say a digit for three columns. So the three that say most are taken as one
    call, with a column to each side for bad timing, and then the next three, and so on.
    """
    left, calls = np.pad(probabilities[:, :NOTHING], ((2, 2), (0, 0))), []
    loudness = left.sum(axis=1)
    while (heard := np.convolve(loudness, np.ones(SAID_FOR), "same")).max() > _FAINTEST * SAID_FOR:
        at = int(heard.argmax().clip(2, len(left) - 3))
        said = left[at - 1 : at + 2].sum(axis=0) + 1e-9
        span = slice(at - 2, at + 3)
        calls.append(
            Call(at - 2, min(float(loudness[span].sum()) / SAID_FOR, 1.0), said / said.sum())
        )
        left[span] = loudness[span] = 0
    return sorted(calls, key=lambda call: call.column)


def spoken(probabilities: Array) -> Said:
    return tuple(call.label for call in calls_in(probabilities) if call.is_made)


def written(labels: Indices) -> Said:
    """The digits that a line's (columns,) labels spell."""
    begins = np.diff(labels, prepend=NOTHING) != 0
    return tuple(labels[begins & (labels != NOTHING)].tolist())


@cache
def _held_out(part: str) -> Examples:
    """Lines of MNIST's validation or test digits. They are stored, so that they never change."""
    with np.load(HELD_OUT_FILE) as stored:
        return Examples(stored[f"x_{part}"], stored[f"y_{part}"].astype(np.int32))


def _any_glyph(rng: Generator) -> Glyph:
    kind = rng.random()
    if kind < _SIGN_SHARE:
        return glyphs.sign(rng)
    return glyphs.styled_digit(rng) if kind > 1 - _STYLED_SHARE else glyphs.traced_digit(rng)


class Numbers(Task):
    name, noun, nouns = "numbers", "number", "numbers"
    about = "It reads a whole number column by column, and says each digit as it passes."
    measure = "numbers read wholly right"
    classes = (*"0123456789", "?", "nothing")
    assert classes[SIGN] == "?"
    height, width = SIDE, COLUMNS
    fixed = MappingProxyType({"order": "columns", "delay": 0, "noise": 0.0, "loss_at": "every"})
    any_length = True
    training_count, validation_count, test_count = 55_000, 1000, 2000
    sample_count, strip_count = 400, 10
    first_shown = 4
    script_usage = Digits.script_usage
    script_leaves_out = ("Lines that lean and touch, and marks that are no digit.",)
    script_data = f"""\
{Digits.script_data}
SILENT = {NOTHING}


def lines_of(digits, labels):
    lines = np.zeros((len(digits) // 4, 28, {COLUMNS}), np.uint8)
    said = np.full((len(lines), {COLUMNS}), SILENT)
    for line in range(len(lines)):
        end = 0
        for index in range(4 * line, 4 * line + 4):
            ink = digits[index][:, digits[index].any(axis=0)][:, :20]
            end += np.random.randint(1, 7) + ink.shape[1]
            lines[line, :, end - ink.shape[1] : end] = ink
            said[line, end + {WAIT - 1} : end + {WAIT - 1 + SAID_FOR}] = labels[index]
    return lines, said


(x_train, y_train), (x_test, y_test) = lines_of(x_train, y_train), lines_of(x_test, y_test)"""

    def validation(self) -> Examples:
        return _held_out("validation")

    def testing(self) -> Examples:
        return _held_out("test")

    def batch(
        self, indices: Indices, distortion: float | None, rng: Generator, *, may_add: bool
    ) -> tuple[Array, Indices]:
        """A line's number seeds its digits and, without augmentation, how they are written."""
        lines = []
        for index in indices.tolist():
            if distortion is not None and may_add:
                lines.append(training_line(partial(_any_glyph, rng), distortion, rng))
                continue
            own, hand = (np.random.default_rng([_LINE_STREAM, index, n]) for n in range(2))
            pick = partial(glyphs.traced_digit, own)
            hand = hand if distortion is None else rng
            lines.append(training_line(pick, distortion or 0, hand))
        images, labels = map(np.stack, zip(*lines, strict=True))
        return images, labels

    def marks(self, probabilities: Array, labels: Indices) -> Indices:
        lines = zip(probabilities.swapaxes(0, 1), labels, strict=True)
        return np.array([(spoken(found) == written(wanted), 1) for found, wanted in lines])

    def strip(self, probabilities: Array, read: Reader) -> list[Said]:
        return list(map(spoken, probabilities.swapaxes(0, 1)[: self.strip_count]))

    def label_text(self, labels: Indices) -> str:
        return self.spelt(written(labels))

    @property
    def of_the_test(self) -> str:
        return f"{super().of_the_test} wholly right"
