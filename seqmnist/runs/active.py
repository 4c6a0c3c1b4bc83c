"""The runs held in memory while they are active, and their way back to the store."""

import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager

from seqmnist.errors import UserError
from seqmnist.runs.live import Live
from seqmnist.runs.store import Store
from seqmnist.training.final import last_point

SAVE_SECONDS = 3.0


class ActiveRuns:
    """Callers hold `changed`, which is also what they wait on."""

    def __init__(self, store: Store) -> None:
        self.store = store
        self.lives: dict[str, Live] = {}
        self.changed = threading.Condition()

    @contextmanager
    def unlocked(self) -> Iterator[None]:
        self.changed.release()
        try:
            yield
        finally:
            self.changed.acquire()

    def take(self, run_id: str) -> Live:
        if run_id not in self.lives:
            self.store.load(run_id)  # so that a claim is never made for a run that is not there
            claim = self.store.claim(run_id)
            try:
                run, checkpoint = self.store.checkpoint(run_id)
            except UserError:
                claim.release()
                raise
            self.lives[run_id] = Live(run.abandoned(), checkpoint, claim)
        return self.lives[run_id]

    def let_go(self, live: Live) -> None:
        self.lives.pop(live.run.id, None)
        live.claim.release()

    def look_again(self, live: Live) -> None:
        """A brief test that has found no worker in its time is given up."""
        with self.changed:
            if not live.busy and self.lives.get(live.run.id) is live and live.run.active:
                self.file(live)

    def settle(self, live: Live) -> None:
        """A run that is halting gets a last point on its curve, with no wait for a worker."""
        if live.wish != "train" and live.run.active and live.lacks_last_point and live.is_small:
            live.busy = True
            try:
                with self.unlocked():
                    piece = last_point(live.run.plan, live.checkpoint)
                live.advance(piece)
            except UserError as error:  # its set has been deleted by hand
                live.run = live.run.but(status="interrupted", message=str(error))
            finally:
                live.busy = False
        self.file(live)

    def file(self, live: Live, *, save: bool = False) -> None:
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
                self.changed.notify_all()
                return
            live.unsaved_snapshots, live.saved_at = {}, time.monotonic()
        live.run = run
        if not run.active:
            self.let_go(live)
        self.changed.notify_all()
