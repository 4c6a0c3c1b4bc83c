"""A thread for each worker takes the most deserving run, waits for its job, and files it."""

import logging
import threading
import time
from collections.abc import Callable, Sequence
from concurrent.futures import Future
from contextlib import suppress
from itertools import chain
from typing import Any, TypeVar

from seqmnist.errors import UserError
from seqmnist.recipe import Recipe
from seqmnist.runs.active import ActiveRuns
from seqmnist.runs.live import Live
from seqmnist.runs.rehearsals import Rehearsals
from seqmnist.runs.turns import Shares
from seqmnist.runs.workers import JobAbandonedError, Worker, WorkerLostError
from seqmnist.sets import versions
from seqmnist.tasks.own import OwnData
from seqmnist.training.jobs import compile_ahead, with_set
from seqmnist.training.slices import shape_of

_RESTART_SECONDS = 5.0  # about what a new worker costs
_TRIES = 3

T = TypeVar("T")
_log = logging.getLogger(__name__)


class Crew:
    def __init__(self, active: ActiveRuns, workers: Sequence[Worker], eager: int) -> None:
        self.workers, self._active, self._changed = workers, active, active.changed
        self._shares = Shares(len(workers))
        self._idle: set[Worker] = set()
        self._wanted = set(workers[:eager])
        self._why_cold = ""
        self._rehearsals = Rehearsals()
        self._closed = False
        self._threads = [
            threading.Thread(target=self._serve, args=(worker,), daemon=True) for worker in workers
        ]
        for thread in self._threads:
            thread.start()

    @property
    def warm(self) -> bool:
        return any(worker.warm for worker in self.workers)

    def call(self, job: Callable[..., T], *arguments: Any, owner: str) -> T:
        """Run some other job that needs TensorFlow, between two slices."""
        for _ in range(_TRIES):  # someone's Stop may end the worker that it waits for
            worker, started = self._warm_worker(), time.monotonic()
            try:
                return worker.call(job, *arguments)
            except WorkerLostError:
                continue
            finally:
                with self._changed:
                    self._shares.charge(owner, time.monotonic() - started)
                    self._changed.notify_all()
        raise UserError("The TensorFlow worker stopped. Please try again.")

    def rehearse(self, shape: Recipe, owner: str) -> None:
        """Have it compiled by a worker that has nothing else to do. A newer choice replaces it."""
        if self._rehearsals.is_new(owner, shape):
            with self._changed:
                self._rehearsals.expect(owner, shape)
                self._changed.notify_all()

    def place_in_queue(self, owner: str) -> int:
        return self._shares.queue.place(owner)

    def close(self) -> None:
        with self._changed:
            self._closed = True
            self._changed.notify_all()
        for worker in self.workers:
            worker.close()
        for thread in self._threads:
            thread.join(timeout=10)

    def _warm_worker(self) -> Worker:
        with self._changed:
            self._wanted.add(self.workers[0])
            self._changed.notify_all()
            self._changed.wait_for(lambda: self.warm or self.workers[0] not in self._wanted, 120)
            if not self.warm and self._why_cold:
                raise UserError(self._why_cold)
            return max(self.workers, key=lambda worker: (worker.warm, worker in self._idle))

    def _serve(self, worker: Worker) -> None:
        failed_starts = 0
        while self._await_need(worker):
            try:
                worker.start()
                failed_starts, self._why_cold = 0, ""
            except Exception as error:
                failed_starts += 1
                if failed_starts >= _TRIES:
                    self._give_up(worker, error)
                continue
            with self._changed:
                self._changed.notify_all()
                while job := self._next(worker):
                    if isinstance(job, Live):
                        self._work(worker, job)
                    else:
                        self._compile(worker, job)
        worker.close()

    def _await_need(self, worker: Worker) -> bool:
        def needed() -> bool:
            busy = sum(live.busy for live in self._active.lives.values())
            ready = len(self._shares.ready(self._active.lives.values()))
            if ready + busy + bool(self._to_rehearse()) > len(self._wanted):
                self._wanted.add(worker)
            return self._closed or worker in self._wanted

        with self._changed:
            self._changed.wait_for(needed)
            return not self._closed

    def _give_up(self, worker: Worker, error: Exception) -> None:
        with self._changed:
            self._wanted.discard(worker)
            self._rehearsals.forget_all()
            if self.warm:
                self._changed.wait_for(lambda: self._closed, timeout=30)
                return
            self._why_cold = worker.why_not_started(error)
            for live in [live for live in self._active.lives.values() if not live.busy]:
                live.run = live.run.but(status="interrupted", message=self._why_cold)
                self._active.file(live)
            self._changed.notify_all()

    def _to_rehearse(self) -> Recipe | None:
        compiled = (shape for worker in self.workers if worker.warm for shape in worker.shapes)
        running = (shape_of(live.run.recipe) for live in self._active.lives.values())
        return self._rehearsals.next(seen_to=chain(compiled, running))

    def _next(self, worker: Worker) -> Live | Recipe | None:
        """Wait for a run that suits this worker, or a shape to compile. None: it must go."""
        while worker.warm and not self._closed:
            lives = self._active.lives.values()
            if worker.worn_out({shape_of(live.run.recipe) for live in lives}):
                break
            others = [other for other in self.workers if other.warm and other is not worker]
            elsewhere = {shape for other in others for shape in other.shapes} - worker.shapes
            for live in self._shares.in_turn(lives, elsewhere, worker.shapes):
                shape = shape_of(live.run.recipe)
                if shape in worker.shapes or not any(shape in idle.shapes for idle in self._idle):
                    self._shares.give_turn(live)
                    self._changed.notify_all()
                    return live
            if expected := self._to_rehearse():
                return expected
            self._idle.add(worker)
            self._changed.wait()
            self._idle.discard(worker)
        return None

    def _compile(self, worker: Worker, shape: Recipe) -> None:
        """It counts as idle meanwhile, so a run of this shape waits for it, and starts no other."""
        worker.shapes.add(shape)
        self._idle.add(worker)
        self._rehearsals.next(seen_to=[shape])  # even if it kills the worker
        with self._active.unlocked(), suppress(Exception):  # a run of it would meet the same error
            worker.call(compile_ahead, shape)
        self._idle.discard(worker)
        self._changed.notify_all()

    def _work(self, worker: Worker, live: Live) -> None:
        """One job for one run. The lock is let go only while the worker computes."""
        live.job_at, live.busy = time.monotonic(), True
        if live.run.status != "testing":
            worker.shapes.add(shape_of(live.run.recipe))
        try:
            wanted, task = live.next_job(), live.run.recipe.task
            job = worker.submit(*wanted)
            with self._active.unlocked():
                try:
                    outcome = worker.result(job, live.awaits_job)
                except versions.MissingSetError:
                    assert isinstance(task, OwnData)
                    job = worker.submit(with_set, task.id, versions.stored_bytes(task.id), *wanted)
                    outcome = worker.result(job, live.awaits_job)
            self._shares.charge(live.run.owner, *live.take(outcome))
            live.losses = 0
        except JobAbandonedError:
            self._abandon(worker, live, job)
            return
        except WorkerLostError:
            live.losses += 1
            if live.losses >= _TRIES:
                live.run = live.run.but(status="interrupted", message=worker.why_lost())
        except UserError as error:
            live.run = live.run.but(status="interrupted", message=str(error))
        except Exception as error:
            _log.debug("A job failed", exc_info=True)
            message = f"Training failed: {type(error).__name__}: {str(error)[:300]}"
            live.run = live.run.but(status="interrupted", message=message)
        live.busy = False
        self._active.settle(live)

    def _abandon(self, worker: Worker, live: Live, job: Future[Any]) -> None:
        """Only ending its process stops a job. If the worker is needed, waiting may cost less."""
        started, deadline = live.job_at, time.monotonic() + _RESTART_SECONDS

        def worth_waiting() -> bool:
            others = (one for one in self._active.lives.copy().values() if one.run.active)
            needed = live.wish == "pause" or any(one.wish in ("train", "test") for one in others)
            return needed and time.monotonic() < deadline

        if not worth_waiting():  # before saving, which for a large network takes a while
            self._retire(worker)
        live.drop_job()
        self._active.settle(live)
        with self._active.unlocked(), suppress(Exception):
            worker.result(job, worth_waiting)
        if not job.done():
            self._retire(worker)
        self._shares.charge(live.run.owner, time.monotonic() - started)

    def _retire(self, worker: Worker) -> None:
        if not worker.warm:
            return
        self._wanted.discard(worker)  # starting another would keep the processor busy too
        with self._active.unlocked():
            worker.close()
        self._changed.notify_all()
