"""Pictures with the names of their classes, however they came."""

import re
import unicodedata
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from enum import IntEnum
from typing import NamedTuple

import numpy as np

from seqmnist.arrays import Indices, Mask, Pixels
from seqmnist.errors import UserError, listed
from seqmnist.ink.field import SIDE
from seqmnist.ink.look import Look

MAX_NAME = 80
_NAMED = 5  # in a message
_TITLE_LETTERS = 24
# Control characters, lone surrogates, and the marks that turn the text after them round.
_UNSHOWN = re.compile("[\x00-\x1f\x7f-\x9f\ud800-\udfff\u202a-\u202e\u2066-\u2069\ufeff]")


class Part(IntEnum):
    TRAINING = 0  # or not yet decided
    VALIDATION = 1
    TEST = 2


PART_WORDS = {
    **dict.fromkeys(("train", "training"), Part.TRAINING),
    **dict.fromkeys(("val", "valid", "validation"), Part.VALIDATION),
    **dict.fromkeys(("test", "testing", "t10k"), Part.TEST),
}


class Limits(NamedTuple):
    classes: int
    pictures: int

    def check(self, classes: int = 0, pictures: int = 0) -> None:
        for what, count, most in zip(self._fields, (classes, pictures), self, strict=True):
            if count > most:
                whose = "" if self == LIMITS else "a student's "
                raise UserError(f"This set is over {whose or 'the '}limit of {most:,} {what}.")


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


def shown(text: str) -> str:
    """A user's text, without what a terminal or a page would act on."""
    return " ".join(_UNSHOWN.sub(" ", unicodedata.normalize("NFC", text)).split())


def class_name(given: object) -> str:
    """7, 7.0 and " 7" are one name, and so are the two ways of writing an é."""
    if isinstance(given, float) and given.is_integer():
        given = int(given)
    name = shown(str(given)) if isinstance(given, str | int | float) else ""
    if not 1 <= len(name) <= MAX_NAME:
        raise UserError(f"A name needs from 1 to {MAX_NAME} characters.")
    return name


def in_natural_order(names: Iterable[str]) -> list[str]:
    """10 comes after 9."""
    return sorted(names, key=lambda name: (re.sub("[0-9]+", lambda n: n[0].zfill(20), name), name))


def some_of(names: list[str]) -> str:
    more = len(names) - _NAMED
    return listed([*names[:_NAMED], f"{more:,} more"] if more > 1 else names, "and")


def in_brief(names: Sequence[str]) -> str:
    """The first few, as a title."""
    every = ", ".join(names)
    start = every[:_TITLE_LETTERS]
    return every if start == every else f"{start.rpartition(', ')[0] or start} …"


def names_in(typed: str, *, several: bool) -> list[str]:
    """With commas between. Spaces will do where they cannot be part of one name."""
    names = [name for name in re.split("[,，、،]", typed) if name.strip()]
    if len(names) == 1 and (several or all(len(word) == 1 for word in names[0].split())):
        names = names[0].split()
    return list(dict.fromkeys(map(class_name, names)))


def brief(name: str, letters: int) -> str:
    """Its end is kept, since that is where numbered names differ."""
    return name if len(name) <= letters else f"{name[: letters - 3]}…{name[-2:]}"
