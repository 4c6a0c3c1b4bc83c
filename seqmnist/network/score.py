"""How well a network reads a set of labelled digits."""

import math
from collections.abc import Sequence
from typing import Annotated

import numpy as np
from pydantic import BaseModel, ConfigDict, Field

from seqmnist.arrays import CLASSES, SIDE, Array, Indices

_MISTAKES_KEPT = 20
_CONFIDENCE_BINS = 10
_TEN = Field(min_length=CLASSES, max_length=CLASSES)

Digit = Annotated[int, Field(ge=0, lt=CLASSES)]


class Mistake(BaseModel):
    index: int = Field(ge=0)
    label: Digit
    guess: Digit
    confidence: float = Field(ge=0, le=1)


class Score(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid", allow_inf_nan=False)

    row_accuracy: list[Annotated[float, Field(ge=0, le=1)]] = Field(min_length=SIDE)
    confusion: Annotated[list[Annotated[list[int], _TEN]], _TEN]  # [label][guess]
    mistakes: list[Mistake]  # the most confident ones
    confidence: float  # the mean
    calibration_error: float

    @classmethod
    def of(cls, probabilities: Array, labels: Indices) -> "Score":
        """`probabilities` is (time, digits, 10)."""
        return cls.of_guesses(probabilities.argmax(axis=-1), probabilities[-1].max(axis=-1), labels)

    @classmethod
    def of_guesses(cls, guesses: Indices, confidence: Array, labels: Indices) -> "Score":
        """`guesses` is (time, digits), and `confidence` is that of the last ones."""
        right = guesses[-1] == labels
        confusion = np.zeros((CLASSES, CLASSES), int)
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

    def by_digit(self, unread: Sequence[int] = ()) -> dict[int, float]:
        """`unread` holds the labels of more digits, which count as wrong."""
        totals = [sum(row) + unread.count(digit) for digit, row in enumerate(self.confusion)]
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
