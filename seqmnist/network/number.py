"""What a number reader's calls amount to: digits, how sure it is of each, and what else it saw."""

import math
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from seqmnist.arrays import Array
from seqmnist.data.glyphs import SIGN
from seqmnist.data.lines import SAID_FOR
from seqmnist.network.trace import row_probabilities
from seqmnist.network.verdict import Verdict
from seqmnist.network.weights import Network
from seqmnist.tasks.numbers import Call, calls_in

_PLAINLY_NO_DIGIT = 0.9
_PERHAPS_NO_DIGIT = 0.25
_PADDED_TO = 32  # lines of about one length are read together


@dataclass(frozen=True)
class Number:
    digits: list[Verdict]  # from left to right
    columns: list[int]  # at which each was said
    other_marks: list[int]  # the columns at which it passed something that is plainly no digit
    nearest: Verdict  # the digit that it said most of, for when it has found none

    @classmethod
    def of(cls, probabilities: Array) -> "Number":
        """`probabilities` is (columns, classes)."""
        calls = calls_in(probabilities)
        made = [call for call in calls if call.is_made]
        others = [call.column for call in made if call.shares[SIGN] > _PLAINLY_NO_DIGIT]
        said = [call for call in made if call.column not in others]
        columns = [call.column for call in said]
        # A faint call may be a digit that it has missed, which casts doubt on the nearest one.
        weights = np.array([call.strength for call in said])
        for faint in (call for call in calls if said and not call.is_made):
            weights[np.abs(np.subtract(columns, faint.column)).argmin()] *= 1 - faint.strength
        own_columns = np.split(probabilities[:, :SIGN], np.add(columns, 1).astype(int))
        digits = list(map(_verdict, said, weights, own_columns))
        if others:  # then this is no plain number, whatever its digits are
            digits = [replace(digit, doubted=True) for digit in digits]
        so_far = probabilities[:, :SIGN].cumsum(axis=0) / max(
            probabilities[:, : SIGN + 1].sum(), SAID_FOR
        )
        return cls(digits, columns, others, replace(Verdict.of(so_far), doubted=True))

    @property
    def text(self) -> str:
        """With a ? for each mark that is no digit."""
        marks = {
            column: str(one.best) for column, one in zip(self.columns, self.digits, strict=True)
        }
        marks |= dict.fromkeys(self.other_marks, "?")
        return "".join(marks[column] for column in sorted(marks))

    @property
    def confidence(self) -> float:
        """In all its digits together."""
        return math.prod(digit.confidence for digit in self.digits or [self.nearest])

    @property
    def is_several(self) -> bool:
        """Whether there is a digit, and more beside it."""
        return bool(self.digits) and len(self.digits) + len(self.other_marks) > 1

    @property
    def unsure(self) -> bool:
        return not self.digits or any(digit.unsure for digit in self.digits)

    @property
    def may_be_no_digit(self) -> bool:
        return not self.digits or any(digit.doubted for digit in self.digits)


def _verdict(call: Call, weight: float, guesses: Array) -> Verdict:
    final = weight * call.shares[:SIGN]
    verdict = Verdict.of(np.vstack([guesses[:-1], final]))
    return replace(verdict, doubted=bool(call.shares[SIGN] > _PERHAPS_NO_DIGIT))


def read_numbers(network: Network, images: Sequence[Array]) -> list[Number]:
    """Each image is (28, columns). Blank columns after its end change nothing before them."""
    groups, numbers = defaultdict(list), {}
    for index, image in enumerate(images):
        groups[image.shape[1] // _PADDED_TO].append(index)
    for group in groups.values():
        lengths = [images[index].shape[1] for index in group]
        columns = np.zeros((max(lengths), len(group), network.recipe.row_width), np.float32)
        for place, index in enumerate(group):
            columns[: lengths[place], place] = images[index].T
        found = row_probabilities(network, columns)
        for place, index in enumerate(group):
            numbers[index] = Number.of(found[: lengths[place], place])
    return [numbers[index] for index in range(len(images))]
