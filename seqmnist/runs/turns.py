"""A run while it trains, and the rule for whose slice comes next."""

import time
from collections import defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from typing import Literal

from filelock import BaseFileLock

from seqmnist.arrays import Array
from seqmnist.runs.run import Run
from seqmnist.training.slices import Checkpoint

# The rest of a person's runs wait, so that a sweep's results arrive one by one.
RUNS_AT_ONCE = 4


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


def in_turn(lives: Iterable[Live], owner_turns: Mapping[str, int]) -> list[Live]:
    """The runs that could take a turn now, most deserving first.

    People take turns, and then each person's runs do, so a sweep starves no one.
    """
    by_owner = defaultdict(list)
    for live in lives:
        if live.run.active:
            by_owner[live.run.owner].append(live)
    ready = []
    for owned in by_owner.values():
        owned.sort(key=_urgency)
        ready += [live for live in owned[:RUNS_AT_ONCE] if not live.busy]
    return sorted(ready, key=lambda live: (owner_turns.get(live.run.owner, 0), live.last_turn))


def _urgency(live: Live) -> int:
    """What someone is watching goes ahead of a batch of runs."""
    group = live.run.group
    if live.wish != "train" or group is None:
        return 0
    return 2 if group.kind == "sweep" else 1
