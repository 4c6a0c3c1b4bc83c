"""The records that a session holds between reruns."""

import math
import threading
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np

from seqmnist.arrays import Array, Pixels
from seqmnist.errors import UserError
from seqmnist.ink.line import Line
from seqmnist.ink.look import Look
from seqmnist.ink.pictures import Prepared
from seqmnist.network.number import Number
from seqmnist.runs.comparisons import Named
from seqmnist.runs.run import Run
from seqmnist.scenes.answers import say

DRAWN = say("drawn")


@dataclass(frozen=True)
class InHand:
    image: Array | None = None  # as one digit
    origin: str = ""  # where it came from, or else why there is nothing
    test_index: int | None = None
    as_number: Array | None = None
    judged: Number | None = None  # what the shipped number reader made of it

    @classmethod
    def of(cls, line: Line, judged: Number, origin: str) -> "InHand":
        return cls(line.as_digit, origin, None, line.as_number, judged)

    @property
    def is_drawn(self) -> bool:
        return self.origin == DRAWN

    @property
    def is_number(self) -> bool:
        return self.judged is not None and self.judged.is_several

    @property
    def may_be_no_digit(self) -> bool:
        return self.judged is not None and self.judged.may_be_no_digit


@dataclass(frozen=True)
class Picture:
    file_id: str = ""
    original: Pixels | None = None
    squeezed: Array | None = None
    prepared: Prepared | None = None
    judged: Sequence[Number] = ()  # each of its lines
    problem: str = "Choose a picture of digits"
    whole: Pixels | None = None  # for a network of the user's own data, which prepares it otherwise
    _symbols: dict[Look, InHand] = field(default_factory=dict)

    def as_symbol(self, look: Look) -> InHand:
        if self.whole is None:
            return InHand(origin=self.problem if self.file_id else "Choose a picture")
        if look not in self._symbols:
            try:
                found = InHand(look.of_picture(self.whole) / np.float32(255), "Your picture")
            except UserError as error:
                found = InHand(origin=str(error))
            self._symbols[look] = found
        return self._symbols[look]


class Listed(NamedTuple):
    """Compare's table as it was first drawn. Its edits are by position, and so refer to this."""

    key: str
    ids: list[str]
    ticked: list[str]


@dataclass
class LastStart:
    named: Named = field(default_factory=list)
    runs: list[Run] = field(default_factory=list)
    at: float = -math.inf
    # A second click cuts the first one's script short, and runs beside what is left of it.
    lock: threading.Lock = field(default_factory=threading.Lock)
