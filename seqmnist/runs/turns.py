"""The rule for whose slice comes next."""

from collections import Counter, defaultdict
from collections.abc import Container, Iterable
from itertools import count

from seqmnist.recipe import Recipe
from seqmnist.runs.live import SLICE_SECONDS, Live
from seqmnist.runs.queue import Queue
from seqmnist.training.slices import shape_of

# Unless there are more workers, the rest of a person's runs wait: a sweep's results then
# arrive one by one.
RUNS_AT_ONCE = 4
_FIRST_SLICES = 30  # places in the queue. For more, a hundred pages would be redrawn at once.
_MOVE_SECONDS = 2.0  # about what it costs to compile a shape again on another worker
_LONGEST_LEAD = 3.0  # time that nobody else could use is not held against a person for long


class Shares:
    """Whoever has had the least time goes next, with each of their runs in turn.

    Steps, compiling, tests and exports all count. Nobody gets a second worker while someone
    waits for a first, so a job that cannot be cut short holds up its owner alone.
    """

    def __init__(self, workers: int = 1) -> None:
        self._at_once = max(RUNS_AT_ONCE, workers)
        self.queue = Queue(workers)
        self._seconds: dict[str, float] = defaultdict(float)
        self._credit: dict[str, float] = defaultdict(float)
        self._least = 0.0
        self._turns = count(1)

    def ready(self, lives: Iterable[Live]) -> list[Live]:
        """The runs that could take a turn now."""
        by_owner = defaultdict(list)
        for live in lives:
            if live.run.active and live.wish not in ("pause", "stop"):
                by_owner[live.run.owner].append(live)
        self.queue.keep(by_owner)
        for place, owner in enumerate(self.queue.waiting(), 1):
            by_owner[owner] = [live for live in by_owner[owner] if _skips_the_queue(live, place)]
        chosen = (sorted(owned, key=_urgency)[: self._at_once] for owned in by_owner.values())
        return [live for owned in chosen for live in owned if not live.busy]

    def in_turn(
        self, lives: Iterable[Live], elsewhere: Container[Recipe] = (), here: Container[Recipe] = ()
    ) -> list[Live]:
        """Most deserving first, for a worker with some shapes compiled `here`, and not others."""
        active = [live for live in lives if live.run.active]
        ready = self.ready(active)
        # A newcomer starts level with whoever is furthest behind, of those who are not queuing.
        sharing = {live.run.owner for live in (*ready, *(one for one in active if one.busy))}
        had = {owner: max(self._seconds[owner], self._least) for owner in sharing}
        self._seconds.update(had)
        self._least = min(had.values(), default=self._least)
        workers_held = Counter(live.run.owner for live in active if live.busy)

        def rank(live: Live) -> tuple[int, float, int, bool]:
            # Runs that are watched side by side must keep pace, so they go to any worker.
            run = live.run
            watched = run.batched in ("race", "lesson")
            moves = not watched and run.status != "testing" and shape_of(run.recipe) in elsewhere
            behind = had[run.owner] + moves * _MOVE_SECONDS
            return workers_held[run.owner], behind, live.last_turn, shape_of(run.recipe) not in here

        return sorted(ready, key=rank)

    def give_turn(self, live: Live) -> None:
        live.last_turn = next(self._turns)

    def charge(self, owner: str, seconds: float, compiling: float = 0.0) -> None:
        """One compilation is paid off by instalments, lest a curve stall as it begins to move."""
        self.queue.charge(owner, seconds + compiling)
        credit = self._credit[owner]
        due = credit if compiling > SLICE_SECONDS else min(credit, seconds)
        self._credit[owner] += compiling - due
        lead = min(self._seconds[owner], self._least + _LONGEST_LEAD)
        self._seconds[owner] = lead + seconds + due


def _skips_the_queue(live: Live, place: int) -> bool:
    """A first slice, a single step and a test are short, and someone is waiting for each."""
    is_first = not live.run.step and place <= _FIRST_SLICES
    return is_first or live.until is not None or live.run.status == "testing"


def _urgency(live: Live) -> int:
    """What someone is waiting for, then what they are watching, then a batch of runs."""
    return 0 if live.wish != "train" else {"": 1, "sweep": 3}.get(live.run.batched, 2)
