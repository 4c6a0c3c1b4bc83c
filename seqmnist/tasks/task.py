"""What is read, and what is answered. Sizes, class names and data all come from a run's task."""

from abc import ABC, abstractmethod
from dataclasses import dataclass
from typing import ClassVar

import numpy as np

from seqmnist.arrays import Array, Indices
from seqmnist.data.examples import Examples


@dataclass(frozen=True)
class Task(ABC):
    name: ClassVar[str]
    noun: ClassVar[str]  # one example, in a sentence
    nouns: ClassVar[str]
    classes: ClassVar[tuple[str, ...]]  # their names
    height: ClassVar[int]
    width: ClassVar[int]
    # So that a stored run can be checked without loading the data.
    training_count: ClassVar[int]
    validation_count: ClassVar[int]
    test_count: ClassVar[int]
    first_shown: ClassVar[int] = 0  # the test example that a page opens with
    # For the exported script: how to call it, and Python that makes x_train, y_train, x_test
    # and y_test, with pixels in 0-255.
    script_usage: ClassVar[str]
    script_data: ClassVar[str]

    @abstractmethod
    def training(self) -> Examples: ...

    @abstractmethod
    def validation(self) -> Examples: ...

    @abstractmethod
    def testing(self) -> Examples: ...

    @abstractmethod
    def augment(
        self, batch: Examples, strength: float, rng: np.random.Generator, *, may_add: bool
    ) -> tuple[Array, Indices]:
        """Varied images, and their labels. If it `may_add`, some can be examples of its own."""

    def row_labels(self, labels: Indices, length: int) -> Indices:
        """(time, batch): the right answer after each row."""
        return np.broadcast_to(labels, (length, len(labels)))
