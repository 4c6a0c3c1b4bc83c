"""A run while it is active: what is wished for it, its next job, and what comes of that."""

import math
import time
from dataclasses import dataclass, field
from typing import Any, Literal

from filelock import BaseFileLock

from seqmnist.arrays import Array
from seqmnist.network.weights import work_each
from seqmnist.runs.run import Run, Status
from seqmnist.training.final import Answers, answer_slice, graded_count, last_point, result_of
from seqmnist.training.jobs import train_slice
from seqmnist.training.slices import Checkpoint, Slice

SLICE_SECONDS = 0.25
_FIRST_SLICE_SECONDS = 0.05  # enough for a curve to move, which everyone is waiting to see
BRIEF_TEST_SECONDS = 0.9  # from Stop to its end
# How long a halt waits for the job in hand. A large network needs the rest of a second to save.
_GRACE_SECONDS, _LARGE_GRACE_SECONDS = 0.6, 0.3
_SMALL = 8_000_000  # of `work_each`: the validation sample is read in a third of a second

# "stop" ends a run untested, and "test" after its test. "test briefly" gives the test up
# once it is seen to need more than a second.
Wish = Literal["train", "pause", "stop", "test", "test briefly"]


@dataclass(eq=False)
class Live:
    run: Run
    checkpoint: Checkpoint
    claim: BaseFileLock
    until: int | None = None  # pause at this step
    wish: Wish = "train"
    halted_at: float = -math.inf  # when it was last told to halt
    job_at: float = -math.inf  # when its latest job began
    new_rate: float | None = None  # takes effect between slices
    answers: list[Answers] = field(default_factory=list)  # its final test so far
    unsaved_snapshots: dict[int, Array] = field(default_factory=dict)
    saved_at: float = field(default_factory=time.monotonic)
    busy: bool = False
    last_turn: int = 0
    losses: int = 0  # workers lost in a row on this run

    @property
    def is_small(self) -> bool:
        return work_each(self.run.recipe) <= _SMALL

    @property
    def lacks_last_point(self) -> bool:
        return self.run.step > 0 and not self.run.curve_is_current

    @property
    def next_status(self) -> Status:
        run = self.run
        if self.wish == "stop" or (self.wish == "test briefly" and not self._test_is_brief):
            return "stopped"
        if self.wish == "pause":
            return "paused"
        if self.wish != "train" or run.step >= run.plan.steps:
            return "testing"
        if run.step == self.until:
            return "paused"
        return "waiting" if run.status == "waiting" else "training"

    def halt(self, wish: Wish, held: bool = False) -> None:
        if wish == "pause" and self.wish not in ("train", "pause"):
            wish, held = "stop", False  # it was stopping anyway, and only its test is cut short
        self.wish, self.halted_at = wish, time.monotonic()
        status = self.run.status if self.run.active else "waiting"
        self.run = self.run.but(status=status, message="", held=held or self.run.held)

    def drop_job(self) -> None:
        """Waiting for that job has used up the time for a brief test."""
        self.busy, self.wish = False, "stop" if self.wish == "test briefly" else self.wish

    def awaits_job(self) -> bool:
        interrupted = self.wish != "train" and self.halted_at > self.job_at
        grace = _GRACE_SECONDS if self.is_small else _LARGE_GRACE_SECONDS
        return not interrupted or time.monotonic() - self.halted_at < grace

    def next_job(self) -> tuple[Any, ...]:
        """A function for a worker, and its arguments."""
        plan, checkpoint = self.run.plan, self.checkpoint
        if self.run.status != "testing":
            until = min(self.until or plan.steps, plan.steps)
            seconds = SLICE_SECONDS if checkpoint.step else _FIRST_SLICE_SECONDS
            return train_slice, plan, checkpoint, until, seconds
        if self.lacks_last_point:
            return last_point, plan, checkpoint
        return answer_slice, plan.recipe, checkpoint.weights, self._answered, SLICE_SECONDS

    def take(self, outcome: Slice | Answers) -> tuple[float, float]:
        """Take in what a job did. Returns its seconds of work, and of compiling."""
        if isinstance(outcome, Slice):
            self.advance(outcome)
            status = "diverged" if outcome.diverged else "training"
            self.run = self.run.but(status=status, message=outcome.diverged or "")
            return outcome.seconds, outcome.compile_seconds
        self.answers.append(outcome)
        self.run = self.run.but(tested=self._answered / self._to_answer)
        if self._answered == self._to_answer:
            result = result_of(self.run.recipe.task, self.answers)
            self.answers, self.run = [], self.run.but(tested=0.0)
            if self.run.step >= self.run.plan.steps:
                self.run = self.run.but(status="finished", result=result, held=False)
            elif self.wish != "train":  # else it was told to go on meanwhile
                self.run = self.run.but(status="stopped", result=result)
        return outcome.seconds, 0.0

    def advance(self, piece: Slice) -> None:
        self.run, self.checkpoint = self.run.after(piece).but(tested=0.0), piece.checkpoint
        self.unsaved_snapshots |= piece.snapshots
        self.answers = []

    @property
    def _to_answer(self) -> int:
        return graded_count(self.run.recipe.task)

    @property
    def _answered(self) -> int:
        return sum(len(one.confidence) for one in self.answers)

    @property
    def _test_is_brief(self) -> bool:
        pace = sum(one.seconds for one in self.answers) / max(self._answered, 1)
        ends_at = time.monotonic() + pace * (self._to_answer - self._answered)
        on_course = ends_at - self.halted_at <= BRIEF_TEST_SECONDS
        return self.run.step > 0 and self.is_small and on_course
