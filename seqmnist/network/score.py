"""How well a network reads a set of labelled examples."""

import math
from typing import Annotated

import numpy as np
from pydantic import BaseModel, Field

from seqmnist.arrays import Array, Indices, Mask
from seqmnist.record import Record

_MISTAKES_KEPT = 20
_CONFIDENCE_BINS = 10
HANDFUL = 100  # fewer examples than this make no percentage

Label = Annotated[int, Field(ge=0)]  # the number of a class


class Mistake(BaseModel):
    index: int = Field(ge=0)
    label: Label
    guess: Label
    confidence: float = Field(ge=0, le=1)


class Tally(Record):
    """Accuracy alone, by the task's own measure."""

    accuracy: float = Field(ge=0, le=1)
    count: int  # of examples


class Score(Record):
    row_accuracy: list[Annotated[float, Field(ge=0, le=1)]] = Field(min_length=1)
    confusion: list[list[int]]  # [label][guess]
    mistakes: list[Mistake]  # the most confident ones
    confidence: float  # the mean
    calibration_error: float

    @classmethod
    def of_guesses(
        cls, guesses: Indices, confidence: Array, labels: Indices, classes: int
    ) -> "Score":
        """`guesses` is (time, examples), and `confidence` is that of the last ones."""
        right = guesses[-1] == labels
        confusion = np.zeros((classes, classes), int)
        np.add.at(confusion, (labels, guesses[-1]), 1)
        wrong = sorted(np.flatnonzero(~right), key=lambda index: -confidence[index])
        return cls(
            row_accuracy=(guesses == labels).mean(axis=1).tolist(),
            confusion=confusion.tolist(),
            mistakes=[
                Mistake(
                    index=int(i), label=labels[i], guess=guesses[-1, i], confidence=confidence[i]
                )
                for i in wrong[:_MISTAKES_KEPT]
            ],
            confidence=confidence.mean(),
            calibration_error=calibration_error(confidence, right),
        )

    @property
    def accuracy(self) -> float:
        return self.row_accuracy[-1]

    @property
    def count(self) -> int:
        return sum(map(sum, self.confusion))

    def is_of(self, classes: int, count: int) -> bool:
        """Whether it could be a score on `count` examples of so many classes."""
        square = [len(row) for row in self.confusion] == [classes] * classes
        known = all(m.index < count and max(m.label, m.guess) < classes for m in self.mistakes)
        return square and known and self.count == count


def calibration_error(confidence: Array, right: Mask) -> float:
    """The expected gap between confidence and accuracy, bin by bin."""
    bins = np.minimum(confidence * _CONFIDENCE_BINS, _CONFIDENCE_BINS - 1).astype(int)
    return float(np.abs(np.bincount(bins, weights=confidence - right)).sum() / len(right))


def accuracy_interval(accuracy: float, count: int) -> tuple[float, float]:
    """Wilson's 95% interval, which stays sensible at 100%."""
    z = 1.96
    middle = accuracy + z**2 / (2 * count)
    reach = z * math.sqrt(accuracy * (1 - accuracy) / count + z**2 / (4 * count**2))
    return (middle - reach) / (1 + z**2 / count), (middle + reach) / (1 + z**2 / count)


def share_of(accuracy: float, count: int, places: int = 2) -> str:
    return f"{round(accuracy * count)} of {count}" if count < HANDFUL else f"{accuracy:.{places}%}"


def how_rough(accuracy: float, count: int) -> str:
    """A warning, where one is due."""
    low, high = accuracy_interval(accuracy, count)
    rough = (
        f"That is too few to be sure: its accuracy may be anything from {low:.0%} to {high:.0%}."
    )
    return rough * (count < HANDFUL)
