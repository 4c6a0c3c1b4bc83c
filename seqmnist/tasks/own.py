"""The user's own symbols or pictures, by rows: one goes in, and the answer is its class."""

from typing import Annotated, Self

import numpy as np
from pydantic import AfterValidator, Field

from seqmnist.arrays import Array, Indices
from seqmnist.data.augment import distort, jolt
from seqmnist.data.examples import Examples
from seqmnist.ink.field import SIDE
from seqmnist.ink.look import Look
from seqmnist.record import Record
from seqmnist.sets import versions
from seqmnist.sets.labelled import LIMITS, Part
from seqmnist.sets.names import MAX_NAME, in_brief, shown
from seqmnist.sets.versions import ID_PATTERN, Version
from seqmnist.tasks.task import Sorting

_Count = Annotated[int, Field(ge=0, le=LIMITS.pictures)]
_Several = Annotated[int, Field(ge=2, le=LIMITS.pictures)]
_Name = Annotated[str, Field(min_length=1, max_length=MAX_NAME), AfterValidator(shown)]


class SetFacts(Record):
    """What a run stores of its version of a set, so that it is listed without the data."""

    id: str = Field(pattern=f"^{ID_PATTERN}$")
    classes: tuple[_Name, ...] = Field(min_length=2, max_length=LIMITS.classes)
    look: Look = Look.LIGHT_INK
    counts: tuple[_Several, _Count, _Several] = (2, 0, 2)  # of each part
    strangers: _Count = 0


class OwnData(Sorting):
    name = "own"
    about = "It reads one of your own examples row by row, and says which class it is."
    height = width = SIDE
    script_usage = (
        "    python THIS_FILE data.npz\n\nGet that file with: seqmnist export RUN data.npz"
    )
    script_data = """\
data = np.load(sys.argv[1])
x_train, y_train, x_test, y_test = (data[k] for k in ("x_train", "y_train", "x_test", "y_test"))"""

    def __init__(self, facts: SetFacts) -> None:
        self.facts, self.id, self.classes, self.look = facts, facts.id, facts.classes, facts.look
        self.noun, self.nouns = (
            ("symbol", "drawings") if self.look.is_ink else ("picture", "pictures")
        )
        self.measure = f"{self.nouns} read right"
        self.training_count, validation_count, self.test_count = facts.counts
        self.validation_count = validation_count or self.test_count
        self.sample_count = min(Sorting.sample_count, self.validation_count)
        self.validates_on_the_test = not validation_count
        self.example_count = sum(facts.counts)

    @classmethod
    def of(cls, version: Version) -> Self:
        versions.hold(version)
        training, validation, test = (len(version.parts[part]) for part in Part)
        facts = SetFacts(
            id=version.id,
            classes=version.names,
            look=version.look,
            counts=(training, validation, test),
            strangers=version.strangers,
        )
        return cls(facts)

    @classmethod
    def of_any_set(cls, classes: int) -> Self:
        """With no data: enough to compile a training step for."""
        return cls(SetFacts(id=f"set-{0:024}", classes=("?",) * classes))

    def __str__(self) -> str:
        return self.id

    @property
    def title(self) -> str:
        return f"{in_brief(self.classes)} ({self.example_count:,} {self.nouns})"

    @property
    def shape(self) -> "OwnData":
        return OwnData.of_any_set(len(self.classes))

    @property
    def of_the_test(self) -> str:
        count = self.facts.strangers
        writers = f"{count:,} writers" if count > 1 else "a writer"
        return super().of_the_test + f", by {writers} it never trained on" * bool(count)

    def training(self) -> Examples:
        return versions.load(self.id).parts[Part.TRAINING]

    def validation(self) -> Examples:
        return versions.load(self.id).parts[Part.VALIDATION] or self.testing()

    def testing(self) -> Examples:
        return versions.load(self.id).parts[Part.TEST]

    def augment(
        self, batch: Examples, strength: float, rng: np.random.Generator, *, may_add: bool
    ) -> tuple[Array, Indices]:
        if self.look is Look.PICTURES:
            return jolt(batch.images, strength, rng), batch.labels
        if self.look is Look.DARK_INK:
            return 1 - distort(1 - batch.images, strength, rng), batch.labels
        return distort(batch.images, strength, rng), batch.labels
