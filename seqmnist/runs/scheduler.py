"""Gives each active run its next slice in turn.

A thread for each worker takes the most deserving run, waits for the slice, and files
the outcome. Callers only state wishes and read immutable `Run`s, so nothing that a page
does can disturb training. A run that is not active lives in the store alone.
"""

import logging
import threading
import time
from collections.abc import Callable, Sequence
from typing import Any, Self, TypeVar

from seqmnist.errors import UserError
from seqmnist.runs.run import Run, Status
from seqmnist.runs.store import Store
from seqmnist.runs.turns import Live, Shares, ready
from seqmnist.runs.workers import Worker, WorkerLostError
from seqmnist.training.jobs import final_test
from seqmnist.training.slices import Checkpoint, shape_of, train_slice

SLICE_SECONDS = 0.25
SAVE_SECONDS = 3.0
_TRIES = 3

T = TypeVar("T")
_log = logging.getLogger(__name__)


class Scheduler:
    def __init__(self, store: Store, workers: Sequence[Worker], eager: int = 0) -> None:
        """The first `eager` workers start now, and the others when runs are kept waiting."""
        self.store, self.workers = store, workers
        self._live: dict[str, Live] = {}
        self._shares = Shares()
        self._idle: set[Worker] = set()
        self._wanted = set(workers[:eager])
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
            live.run = live.run.but(plan=plan, status=status, message="", result=None)
            if not live.busy:
                self._file(live, save=True)

    def pause(self, run_id: str) -> None:
        with self._changed:
            live = self._live.get(run_id) or self._take_if(run_id, lambda run: run.active)
            if live and live.run.active:
                live.wish = "pause"
                if not live.busy:
                    self._file(live)

    def stop(self, run_id: str) -> None:
        """End a run early. The model so far is tested and kept."""
        with self._changed:
            live = self._take_if(
                run_id, lambda run: run.active or (run.resumable and not run.result)
            )
            if live:
                live.wish, live.run = "stop", live.run.but(status="testing", message="")
                self._changed.notify_all()

    def set_rate(self, run_id: str, rate: float) -> None:
        with self._changed:
            self.get(run_id).recipe.changed(learning_rate=rate)  # refuses one out of range
            live = self._live.get(run_id)
            if live and live.busy:
                live.new_rate = rate
            else:
                self._edit(run_id, lambda run: run.but(plan=run.plan.with_rate(run.step, rate)))

    def rename(self, run_id: str, name: str) -> None:
        with self._changed:
            self._edit(run_id, lambda run: run.but(name=name))

    def delete(self, run_id: str) -> None:
        with self._changed:
            if live := self._live.get(run_id):
                live.wish = "pause"
                self._changed.wait_for(lambda: not live.busy)
                self._let_go(live)
            self.store.delete(run_id)

    def wait(self, run_id: str, timeout: float | None = None) -> Run:
        """The run once it is no longer active, or as it stands after `timeout`."""
        with self._changed:
            self._changed.wait_for(lambda: not self.get(run_id).active, timeout)
            return self.get(run_id)

    def call(self, job: Callable[..., T], *arguments: Any) -> T:
        """Run some other job that needs TensorFlow, between two slices."""
        with self._changed:
            self._wanted.add(self.workers[0])
            self._changed.notify_all()
            self._changed.wait_for(lambda: any(worker.warm for worker in self.workers), 120)
            worker = max(self.workers, key=lambda worker: (worker.warm, worker in self._idle))
        try:
            return worker.call(job, *arguments)
        except WorkerLostError:
            raise UserError("The TensorFlow worker stopped. Please try again.") from None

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

    def _edit(self, run_id: str, change: Callable[[Run], Run]) -> None:
        if live := self._live.get(run_id):
            live.run = change(live.run)  # stored with its next checkpoint
        else:
            self.store.load(run_id)
            with self.store.claimed(run_id):
                self.store.save(change(self.store.load(run_id).abandoned()))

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

    def _take_if(self, run_id: str, applies: Callable[[Run], bool]) -> Live | None:
        return self._take(run_id) if applies(self.get(run_id)) else None

    def _let_go(self, live: Live) -> None:
        self._live.pop(live.run.id, None)
        live.claim.release()

    def _file(self, live: Live, *, save: bool = False) -> None:
        """Between slices: carry out wishes, and save. A run that has ended is let go."""
        run = live.run
        if live.new_rate is not None:
            run, live.new_rate = run.but(plan=run.plan.with_rate(run.step, live.new_rate)), None
        if run.active:
            run = run.but(status=_next_status(live))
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
                failed_starts = 0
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
            if len(ready(self._live.values())) + busy > len(self._wanted):
                self._wanted.add(worker)
            return self._closed or worker in self._wanted

        with self._changed:
            self._changed.wait_for(needed)
            return not self._closed

    def _give_up(self, worker: Worker, error: Exception) -> None:
        with self._changed:
            self._wanted.discard(worker)
            if any(other.warm for other in self.workers):
                self._changed.wait_for(lambda: self._closed, timeout=30)
                return
            for live in list(self._live.values()):
                message = f"TensorFlow could not be started ({error})."
                live.run = live.run.but(status="interrupted", message=message)
                self._file(live)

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
                    self._shares.charge(live, SLICE_SECONDS)  # put right when the job ends
                    self._changed.notify_all()
                    return live
            self._idle.add(worker)
            self._changed.wait()
            self._idle.discard(worker)
        return None

    def _work(self, worker: Worker, live: Live) -> None:
        """One job for one run. The lock is let go only while the worker computes."""

        def call(job: Callable[..., T], *arguments: Any) -> T:
            self._changed.release()
            try:
                return worker.call(job, *arguments)
            finally:
                self._changed.acquire()

        run, checkpoint, live.busy = live.run, live.checkpoint, True
        paid_until = time.monotonic() + SLICE_SECONDS
        try:
            if run.status == "testing":
                result = call(final_test, run.recipe, checkpoint.weights)
                done = live.run.step >= live.run.plan.steps
                if done or live.wish != "train":  # else it was told to go on meanwhile
                    live.run = live.run.but(status="finished" if done else "stopped", result=result)
            else:
                worker.shapes.add(shape_of(run.recipe))
                until = min(live.until or run.plan.steps, run.plan.steps)
                piece = call(train_slice, run.plan, checkpoint, until, SLICE_SECONDS)
                live.run, live.checkpoint = live.run.after(piece), piece.checkpoint
                live.unsaved_snapshots |= piece.snapshots
                if run.group is None:  # else its curve would stall just as it began to move
                    paid_until += piece.compile_seconds
                status = "diverged" if piece.diverged else "training"
                live.run = live.run.but(status=status, message=piece.diverged or "")
            live.losses = 0
        except WorkerLostError:
            live.losses += 1
            if live.losses >= _TRIES:
                message = "Its worker died again and again, perhaps for want of memory."
                live.run = live.run.but(status="interrupted", message=message)
        except Exception as error:
            _log.debug("A job failed", exc_info=True)
            message = f"Training failed: {type(error).__name__}: {str(error)[:300]}"
            live.run = live.run.but(status="interrupted", message=message)
        self._shares.charge(live, time.monotonic() - paid_until)
        live.busy = False
        self._file(live)


def _next_status(live: Live) -> Status:
    run = live.run
    if live.wish == "stop" or (run.step >= run.plan.steps and live.wish == "train"):
        return "testing"
    if live.wish == "pause" or run.step == live.until:
        return "paused"
    return "waiting" if run.status == "waiting" else "training"
