"""What can be asked of runs.

Callers only state wishes and read immutable `Run`s, so nothing that a page does can disturb
training. The `Crew` does the work. A run that is not active lives in the store alone.
"""

import threading
from collections.abc import Callable, Sequence
from typing import Any, Self, TypeVar

from seqmnist.arrays import Array
from seqmnist.errors import UserError
from seqmnist.recipe import Recipe
from seqmnist.runs.active import ActiveRuns
from seqmnist.runs.crew import Crew
from seqmnist.runs.live import BRIEF_TEST_SECONDS, Live, Wish
from seqmnist.runs.run import TEACHER, Run
from seqmnist.runs.store import Store
from seqmnist.runs.workers import Worker
from seqmnist.training.slices import Checkpoint, shape_of

T = TypeVar("T")


class Scheduler:
    def __init__(self, store: Store, workers: Sequence[Worker], eager: int = 0) -> None:
        """The first `eager` workers start now, and the others when runs are kept waiting."""
        self.workers, self._active = workers, ActiveRuns(store)
        self._changed = self._active.changed
        self._crew = Crew(self._active, workers, eager)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    @property
    def store(self) -> Store:
        return self._active.store

    @property
    def warm(self) -> bool:
        return self._crew.warm

    def get(self, run_id: str) -> Run:
        live = self._active.lives.get(run_id)
        return live.run if live else self.store.load(run_id)

    def runs(self, owner: str | None = None) -> tuple[list[Run], dict[str, str]]:
        return self.store.runs(
            owner, {name: live.run for name, live in self._active.lives.copy().items()}
        )

    def checkpoint(self, run_id: str) -> tuple[Run, Checkpoint]:
        with self._changed:
            if live := self._active.lives.get(run_id):
                return live.run, live.checkpoint
        return self.store.checkpoint(run_id)

    def snapshot(self, run: Run, step: int) -> Array:
        live = self._active.lives.get(run.id)
        unsaved = live.unsaved_snapshots.get(step) if live else None
        return self.store.snapshot(run, step) if unsaved is None else unsaved

    def start(self, run: Run) -> Run:
        checkpoint = Checkpoint.first(run.recipe)
        claim = self.store.add(run, checkpoint, {})
        with self._changed:
            self._active.lives[run.id] = Live(run, checkpoint, claim)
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
            live = self._active.take(run_id)
            plan = live.run.plan.extended(further) if further else live.run.plan
            live.wish, live.until = "train", steps and live.run.step + steps
            status = live.run.status if live.run.active else "waiting"
            live.run = live.run.but(plan=plan, status=status, message="", result=None, held=False)
            if not live.busy:
                self._active.file(live, save=True)

    def halt(self, run_ids: Sequence[str], wish: Wish, *, held: bool = False) -> None:
        """Pause runs, or stop them. All are told before any is waited for."""
        with self._changed:
            if wish == "test briefly" and not self.warm:
                wish = "stop"

            def applies(run: Run) -> bool:
                return run.active or (wish != "pause" and run.resumable and not run.result)

            lives = [self._active.take(run_id) for run_id in run_ids if applies(self.get(run_id))]
            for live in lives:
                live.halt(wish, held)
            for live in lives:
                if not live.busy and self._active.lives.get(live.run.id) is live:
                    self._active.settle(live)
                if wish == "test briefly":
                    timer = threading.Timer(BRIEF_TEST_SECONDS, self._active.look_again, [live])
                    timer.daemon = True
                    timer.start()

    def set_rate(self, run_id: str, rate: float) -> None:
        with self._changed:
            self.get(run_id).recipe.changed(learning_rate=rate)  # refuses one out of range
            live = self._active.lives.get(run_id)
            if live and live.busy:
                live.new_rate = rate
            else:
                self.edit(run_id, lambda run: run.but(plan=run.plan.with_rate(run.step, rate)))

    def edit(self, run_id: str, change: Callable[[Run], Run]) -> None:
        with self._changed:
            if live := self._active.lives.get(run_id):
                live.run = change(live.run)  # stored with its next checkpoint
            else:
                self.store.load(run_id)
                with self.store.claimed(run_id):
                    self.store.save(change(self.store.load(run_id).abandoned()))

    def delete(self, run_id: str) -> None:
        with self._changed:
            if live := self._active.lives.get(run_id):
                live.halt("stop")
                self._changed.wait_for(lambda: not live.busy)
                self._active.let_go(live)
            self.store.delete(run_id)

    def wait(self, run_id: str, timeout: float | None = None) -> Run:
        """The run once it is no longer active, or as it stands after `timeout`."""
        with self._changed:
            self._changed.wait_for(lambda: not self.get(run_id).active, timeout)
            return self.get(run_id)

    def call(self, job: Callable[..., T], *arguments: Any, owner: str = TEACHER) -> T:
        return self._crew.call(job, *arguments, owner=owner)

    def rehearse(self, recipe: Recipe, owner: str) -> None:
        """It is likely to be started soon."""
        self._crew.rehearse(shape_of(recipe), owner)

    def place_in_queue(self, run: Run) -> int:
        """From 1, or 0 if it is not waiting in one."""
        is_queued = run.status in ("waiting", "training")
        return self._crew.place_in_queue(run.owner) if is_queued else 0

    def close(self) -> None:
        """Keep every run as far as it has got, and end the workers."""
        self._crew.close()
        with self._changed:
            for live in list(self._active.lives.values()):
                live.run = live.run.but(status="interrupted")
                self._active.file(live, save=True)
