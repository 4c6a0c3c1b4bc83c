"""The places where jobs run: a process on this machine, or a share of a Dask cluster."""

import os
from collections.abc import Callable
from concurrent.futures import BrokenExecutor, CancelledError, Executor
from typing import Any, TypeVar

import loky

from seqmnist.recipe import Recipe
from seqmnist.training import jobs
from seqmnist.training.slices import shape_of

# XLA never frees what it compiles, so a process is replaced once it holds this many
# shapes that no run needs, or this many in all.
SPENT_SHAPES, MOST_SHAPES = 20, 50
_MOST_WORKERS = 6  # each holds about 1 GB

T = TypeVar("T")


class WorkerLostError(Exception):
    """The job did not finish. Jobs are pure, so it can simply be given again."""


class Worker:
    """One process with an executor to itself, so that its death disturbs no other."""

    lost: tuple[type[BaseException], ...] = (BrokenExecutor, CancelledError)

    def __init__(self, rehearsal: Recipe | None = None) -> None:
        self.rehearsal = rehearsal
        self.shapes: set[Recipe] = set()
        self.warm = False
        self._executor: Executor | None = None

    def worn_out(self, needed: set[Recipe]) -> bool:
        return len(self.shapes - needed) >= SPENT_SHAPES or len(self.shapes) >= MOST_SHAPES

    def start(self) -> None:
        self.close()
        self._executor = self._open()
        self.call(jobs.warm_up, self.rehearsal)
        self.shapes = {shape_of(self.rehearsal)} if self.rehearsal else set()
        self.warm = True

    def call(self, job: Callable[..., T], *arguments: Any) -> T:
        if self._executor is None:
            raise WorkerLostError("it has been closed")
        try:
            return self._executor.submit(job, *arguments).result()
        except Exception as error:
            if self._executor and not isinstance(error, self.lost):  # else it was closed meanwhile
                raise
            self.warm = False
            raise WorkerLostError(type(error).__name__) from error

    def close(self) -> None:
        executor, self._executor, self.warm = self._executor, None, False
        if executor:
            self._shut(executor)

    def _open(self) -> Executor:
        executor: Executor = loky.ProcessPoolExecutor(
            max_workers=1,
            initializer=jobs.serve,
            initargs=(os.getpid(),),
            env=jobs.WORKER_ENVIRONMENT,
        )
        return executor

    def _shut(self, executor: Any) -> None:
        executor.shutdown(kill_workers=True)


def local_workers(rehearsal: Recipe | None = None) -> list[Worker]:
    """One a core. None has a process until it is needed."""
    return [Worker(rehearsal) for _ in range(min(loky.cpu_count(), _MOST_WORKERS))]
