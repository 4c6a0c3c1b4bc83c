"""One person's view of the runs. Pages and commands reach the scheduler only through it."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from functools import lru_cache

from pydantic import TypeAdapter, ValidationError

from seqmnist.errors import UserError
from seqmnist.network.weights import Network
from seqmnist.recipe import CELLS, Recipe
from seqmnist.runs import limits
from seqmnist.runs.models import SHIPPED, Model, shipped
from seqmnist.runs.run import MAX_NAME, TEACHER, Group, Name, Run
from seqmnist.runs.scheduler import Scheduler
from seqmnist.runs.store import Store
from seqmnist.training.plan import Plan
from seqmnist.training.slices import Checkpoint


def checked_name(name: str) -> str:
    try:
        return TypeAdapter(Name).validate_python(" ".join(name.split()))
    except ValidationError:
        raise UserError(f"A run's name needs from 1 to {MAX_NAME} characters.") from None


@lru_cache(maxsize=32)
def _stored_model(scheduler: Scheduler, run_id: str, version: object) -> Model:
    run, checkpoint = scheduler.checkpoint(run_id)
    return Model(run, Network.of(run.recipe, checkpoint.weights), scheduler.store)


@dataclass(frozen=True)
class Desk:
    scheduler: Scheduler
    owner: str = TEACHER

    def runs(self) -> list[Run]:
        return self.scheduler.runs(self.owner)[0]

    def class_runs(self) -> list[Run]:
        """The students' runs, which only the teacher sees."""
        runs = self.scheduler.runs()[0] if self.owner == TEACHER else []
        return [run for run in runs if run.owner != TEACHER]

    def damaged(self) -> dict[str, str]:
        return self.scheduler.runs()[1] if self.owner == TEACHER else {}

    def get(self, run_id: str) -> Run:
        run = self.scheduler.get(run_id)
        if self.owner not in (run.owner, TEACHER):
            raise UserError(f"There is no run {run_id!r}.")
        return run

    def model(self, name: str) -> Model:
        if name in CELLS:
            return shipped(name)
        run = self.get(name)
        return _stored_model(self.scheduler, name, (run.step, run.status, run.name))

    def checkpoint(self, name: str) -> tuple[Run, Checkpoint, Store]:
        if name in CELLS:
            return *SHIPPED.checkpoint(name), SHIPPED
        return *self.scheduler.checkpoint(self.get(name).id), self.scheduler.store

    def check_room(self, recipes: Sequence[Recipe]) -> None:
        if self.owner != TEACHER:
            limits.check_new(self.runs(), recipes)

    def start(self, recipe: Recipe, name: str | None = None) -> Run:
        return self.start_all([(recipe.summary() if name is None else name, recipe)])[0]

    def start_all(
        self, named: Sequence[tuple[str, Recipe]], group: Group | None = None
    ) -> list[Run]:
        self.check_room([recipe for _, recipe in named])
        now = datetime.now(UTC)
        runs = [
            Run(
                name=checked_name(name),
                owner=self.owner,
                group=group,
                created=now
                + timedelta(microseconds=place),  # a coarse clock would lose their order
                plan=Plan(recipe=recipe),
            )
            for place, (name, recipe) in enumerate(named)
        ]
        return [self.scheduler.start(run) for run in runs]

    def pause(self, run_id: str) -> None:
        self.scheduler.pause(self.get(run_id).id)

    def stop(self, run_id: str) -> None:
        self.scheduler.stop(self.get(run_id).id)

    def resume(self, run_id: str, *, steps: int | None = None, further: int = 0) -> None:
        run = self.get(run_id)
        if further:
            run.recipe.changed(steps=further)  # refuses a count out of range
        if self.owner != TEACHER:
            limits.check_going(self.runs(), not run.active, run.plan.steps + further)
        self.scheduler.resume(run_id, steps=steps, further=further)

    def pause_all(self, runs: Sequence[Run]) -> None:
        for run in runs:
            self.pause(run.id)

    def resume_all(self, runs: Sequence[Run]) -> None:
        for run in runs:
            if self.get(run.id).resumable:
                self.resume(run.id)

    def set_rate(self, run_id: str, rate: float) -> None:
        self.scheduler.set_rate(self.get(run_id).id, rate)

    def rename(self, run_id: str, name: str) -> None:
        self.scheduler.rename(self.get(run_id).id, checked_name(name))

    def delete(self, run_id: str) -> None:
        if run_id not in self.damaged():
            self.get(run_id)
        self.scheduler.delete(run_id)
