"""Pictures with the names of their classes, however they came."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from enum import IntEnum
from typing import NamedTuple

import numpy as np

from seqmnist.arrays import Indices, Mask, Pixels
from seqmnist.errors import UserError
from seqmnist.ink.field import SIDE
from seqmnist.ink.look import Look
from seqmnist.sets.names import words_in


class Part(IntEnum):
    TRAINING = 0  # or not yet decided
    VALIDATION = 1
    TEST = 2


PART_WORDS = {
    **dict.fromkeys(("train", "training"), Part.TRAINING),
    **dict.fromkeys(("val", "valid", "validation"), Part.VALIDATION),
    **dict.fromkeys(("test", "testing", "t10k"), Part.TEST),
}


def part_named(name: str) -> Part | None:
    """Of a file, an array or a folder: x_train, seg_test, t10k-images."""
    return next((PART_WORDS[word] for word in words_in(name) if word in PART_WORDS), None)


class Limits(NamedTuple):
    classes: int
    pictures: int

    def check(self, classes: int = 0, pictures: int = 0) -> None:
        for what, count, most in zip(self._fields, (classes, pictures), self, strict=True):
            if count > most:
                whose = "the" if self == LIMITS else "a student's"
                raise UserError(f"This set is over {whose} limit of {most:,} {what}.")


LIMITS = Limits(classes=200, pictures=300_000)


@dataclass(frozen=True)
class Labelled:
    names: tuple[str, ...]
    look: Look
    pixels: Pixels  # (count, 28, 28), as the network will see them
    labels: Indices
    parts: Indices  # those that the set itself gave them
    writers: Indices  # from 1, or 0 where it is not known

    @classmethod
    def empty(cls, names: Sequence[str]) -> "Labelled":
        none = np.zeros(0, np.int32)
        return cls(
            tuple(names), Look.LIGHT_INK, np.zeros((0, SIDE, SIDE), np.uint8), none, none, none
        )

    def __len__(self) -> int:
        return len(self.labels)

    def counts(self, among: Mask | slice = slice(None)) -> Indices:
        return np.bincount(self.labels[among], minlength=len(self.names))

    def only(self, which: Mask) -> "Labelled":
        if which.all():
            return self
        arrays = ("pixels", "labels", "parts", "writers")
        return replace(self, **{name: getattr(self, name)[which] for name in arrays})
