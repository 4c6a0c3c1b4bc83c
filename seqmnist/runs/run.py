"""What is known of a run, apart from its weights. Stored as run.json."""

import secrets
from datetime import UTC, datetime
from typing import Annotated, Any, Literal, Self

from pydantic import AfterValidator, AwareDatetime, Field, StringConstraints, model_validator

from seqmnist.network.score import HANDFUL, Label, Score, share_of
from seqmnist.recipe import SETTINGS, Recipe
from seqmnist.record import Record
from seqmnist.runs.migration import migrated
from seqmnist.sets.names import shown
from seqmnist.training.final import Result
from seqmnist.training.milestones import MAX_SNAPSHOTS
from seqmnist.training.plan import Plan
from seqmnist.training.slices import Point, Slice

FORMAT = 7
ID_PATTERN = r"^\w[\w ()-]{0,79}$"  # a plain folder name, as a copy made by hand has too
MAX_NAME = 80
TEACHER = ""  # the owner of runs made outside a class

Status = Literal[
    "waiting", "training", "testing", "paused", "interrupted", "stopped", "finished", "diverged"
]
ACTIVE = ("waiting", "training", "testing")
Id = Annotated[str, StringConstraints(pattern=ID_PATTERN)]
Name = Annotated[str, StringConstraints(strip_whitespace=True, min_length=1, max_length=MAX_NAME)]
Author = Annotated[str, StringConstraints(max_length=MAX_NAME), AfterValidator(shown)]
SettingName = Annotated[str, StringConstraints(pattern=f"^({'|'.join(SETTINGS)})$")]


def new_id() -> str:
    return secrets.token_hex(4)


class Group(Record):
    """Runs that were started together, to be compared, or an entry to a challenge."""

    id: Id = Field(default_factory=new_id)
    kind: Literal["race", "sweep", "lesson", "challenge"]
    lesson: str = ""
    size: int = 0  # how many runs it began with; format 1 did not say
    varied: tuple[SettingName, ...] = ()  # by a sweep
    hidden: bool = False  # a lesson's result, kept from the next class


class Run(Record):
    format: Literal[7] = 7
    id: Id = Field(default_factory=new_id)
    name: Name
    owner: str = TEACHER
    author: Author = ""  # as its run file named them
    group: Group | None = None
    created: AwareDatetime = Field(default_factory=lambda: datetime.now(UTC))
    plan: Plan
    status: Status = "waiting"
    message: str = ""  # why it diverged or was interrupted
    held: bool = False  # halted by the teacher, who alone can let it go on
    step: int = Field(0, ge=0)
    seconds: float = Field(0.0, ge=0, le=1e9)  # in slices: steps and validation
    compile_seconds: float = Field(0.0, ge=0, le=1e9)
    curve: tuple[Point, ...] = ()
    strip: tuple[tuple[Label, ...], ...] = ()
    snapshots: tuple[int, ...] = Field((), max_length=MAX_SNAPSHOTS)
    last_batch_accuracy: float | None = Field(None, ge=0, le=1)
    result: Result | None = None
    tested: float = Field(0.0, exclude=True)  # the share of its final test that is done

    @model_validator(mode="before")
    @classmethod
    def _from_any_format(cls, stored: Any) -> Any:
        return migrated(stored)

    @model_validator(mode="after")
    def _parts_agree(self) -> Self:
        task = self.recipe.task
        whole_strip = len(self.strip) in (0, min(task.strip_count, task.validation_count))
        known_guesses = all(map(task.could_say, self.strip))
        if self.step > self.plan.steps or not (whole_strip and known_guesses):
            raise ValueError("its step or its strip of guesses is impossible")
        if self.result and not self.result.fits(self.recipe):
            raise ValueError("its result is not one for this recipe on the test set")
        return self

    @property
    def recipe(self) -> Recipe:
        return self.plan.recipe

    @property
    def batched(self) -> str:
        """The kind of group that it was started with, if it was not started alone."""
        return self.group.kind if self.group and self.group.kind != "challenge" else ""

    @property
    def title(self) -> str:
        return f"{self.author}: {self.name}" if self.author else self.name

    @property
    def active(self) -> bool:
        return self.status in ACTIVE

    @property
    def resumable(self) -> bool:
        """Paused or cut short, with steps or its final test still to do."""
        unfinished = self.step < self.plan.steps or self.result is None
        return unfinished and self.status in ("paused", "interrupted", "stopped")

    @property
    def ended(self) -> bool:
        return self.status in ("finished", "diverged")

    @property
    def untested(self) -> bool:
        return self.status == "stopped" and self.step > 0 and self.result is None

    @property
    def epochs(self) -> float:
        return self.recipe.epochs(self.step)

    @property
    def seconds_left(self) -> float | None:
        """At its pace so far, with a core to itself."""
        return self.seconds / self.step * (self.plan.steps - self.step) if self.step else None

    @property
    def validation_accuracy(self) -> float | None:
        """On all the validation examples, which only the final test reads."""
        return self.result.validation_accuracy if self.result else None

    @property
    def score(self) -> Score | None:
        """The test's details, which only a task with one answer for each example has."""
        return self.result.test if self.result and isinstance(self.result.test, Score) else None

    @property
    def curve_is_current(self) -> bool:
        return bool(self.curve) and self.curve[-1].step == self.step

    @property
    def standing(self) -> str:
        """How well it reads, under the name that says on which examples."""
        task = self.recipe.task
        if self.result:
            return f"validation {share_of(self.result.validation_accuracy, task.validation_count)}"
        if self.curve and (self.active or self.curve_is_current):
            latest = share_of(self.curve[-1].validation_accuracy, task.validation_count, places=1)
            return f"validation sample {latest}"
        return ""

    @property
    def test_figure(self) -> str:
        """What goes before its task's `of_the_test`: a share, or of a handful, how many."""
        assert self.result
        accuracy, count = self.result.test.accuracy, self.result.test.count
        return str(round(accuracy * count)) if count < HANDFUL else f"{accuracy:.2%}"

    def but(self, **changes: Any) -> "Run":
        return self.model_copy(update=changes)

    def abandoned(self) -> "Run":
        """What a stored run is, once it is known that nobody is training it."""
        return self.but(status="interrupted") if self.active else self

    def after(self, done: Slice) -> "Run":
        curve = {point.step: point for point in self.curve}
        for point in done.points:
            curve[point.step] = point.model_copy(update={"seconds": self.seconds + point.seconds})
        return self.but(
            step=done.checkpoint.step,
            seconds=self.seconds + done.seconds,
            compile_seconds=self.compile_seconds + done.compile_seconds,
            curve=tuple(curve.values()),
            strip=tuple(done.strip) or self.strip,
            snapshots=tuple(sorted({*self.snapshots, *done.snapshots})),
            last_batch_accuracy=self.last_batch_accuracy
            if done.last_batch_accuracy is None
            else done.last_batch_accuracy,
        )
