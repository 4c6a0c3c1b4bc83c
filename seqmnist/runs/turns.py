"""A run while it trains, and the rule for whose slice comes next."""

import time
from collections import defaultdict
from collections.abc import Container, Iterable
from dataclasses import dataclass, field
from itertools import count
from typing import Literal

from filelock import BaseFileLock

from seqmnist.arrays import Array
from seqmnist.recipe import Recipe
from seqmnist.runs.run import Run
from seqmnist.training.slices import Checkpoint, shape_of

# The rest of a person's runs wait, so that a sweep's results arrive one by one.
RUNS_AT_ONCE = 4
_MOVE_SECONDS = 2.0  # about what it costs to compile a shape again on another worker
_LONGEST_LEAD = 3.0  # time that nobody else could use is not held against a person for long


@dataclass(eq=False)
class Live:
    run: Run
    checkpoint: Checkpoint
    claim: BaseFileLock
    until: int | None = None  # pause at this step
    wish: Literal["train", "pause", "stop"] = "train"
    new_rate: float | None = None  # takes effect between slices
    unsaved_snapshots: dict[int, Array] = field(default_factory=dict)
    saved_at: float = field(default_factory=time.monotonic)
    busy: bool = False
    last_turn: int = 0
    losses: int = 0  # workers lost in a row on this run


def ready(lives: Iterable[Live]) -> list[Live]:
    """The runs that could take a turn now."""
    by_owner = defaultdict(list)
    for live in lives:
        if live.run.active:
            by_owner[live.run.owner].append(live)
    chosen = (sorted(owned, key=_urgency)[:RUNS_AT_ONCE] for owned in by_owner.values())
    return [live for owned in chosen for live in owned if not live.busy]


class Shares:
    """Whoever has had the least time goes next, with each of their runs in turn.

    So a sweep starves no one, however long its compilations and final tests take.
    """

    def __init__(self) -> None:
        self._seconds: dict[str, float] = {}
        self._turns = count(1)

    def in_turn(self, lives: Iterable[Live], elsewhere: Container[Recipe] = ()) -> list[Live]:
        """Most deserving first, for a worker that lacks the shapes compiled `elsewhere`."""
        active = [live for live in lives if live.run.active]
        owners, had = {live.run.owner for live in active}, self._seconds
        least = min((had[owner] for owner in owners & had.keys()), default=0.0)
        # A newcomer starts level with whoever is furthest behind.
        self._seconds = {o: min(had.get(o, least), least + _LONGEST_LEAD) for o in owners}

        def rank(live: Live) -> tuple[float, int]:
            # Runs that are watched side by side must keep pace, so they go to any worker.
            watched = live.run.group is not None and live.run.group.kind != "sweep"
            moves = not watched and shape_of(live.run.recipe) in elsewhere
            return self._seconds[live.run.owner] + moves * _MOVE_SECONDS, live.last_turn

        return sorted(ready(active), key=rank)

    def charge(self, live: Live, seconds: float) -> None:
        live.last_turn = next(self._turns)
        if live.run.owner in self._seconds:
            self._seconds[live.run.owner] += seconds


def _urgency(live: Live) -> int:
    """What someone is watching goes ahead of a batch of runs."""
    group = live.run.group
    if live.wish != "train" or group is None:
        return 0
    return 2 if group.kind == "sweep" else 1
