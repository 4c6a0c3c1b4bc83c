"""How well a network reads a set of labelled examples."""

import math
from collections.abc import Sequence
from typing import Annotated

import numpy as np
from pydantic import BaseModel, ConfigDict, Field

from seqmnist.arrays import Array, Indices

_MISTAKES_KEPT = 20
_CONFIDENCE_BINS = 10

Label = Annotated[int, Field(ge=0)]  # the number of a class


class Mistake(BaseModel):
    index: int = Field(ge=0)
    label: Label
    guess: Label
    confidence: float = Field(ge=0, le=1)


class Score(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid", allow_inf_nan=False)

    row_accuracy: list[Annotated[float, Field(ge=0, le=1)]] = Field(min_length=1)
    confusion: list[list[int]]  # [label][guess]
    mistakes: list[Mistake]  # the most confident ones
    confidence: float  # the mean
    calibration_error: float

    @classmethod
    def of(cls, probabilities: Array, labels: Indices) -> "Score":
        """`probabilities` is (time, examples, classes)."""
        guesses, confidence = probabilities.argmax(axis=-1), probabilities[-1].max(axis=-1)
        return cls.of_guesses(guesses, confidence, labels, probabilities.shape[-1])

    @classmethod
    def of_guesses(
        cls, guesses: Indices, confidence: Array, labels: Indices, classes: int
    ) -> "Score":
        """`guesses` is (time, examples), and `confidence` is that of the last ones."""
        right = guesses[-1] == labels
        confusion = np.zeros((classes, classes), int)
        np.add.at(confusion, (labels, guesses[-1]), 1)
        wrong = sorted(np.flatnonzero(~right), key=lambda index: -confidence[index])
        # Expected calibration error: the gap between confidence and accuracy, bin by bin.
        bins = np.minimum(confidence * _CONFIDENCE_BINS, _CONFIDENCE_BINS - 1).astype(int)
        gaps = np.bincount(bins, weights=confidence - right)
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
            calibration_error=np.abs(gaps).sum() / len(labels),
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

    def by_class(self, unread: Sequence[int] = ()) -> dict[int, float]:
        """`unread` holds the labels of more examples, which count as wrong."""
        totals = [sum(row) + unread.count(label) for label, row in enumerate(self.confusion)]
        return {d: self.confusion[d][d] / total for d, total in enumerate(totals) if total}

    def commonest_confusions(self, most: int = 5) -> list[tuple[int, int, int]]:
        """(label, guess, how often), commonest first."""
        pairs = [
            (label, guess, count)
            for label, row in enumerate(self.confusion)
            for guess, count in enumerate(row)
            if count and label != guess
        ]
        return sorted(pairs, key=lambda pair: -pair[2])[:most]


def accuracy_interval(accuracy: float, count: int) -> tuple[float, float]:
    """Wilson's 95% interval, which stays sensible at 100%."""
    z = 1.96
    middle = accuracy + z**2 / (2 * count)
    reach = z * math.sqrt(accuracy * (1 - accuracy) / count + z**2 / (4 * count**2))
    return (middle - reach) / (1 + z**2 / count), (middle + reach) / (1 + z**2 / count)
