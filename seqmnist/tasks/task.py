"""What is read, and what is answered. Sizes, class names and data all come from a run's task."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from typing import Any

import numpy as np
from numpy.random import Generator

from seqmnist.arrays import Array, Indices
from seqmnist.data.examples import Examples

# A network at work: (time, batch, pixels) rows give (time, batch, classes) probabilities.
Reader = Callable[[Array], Array]
Said = tuple[int, ...]  # classes, in the order in which they were given


class Task(ABC):
    """There is a right class after every row."""

    name: str
    about: str
    noun: str  # one example, in a sentence
    nouns: str
    measure: str  # what its accuracy is the share of
    classes: tuple[str, ...]  # their names
    height: int
    width: int
    fixed: Mapping[str, Any] = {}  # settings that it leaves no choice in
    any_length: bool = False
    # So that a stored run can be checked without loading the data.
    training_count: int
    validation_count: int
    test_count: int
    validates_on_the_test = False  # where there are too few examples to hold out two parts
    sample_count: int = 1000  # of the validation examples, for the curve
    strip_count: int = 20
    first_shown: int = 0  # the test example that a page opens with
    # For the exported script: how to call it, and Python that makes x_train, y_train, x_test
    # and y_test, with pixels in 0-255. Where each row has a label, it also names the SILENT one.
    script_usage: str
    script_data: str
    script_leaves_out: tuple[str, ...] = ()

    def __str__(self) -> str:
        return self.name

    def __eq__(self, other: object) -> bool:
        return type(other) is type(self) and vars(other) == vars(self)

    def __hash__(self) -> int:
        return hash(str(self))

    @property
    def title(self) -> str:
        return self.name.capitalize()

    @property
    def shape(self) -> "Task":
        """Tasks of one shape can share a compiled training step."""
        return self

    @abstractmethod
    def validation(self) -> Examples: ...

    @abstractmethod
    def testing(self) -> Examples: ...

    @abstractmethod
    def batch(
        self, indices: Indices, distortion: float | None, rng: Generator, *, may_add: bool
    ) -> tuple[Array, Indices]:
        """Those training images and their labels, varied unless `distortion` is None.

        If it `may_add`, some can be examples of its own.
        """

    def row_labels(self, labels: Indices, length: int) -> Indices:
        """(time, batch): the right answer after each row."""
        return labels.T

    @abstractmethod
    def marks(self, probabilities: Array, labels: Indices) -> Indices:
        """(examples, 2): how many answers each got right, and how many it was asked for."""

    @abstractmethod
    def strip(self, probabilities: Array, read: Reader) -> list[Said]:
        """What shows how far it has come. `probabilities` are for the validation sample."""

    def spelt(self, said: Sequence[int]) -> str:
        return "".join(self.classes[one] for one in said)

    def label_text(self, labels: Indices) -> str:
        """What one example is labelled as."""
        return self.spelt(np.ravel(labels).tolist())

    @property
    def of_the_test(self) -> str:
        """The words that follow a test accuracy."""
        return f"of {self.test_count:,} test {self.nouns}"

    def could_say(self, said: Said) -> bool:
        return max(said, default=0) < len(self.classes)

    def validation_sample(self) -> Examples:
        """What the curve is measured on."""
        return self.validation()[: self.sample_count]


class Sorting(Task):
    """Each picture is of one class, and the guess after the last row is the answer."""

    @abstractmethod
    def training(self) -> Examples: ...

    @abstractmethod
    def augment(
        self, batch: Examples, strength: float, rng: Generator, *, may_add: bool
    ) -> tuple[Array, Indices]: ...

    def batch(
        self, indices: Indices, distortion: float | None, rng: Generator, *, may_add: bool
    ) -> tuple[Array, Indices]:
        examples = self.training()[indices]
        if distortion is None:
            return examples.images, examples.labels
        return self.augment(examples, distortion, rng, may_add=may_add)

    def tested_classes(self) -> list[int]:
        """A set's own test part may lack some."""
        return list(map(int, np.unique(self.testing().labels)))

    def row_labels(self, labels: Indices, length: int) -> Indices:
        return np.broadcast_to(labels, (length, len(labels)))

    def marks(self, probabilities: Array, labels: Indices) -> Indices:
        return np.column_stack([probabilities[-1].argmax(axis=-1) == labels, np.ones_like(labels)])

    def strip(self, probabilities: Array, read: Reader) -> list[Said]:
        return [(guess,) for guess in probabilities[-1, : self.strip_count].argmax(-1).tolist()]

    def could_say(self, said: Said) -> bool:
        return len(said) == 1 and super().could_say(said)


def as_sorting(task: Task) -> Sorting:
    """For what is only ever offered on such a task."""
    assert isinstance(task, Sorting)
    return task
