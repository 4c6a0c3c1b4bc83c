"""Gives each active run its next slice in turn.

A thread for each worker takes the most deserving run, waits for the slice, and files
the outcome. Callers only state wishes and read immutable `Run`s, so nothing that a page
does can disturb training. A run that is not active lives in the store alone.
"""

import logging
import threading
import time
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import Future
from contextlib import contextmanager, suppress
from typing import Any, Self, TypeVar

from seqmnist.arrays import Array
from seqmnist.errors import UserError
from seqmnist.runs.live import BRIEF_TEST_SECONDS, Live, Wish
from seqmnist.runs.run import TEACHER, Run
from seqmnist.runs.store import Store
from seqmnist.runs.turns import Shares
from seqmnist.runs.workers import JobAbandonedError, Worker, WorkerLostError
from seqmnist.training.final import last_point
from seqmnist.training.slices import Checkpoint, shape_of

SAVE_SECONDS = 3.0
_RESTART_SECONDS = 5.0  # about what a new worker costs
_TRIES = 3

T = TypeVar("T")
_log = logging.getLogger(__name__)


class Scheduler:
    def __init__(self, store: Store, workers: Sequence[Worker], eager: int = 0) -> None:
        """The first `eager` workers start now, and the others when runs are kept waiting."""
        self.store, self.workers = store, workers
        self._live: dict[str, Live] = {}
        self._shares = Shares(len(workers))
        self._idle: set[Worker] = set()
        self._wanted = set(workers[:eager])
        self._why_cold = ""
        self._closed = False
        self._changed = threading.Condition()
        self._threads = [
            threading.Thread(target=self._serve, args=(worker,), daemon=True) for worker in workers
        ]
        for thread in self._threads:
            thread.start()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def get(self, run_id: str) -> Run:
        live = self._live.get(run_id)
        return live.run if live else self.store.load(run_id)

    def runs(self, owner: str | None = None) -> tuple[list[Run], dict[str, str]]:
        return self.store.runs(owner, {name: live.run for name, live in self._live.copy().items()})

    def checkpoint(self, run_id: str) -> tuple[Run, Checkpoint]:
        with self._changed:
            if live := self._live.get(run_id):
                return live.run, live.checkpoint
        return self.store.checkpoint(run_id)

    def snapshot(self, run: Run, step: int) -> Array:
        live = self._live.get(run.id)
        unsaved = live.unsaved_snapshots.get(step) if live else None
        return self.store.snapshot(run, step) if unsaved is None else unsaved

    def start(self, run: Run) -> Run:
        checkpoint = Checkpoint.first(run.recipe)
        claim = self.store.add(run, checkpoint, {})
        with self._changed:
            self._live[run.id] = Live(run, checkpoint, claim)
            self._changed.notify_all()
        return run

    def resume(self, run_id: str, *, steps: int | None = None, further: int = 0) -> None:
        """Go on: to the end, for some `steps`, or into a `further` leg."""
        with self._changed:
            run = self.get(run_id)
            if run.status == "diverged":
                raise UserError(f"Run {run_id} diverged, so it cannot go on. Start a new one.")
            if not (further or run.resumable or run.active):
                raise UserError(f"Run {run_id} has done all its steps. Train it further instead.")
            live = self._take(run_id)
            plan = live.run.plan.extended(further) if further else live.run.plan
            live.wish, live.until = "train", steps and live.run.step + steps
            status = live.run.status if live.run.active else "waiting"
            live.run = live.run.but(plan=plan, status=status, message="", result=None, held=False)
            if not live.busy:
                self._file(live, save=True)

    def halt(self, run_ids: Sequence[str], wish: Wish, *, held: bool = False) -> None:
        """Pause runs, or stop them. All are told before any is waited for."""
        with self._changed:
            if wish == "test briefly" and not self.warm:
                wish = "stop"

            def applies(run: Run) -> bool:
                return run.active or (wish != "pause" and run.resumable and not run.result)

            lives = [self._take(run_id) for run_id in run_ids if applies(self.get(run_id))]
            for live in lives:
                live.halt(wish, held)
            for live in lives:
                if not live.busy and self._live.get(live.run.id) is live:
                    self._settle(live)
                if wish == "test briefly":
                    timer = threading.Timer(BRIEF_TEST_SECONDS, self._look_again, [live])
                    timer.daemon = True
                    timer.start()

    def set_rate(self, run_id: str, rate: float) -> None:
        with self._changed:
            self.get(run_id).recipe.changed(learning_rate=rate)  # refuses one out of range
            live = self._live.get(run_id)
            if live and live.busy:
                live.new_rate = rate
            else:
                self.edit(run_id, lambda run: run.but(plan=run.plan.with_rate(run.step, rate)))

    def edit(self, run_id: str, change: Callable[[Run], Run]) -> None:
        with self._changed:
            if live := self._live.get(run_id):
                live.run = change(live.run)  # stored with its next checkpoint
            else:
                self.store.load(run_id)
                with self.store.claimed(run_id):
                    self.store.save(change(self.store.load(run_id).abandoned()))

    def delete(self, run_id: str) -> None:
        with self._changed:
            if live := self._live.get(run_id):
                live.halt("stop")
                self._changed.wait_for(lambda: not live.busy)
                self._let_go(live)
            self.store.delete(run_id)

    def wait(self, run_id: str, timeout: float | None = None) -> Run:
        """The run once it is no longer active, or as it stands after `timeout`."""
        with self._changed:
            self._changed.wait_for(lambda: not self.get(run_id).active, timeout)
            return self.get(run_id)

    def call(self, job: Callable[..., T], *arguments: Any, owner: str = TEACHER) -> T:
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

    def close(self) -> None:
        """Keep every run as far as it has got, and end the workers."""
        with self._changed:
            self._closed = True
            self._changed.notify_all()
        for worker in self.workers:
            worker.close()
        for thread in self._threads:
            thread.join(timeout=10)
        with self._changed:
            for live in list(self._live.values()):
                live.run = live.run.but(status="interrupted")
                self._file(live, save=True)

    @property
    def warm(self) -> bool:
        return any(worker.warm for worker in self.workers)

    def _warm_worker(self) -> Worker:
        with self._changed:
            self._wanted.add(self.workers[0])
            self._changed.notify_all()
            self._changed.wait_for(lambda: self.warm or self.workers[0] not in self._wanted, 120)
            if not self.warm and self._why_cold:
                raise UserError(self._why_cold)
            return max(self.workers, key=lambda worker: (worker.warm, worker in self._idle))

    @contextmanager
    def _unlocked(self) -> Iterator[None]:
        self._changed.release()
        try:
            yield
        finally:
            self._changed.acquire()

    def _take(self, run_id: str) -> Live:
        if run_id not in self._live:
            self.store.load(run_id)  # so that a claim is never made for a run that is not there
            claim = self.store.claim(run_id)
            try:
                run, checkpoint = self.store.checkpoint(run_id)
            except UserError:
                claim.release()
                raise
            self._live[run_id] = Live(run.abandoned(), checkpoint, claim)
        return self._live[run_id]

    def _let_go(self, live: Live) -> None:
        self._live.pop(live.run.id, None)
        live.claim.release()

    def _look_again(self, live: Live) -> None:
        """A brief test that has found no worker in its time is given up."""
        with self._changed:
            if not live.busy and self._live.get(live.run.id) is live and live.run.active:
                self._file(live)

    def _settle(self, live: Live) -> None:
        """A run that is halting gets a last point on its curve, with no wait for a worker."""
        if live.wish != "train" and live.run.active and live.lacks_last_point and live.is_small:
            live.busy = True
            try:
                with self._unlocked():
                    piece = last_point(live.run.plan, live.checkpoint)
                live.advance(piece)
            finally:
                live.busy = False
        self._file(live)

    def _file(self, live: Live, *, save: bool = False) -> None:
        """Between slices: carry out wishes, and save. A run that has ended is let go."""
        run = live.run
        if live.new_rate is not None:
            run, live.new_rate = run.but(plan=run.plan.with_rate(run.step, live.new_rate)), None
        if run.active:
            run = run.but(status=live.next_status)
        # A page may ask for a snapshot as soon as the run names it.
        due = live.unsaved_snapshots or time.monotonic() - live.saved_at > SAVE_SECONDS
        if save or due or not run.active:
            try:
                self.store.save(run, live.checkpoint, live.unsaved_snapshots)
            except UserError as error:
                # It stays in memory, so that Resume can save it once there is room.
                live.run = run.but(status="interrupted", message=str(error), result=None)
                self._changed.notify_all()
                return
            live.unsaved_snapshots, live.saved_at = {}, time.monotonic()
        live.run = run
        if not run.active:
            self._let_go(live)
        self._changed.notify_all()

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
                while live := self._next(worker):
                    self._work(worker, live)
        worker.close()

    def _await_need(self, worker: Worker) -> bool:
        def needed() -> bool:
            busy = sum(live.busy for live in self._live.values())
            if len(self._shares.ready(self._live.values())) + busy > len(self._wanted):
                self._wanted.add(worker)
            return self._closed or worker in self._wanted

        with self._changed:
            self._changed.wait_for(needed)
            return not self._closed

    def _give_up(self, worker: Worker, error: Exception) -> None:
        with self._changed:
            self._wanted.discard(worker)
            if self.warm:
                self._changed.wait_for(lambda: self._closed, timeout=30)
                return
            self._why_cold = worker.why_not_started(error)
            for live in [live for live in self._live.values() if not live.busy]:
                live.run = live.run.but(status="interrupted", message=self._why_cold)
                self._file(live)
            self._changed.notify_all()

    def _next(self, worker: Worker) -> Live | None:
        """Wait for a run that suits this worker. None means that the worker must go."""
        while worker.warm and not self._closed:
            lives = self._live.values()
            if worker.worn_out({shape_of(live.run.recipe) for live in lives}):
                break
            others = [other for other in self.workers if other.warm and other is not worker]
            elsewhere = {shape for other in others for shape in other.shapes} - worker.shapes
            for live in self._shares.in_turn(lives, elsewhere):
                shape = shape_of(live.run.recipe)
                if shape in worker.shapes or not any(shape in idle.shapes for idle in self._idle):
                    self._shares.give_turn(live)
                    self._changed.notify_all()
                    return live
            self._idle.add(worker)
            self._changed.wait()
            self._idle.discard(worker)
        return None

    def _work(self, worker: Worker, live: Live) -> None:
        """One job for one run. The lock is let go only while the worker computes."""
        live.job_at, live.busy = time.monotonic(), True
        if live.run.status != "testing":
            worker.shapes.add(shape_of(live.run.recipe))
        try:
            job = worker.submit(*live.next_job())
            with self._unlocked():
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
        except Exception as error:
            _log.debug("A job failed", exc_info=True)
            message = f"Training failed: {type(error).__name__}: {str(error)[:300]}"
            live.run = live.run.but(status="interrupted", message=message)
        live.busy = False
        self._settle(live)

    def _abandon(self, worker: Worker, live: Live, job: Future[Any]) -> None:
        """Only ending its process stops a job. If the worker is needed, waiting may cost less."""
        started, deadline = live.job_at, time.monotonic() + _RESTART_SECONDS

        def worth_waiting() -> bool:
            others = (one for one in self._live.copy().values() if one.run.active)
            needed = live.wish == "pause" or any(one.wish in ("train", "test") for one in others)
            return needed and time.monotonic() < deadline

        if not worth_waiting():  # before saving, which for a large network takes a while
            self._retire(worker)
        live.drop_job()
        self._settle(live)
        with self._unlocked(), suppress(Exception):
            worker.result(job, worth_waiting)
        if not job.done():
            self._retire(worker)
        self._shares.charge(live.run.owner, time.monotonic() - started)

    def _retire(self, worker: Worker) -> None:
        if not worker.warm:
            return
        self._wanted.discard(worker)  # starting another would keep the processor busy too
        with self._unlocked():
            worker.close()
        self._changed.notify_all()
