"""The records that a session holds between reruns."""

import math
import threading
from dataclasses import dataclass, field
from typing import NamedTuple

from seqmnist.arrays import Array, Pixels
from seqmnist.ink.pictures import Prepared
from seqmnist.runs.comparisons import Named
from seqmnist.runs.run import Run


@dataclass(frozen=True)
class InHand:
    image: Array | None = None
    origin: str = ""  # where the image came from, or else why there is none
    test_index: int | None = None


@dataclass(frozen=True)
class Picture:
    file_id: str = ""
    original: Pixels | None = None
    squeezed: Array | None = None
    prepared: Prepared | None = None
    problem: str = "Choose a picture of a digit"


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
