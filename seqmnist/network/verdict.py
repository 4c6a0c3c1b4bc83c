"""A network's final answer for one sequence."""

from dataclasses import dataclass

import numpy as np

from seqmnist.arrays import Array
from seqmnist.network.trace import Trace

UNSURE_BELOW = 0.8


@dataclass(frozen=True)
class Verdict:
    best: int  # the number of a class, as below
    confidence: float
    runner_up: int
    runner_up_confidence: float
    settled_row: int  # counted from 1: from here on its best guess did not change
    rows: list[int]  # its best guess after each row
    doubted: bool = False  # what it read may be no digit at all

    @classmethod
    def of(cls, probabilities: Array) -> "Verdict":
        """`probabilities` is (time, classes)."""
        guesses, final = probabilities.argmax(axis=-1), probabilities[-1]
        best, second = np.argsort(-final, kind="stable")[:2].tolist()
        last_other = np.flatnonzero(guesses != best).max(initial=-1)
        return cls(
            best,
            float(final[best]),
            second,
            float(final[second]),
            int(last_other) + 2,
            guesses.tolist(),
        )

    @property
    def unsure(self) -> bool:
        return self.doubted or self.confidence < UNSURE_BELOW


def resting_row(trace: Trace, lines: int) -> int:
    """The row, from 0, at which a still picture of a reading says most: one with ink in it and
    more to come, but not before the guess has settled.
    """
    rows, probabilities = trace.rows[:lines, 0], trace.probabilities[:, 0]
    inked = np.flatnonzero(rows.max(axis=1) >= rows.max() / 2)
    settled = int(np.searchsorted(inked, Verdict.of(probabilities).settled_row - 1))
    return int(inked[min(max(len(inked) // 2, settled), len(inked) - 1)])


def percent(probability: float) -> str:
    """Never rounds a probability to certainty."""
    if probability > 0.999:
        return "over 99.9%"
    return "under 0.1%" if probability < 0.001 else f"{probability:.1%}"
