"""What the benchmarks share."""

import tempfile
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

import psutil

from seqmnist.recipe import Recipe
from seqmnist.runs.desk import Desk
from seqmnist.runs.run import Run
from seqmnist.runs.scheduler import Scheduler
from seqmnist.runs.store import Store
from seqmnist.runs.workers import Worker


@contextmanager
def scratch_desk(workers: Sequence[Worker]) -> Iterator[Desk]:
    """The real scheduler with a store of its own, once its workers are warm."""
    with (
        tempfile.TemporaryDirectory() as folder,
        Scheduler(Store(Path(folder)), workers, eager=len(workers)) as scheduler,
    ):
        while not all(worker.warm for worker in workers):
            time.sleep(0.1)
        yield Desk(scheduler)


def timed(desk: Desk, *recipes: Recipe) -> tuple[float, list[Run]]:
    """Seconds on the clock from asking for the runs to their last step, and the ended runs."""
    started = time.perf_counter()
    runs = [desk.start(recipe) for recipe in recipes]
    while any(desk.get(run.id).status in ("waiting", "training") for run in runs):
        time.sleep(0.01)
    seconds = time.perf_counter() - started
    return seconds, [desk.scheduler.wait(run.id) for run in runs]


def gigabytes(process: psutil.Process) -> float:
    """Resident memory of a process and its workers. Shared libraries count once for each."""
    total = 0
    for one in (process, *process.children(recursive=True)):
        try:
            total += one.memory_info().rss
        except psutil.NoSuchProcess:
            continue
    return total / 1e9
