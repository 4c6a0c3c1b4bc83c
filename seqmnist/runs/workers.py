"""The places where jobs run: a process on this machine, or a share of a Dask cluster."""

import os
import re
from collections.abc import Callable, Iterator
from concurrent.futures import BrokenExecutor, CancelledError, Executor, Future, wait
from contextlib import contextmanager
from textwrap import shorten
from typing import Any, TypeVar

import loky

from seqmnist.recipe import Recipe
from seqmnist.training import process
from seqmnist.training.slices import shape_of

# XLA never frees what it compiles, so a process is replaced once it holds this many
# shapes that no run needs, or this many in all.
SPENT_SHAPES, MOST_SHAPES = 20, 50
_MOST_WORKERS = 6  # each holds about 1 GB
_LOOK_SECONDS = 0.05
# The likeliest cause of a failed start, by what the error says.
_CURES = {
    r"(?i)DLL load failed|msvcp|vcruntime": "On Windows it needs Microsoft's Visual C++ "
    "Redistributable: install that, and start seqmnist again.",
    r"No module named '?tensorflow\.|WinError 206": "Part of it is missing. On Windows, turn on "
    "long paths or use a short folder such as C:\\seqmnist, and install it again.",
    r"SIGILL|AVX": "Its build needs a processor with AVX instructions, which this one may lack.",
    r"SIGKILL|MemoryError": "It needs about 1 GB of free memory. Close something, and try again.",
}
_REINSTALL = "It needs 64-bit Python 3.11 to 3.14, and not an Intel Mac. Try installing it again."

T = TypeVar("T")


class WorkerLostError(Exception):
    """The job did not finish. Jobs are pure, so it can simply be given again."""


class JobAbandonedError(Exception):
    """Nobody wants the job's outcome any more. The worker is still busy with it."""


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
        self.call(process.warm_up, self.rehearsal)
        self.shapes = {shape_of(self.rehearsal)} if self.rehearsal else set()
        self.warm = True

    def submit(self, job: Callable[..., T], *arguments: Any) -> Future[T]:
        with self._watching():
            if self._executor is None:
                raise WorkerLostError("it has been closed")
            return self._executor.submit(job, *arguments)

    def result(self, job: Future[T], wanted: Callable[[], bool] = lambda: True) -> T:
        with self._watching():
            while not wait([job], _LOOK_SECONDS).done:
                self._check_alive()
                if not wanted():
                    raise JobAbandonedError
            return job.result()

    def call(self, job: Callable[..., T], *arguments: Any) -> T:
        return self.result(self.submit(job, *arguments))

    def why_lost(self) -> str:
        return "Its worker died again and again, perhaps for want of memory."

    def why_not_started(self, error: Exception) -> str:
        signs = f"{type(error).__name__}: {error}"
        cure = next((cure for sign, cure in _CURES.items() if re.search(sign, signs)), _REINSTALL)
        return f"TensorFlow could not be started. {cure} ({shorten(signs, 200, placeholder=' …')})"

    def close(self) -> None:
        executor, self._executor, self.warm = self._executor, None, False
        if executor:
            self._shut(executor)

    @contextmanager
    def _watching(self) -> Iterator[None]:
        try:
            yield
        except Exception as error:
            if self._executor and not isinstance(error, self.lost):  # else it was closed meanwhile
                raise
            self.warm = False
            raise WorkerLostError(str(error) or type(error).__name__) from error

    def _check_alive(self) -> None:
        if self._executor is None:
            raise CancelledError

    def _open(self) -> Executor:
        executor: Executor = loky.ProcessPoolExecutor(
            max_workers=1,
            initializer=process.serve,
            initargs=(os.getpid(),),
            env=process.WORKER_ENVIRONMENT,
        )
        return executor

    def _shut(self, executor: Any) -> None:
        executor.shutdown(kill_workers=True)


def local_workers(rehearsal: Recipe | None = None) -> list[Worker]:
    """One a core. None has a process until it is needed."""
    return [Worker(rehearsal) for _ in range(min(loky.cpu_count(), _MOST_WORKERS))]
