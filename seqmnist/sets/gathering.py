"""A set while it is being read: what is kept, and what is left out, with the reason."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import TypeVar

import numpy as np

from seqmnist.arrays import Pixels
from seqmnist.errors import UserError
from seqmnist.ink.field import SIDE
from seqmnist.ink.look import Look
from seqmnist.sets.labelled import LIMITS, Labelled, Limits, Part
from seqmnist.sets.names import in_natural_order

T = TypeVar("T")
_LOOKED_AT = 30
_FAULTS_TOLD = 50


def spread(among: Sequence[T]) -> list[T]:
    """Enough of them to tell how the set looks."""
    places = np.linspace(0, len(among) - 1, min(len(among), _LOOKED_AT))
    return [among[place] for place in places.astype(int)]


@dataclass
class Gathering:
    limits: Limits = LIMITS
    progress: Callable[[float], object] = lambda share: None
    look: Look | None = None  # if a network's is to be used, and not the set's own
    names: list[str] = field(default_factory=list)  # if the set gives them an order
    notes: list[str] = field(default_factory=list)  # those on damaged pictures first
    unread: list[tuple[str | None, Part]] = field(default_factory=list)  # each one's class
    _pixels: bytearray = field(default_factory=bytearray)
    _classes: dict[str, int] = field(default_factory=dict)
    _writers: dict[str, int] = field(default_factory=lambda: {"": 0})
    _facts: list[tuple[int, int, int]] = field(default_factory=list)
    _shown_share: float = -1.0

    @property
    def count(self) -> int:
        """Kept or not."""
        return len(self._facts) + len(self.unread)

    def add(self, pixels: Pixels, name: str, part: Part, writer: str = "") -> None:
        label = self._classes.setdefault(name, len(self._classes))
        self.limits.check(len(self._classes), len(self._facts) + 1)
        self._pixels += pixels.tobytes()
        self._facts.append((label, part, self._writers.setdefault(writer, len(self._writers))))

    def leave_out(self, where: object, why: object, name: str | None, part: Part) -> None:
        self.unread.append((name, part))
        self.limits.check(pictures=len(self.unread))
        if len(self.unread) <= _FAULTS_TOLD:
            self.notes.insert(len(self.unread) - 1, f"{where} is left out. {why}")

    def reached(self, share: float) -> None:
        if share >= self._shown_share + 0.01:
            self._shown_share = share
            self.progress(min(share, 1.0))

    def finished(self) -> Labelled:
        if (untold := len(self.unread) - _FAULTS_TOLD) > 0:
            self.notes.insert(_FAULTS_TOLD, f"{untold:,} more are left out, for such reasons.")
        if not (self._facts or self.names):
            raise UserError(f"Nothing in it could be used. {' '.join(self.notes[:1])}".strip())
        names = tuple(dict.fromkeys([*self.names, *in_natural_order(self._classes)]))
        self.limits.check(classes=len(names))
        labels, parts, writers = np.array(self._facts, np.int32).reshape(-1, 3).T
        if Part.TRAINING not in parts:  # a test part alone is all that there is to learn from
            parts = np.zeros_like(parts)
        renumbered = np.array([names.index(name) for name in self._classes], np.int32)
        pixels = np.frombuffer(self._pixels, np.uint8).reshape(-1, SIDE, SIDE)
        look = self.look or Look.LIGHT_INK
        return Labelled(names, look, pixels, renumbered[labels], parts, writers)
