"""One person's view of the runs. Pages and commands reach the scheduler only through it."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from functools import lru_cache, partial
from hashlib import sha256

from pydantic import TypeAdapter, ValidationError

from seqmnist.arrays import Array
from seqmnist.errors import UserError
from seqmnist.network.weights import Network
from seqmnist.recipe import Recipe
from seqmnist.runs import limits
from seqmnist.runs.estimate import estimated_seconds
from seqmnist.runs.live import Wish
from seqmnist.runs.model import Model
from seqmnist.runs.queue import CROWD
from seqmnist.runs.run import MAX_NAME, TEACHER, Group, Name, Run, new_id
from seqmnist.runs.scheduler import Scheduler
from seqmnist.runs.shipped import SHIPPED, best_shipped, shipped, shipped_runs
from seqmnist.sets.labelled import LIMITS, Limits
from seqmnist.tasks.task import Task
from seqmnist.training.jobs import export_keras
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
    return Model(run, Network.of(run.recipe, checkpoint.weights), scheduler.snapshot)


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

    def get_any(self, name: str) -> Run:
        """A stored run, or that of a shipped model."""
        return shipped_runs().get(name) or self.get(name)

    def shipped_runs(self) -> list[Run]:
        return list(shipped_runs().values())

    def runs_of(self, task_name: str) -> tuple[list[Run], list[Run]]:
        """One's own, and the shipped ones."""
        own, ready = (
            [run for run in runs if run.recipe.task.name == task_name]
            for runs in (self.runs(), self.shipped_runs())
        )
        return own, ready

    def is_shipped(self, name: str) -> bool:
        return name in shipped_runs()

    def best_shipped(self, task: Task) -> Model:
        return best_shipped(task)

    def model_of_each_cell(self, task: Task) -> list[Model]:
        """A cell is shown off by the shipped model that has its name, where there is one."""
        runs = (run for run in self.shipped_runs() if run.id == run.recipe.cell)
        return [shipped(run.id) for run in runs if run.recipe.task == task]

    def model(self, name: str) -> Model:
        if self.is_shipped(name):
            return shipped(name)
        run = self.get(name)
        return _stored_model(self.scheduler, name, (run.step, run.status, run.name, run.plan))

    def checkpoint(self, name: str) -> tuple[Run, Checkpoint]:
        if self.is_shipped(name):
            return SHIPPED.checkpoint(name)
        return self.scheduler.checkpoint(self.get(name).id)

    def snapshot(self, run: Run, step: int) -> Array:
        return (SHIPPED if self.is_shipped(run.id) else self.scheduler).snapshot(run, step)

    def keras_file(self, name: str) -> bytes:
        run, checkpoint = self.checkpoint(name)
        return self.scheduler.call(export_keras, run.recipe, checkpoint.weights, owner=self.owner)

    @property
    def warm(self) -> bool:
        """Whether a worker has TensorFlow ready."""
        return self.scheduler.warm

    def rehearse(self, recipe: Recipe) -> None:
        with suppress(UserError):
            if self.owner != TEACHER:
                limits.check_size(recipe)
            self.scheduler.rehearse(recipe, self.owner)

    @property
    def most_at_once(self) -> int:
        """How many students can train before a queue forms."""
        return CROWD * len(self.scheduler.workers)

    def place_in_queue(self, run: Run) -> int:
        return self.scheduler.place_in_queue(run)

    def estimated_seconds(self, recipes: Sequence[Recipe]) -> float:
        return estimated_seconds(recipes, self.runs(), len(self.scheduler.workers))

    def wait(self, run_id: str, timeout: float) -> Run:
        return self.scheduler.wait(self.get(run_id).id, timeout)

    @property
    def set_limits(self) -> Limits:
        return LIMITS if self.owner == TEACHER else limits.SET

    def check_room(self, recipes: Sequence[Recipe]) -> None:
        if self.owner != TEACHER:
            limits.check_new(self.runs(), recipes)

    def start(self, recipe: Recipe, name: str | None = None) -> Run:
        return self.start_all([(recipe.name() if name is None else name, recipe)])[0]

    def start_all(
        self, named: Sequence[tuple[str, Recipe]], group: Group | None = None
    ) -> list[Run]:
        self.check_room([recipe for _, recipe in named])
        now = datetime.now(UTC)
        runs = [
            Run(
                name=checked_name(name),
                owner=self.owner,
                group=group and group.model_copy(update={"size": len(named)}),
                created=now
                + timedelta(microseconds=place),  # a coarse clock would lose their order
                plan=Plan(recipe=recipe),
            )
            for place, (name, recipe) in enumerate(named)
        ]
        return [self.scheduler.start(run) for run in runs]

    def adopt(
        self, run: Run, checkpoint: Checkpoint, snapshots: Mapping[int, Array], own_id: str = ""
    ) -> Run:
        """Store a run from elsewhere as one's own. It gets a new id, and so replaces no other."""
        own = run.but(
            id=own_id or new_id(),
            owner=self.owner,
            group=None,
            held=False,
            created=datetime.now(UTC),
            status="paused" if run.active else run.status,
        )
        self.scheduler.store.add(own, checkpoint, snapshots).release()
        return own

    def own_copy(self, run_id: str, author: str) -> Run:
        """A student's run, for the teacher to open and change without touching theirs."""
        run, checkpoint = self.checkpoint(run_id)
        if run.owner == self.owner:
            return run
        copy_id = sha256(f"{run.id} {run.step} {run.status}".encode()).hexdigest()[:8]
        if copy_id in self.scheduler.store.ids():
            return self.get(copy_id)
        snapshots = {step: self.snapshot(run, step) for step in run.snapshots}
        copy = run.but(author=author, name=run.recipe.name())  # theirs is not for a projector
        return self.adopt(copy, checkpoint, snapshots, copy_id)

    def pause(self, *run_ids: str) -> None:
        self._halt(run_ids, "pause")

    def stop(self, *run_ids: str) -> None:
        """Keep the models so far. One's own single run is tested too, if that is quick."""
        alone = len(run_ids) == 1 and self.get(run_ids[0]).owner == self.owner
        self._halt(run_ids, "test briefly" if alone else "stop")

    def test(self, run_id: str) -> None:
        self._halt([run_id], "test")

    def resume(self, run_id: str, *, steps: int | None = None, further: int = 0) -> None:
        run = self.get(run_id)
        if further:
            run.recipe.changed(steps=further)  # refuses a count out of range
        if self.owner != TEACHER:
            if run.held:
                raise UserError("The teacher halted this run, and only they can let it go on.")
            limits.check_going(self.runs(), not run.active, run.plan.steps + further)
        self.scheduler.resume(run_id, steps=steps, further=further)

    def resume_all(self, runs: Sequence[Run]) -> None:
        for run in runs:
            if self.get(run.id).resumable:
                self.resume(run.id)

    def set_rate(self, run_id: str, rate: float) -> None:
        self.scheduler.set_rate(self.get(run_id).id, rate)

    def rename(self, run_id: str, name: str) -> None:
        checked = checked_name(name)
        self.scheduler.edit(self.get(run_id).id, lambda run: run.but(name=checked))

    def hide(self, runs: Sequence[Run]) -> None:
        """Keep a lesson's result from the next class. Its runs stay on Compare."""
        for run in runs:
            group = run.group and run.group.model_copy(update={"hidden": True})
            self.scheduler.edit(self.get(run.id).id, partial(Run.but, group=group))

    def delete(self, run_id: str) -> None:
        if run_id not in self.damaged():
            self.get(run_id)
        self.scheduler.delete(run_id)

    def _halt(self, run_ids: Sequence[str], wish: Wish) -> None:
        if len(run_ids) > 1:  # one that has just been deleted must not save the rest
            stored = set(self.scheduler.store.ids())
            run_ids = [run_id for run_id in run_ids if run_id in stored]
        owners = {self.get(run_id).owner for run_id in run_ids}
        self.scheduler.halt(run_ids, wish, held=owners != {self.owner})
