"""The queue that forms when too many students train for equal shares to get anyone anywhere."""

from collections.abc import Iterable

from seqmnist.runs.run import TEACHER

# People for each worker: how many make a crowd, and how many of a crowd train at once.
CROWD, _AT_THE_FRONT = 4, 2
TURN_SECONDS = 40.0  # of a worker's time: several `quick` runs


class Queue:
    """It is of people, so starting more runs earns no more places. The teacher never waits."""

    def __init__(self, workers: int) -> None:
        self._crowd, self._front = CROWD * workers, _AT_THE_FRONT * workers
        self._seconds: dict[str, float] = {}  # of each one's turn so far, in their order

    def keep(self, owners: Iterable[str]) -> None:
        """These have runs going. Newcomers go to the back."""
        now = dict.fromkeys(owner for owner in owners if owner != TEACHER)
        line = (owner for owner in (*self._seconds, *now) if owner in now)
        self._seconds = {owner: self._seconds.get(owner, 0.0) for owner in line}

    def waiting(self) -> list[str]:
        line = list(self._seconds)
        return line[self._front :] if len(line) > self._crowd else []

    def place(self, owner: str) -> int:
        """From 1, or 0 if they need not wait. One who has not yet been seen is about to be last."""
        line = list(self._seconds | {owner: 0.0})
        if owner == TEACHER or len(line) <= self._crowd:
            return 0
        return max(line.index(owner) + 1 - self._front, 0)

    def charge(self, owner: str, seconds: float) -> None:
        if owner not in self._seconds:
            return
        self._seconds[owner] += seconds
        if self._seconds[owner] > TURN_SECONDS:
            others = {one: used for one, used in self._seconds.items() if one != owner}
            self._seconds = others | {owner: 0.0}
