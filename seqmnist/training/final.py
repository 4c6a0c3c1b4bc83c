"""Measuring a run that has ended: its curve's last point, and its test, in slices.

These use the NumPy cells, so their figures are those of the model that people draw for.
"""

from dataclasses import dataclass, replace

import numpy as np
from pydantic import Field

from seqmnist.arrays import Array, Indices
from seqmnist.data.mnist import TEST_DIGITS, VALIDATION_DIGITS, testing_digits, validation_digits
from seqmnist.network.score import Score
from seqmnist.network.trace import CHUNK, probabilities
from seqmnist.network.weights import Network
from seqmnist.recipe import Recipe
from seqmnist.record import Record
from seqmnist.training.clock import Stopwatch
from seqmnist.training.plan import Plan
from seqmnist.training.slices import CURVE_DIGITS, Checkpoint, Slice

FIRST_DIGITS = 128  # tutorials often test on just these
GRADED_DIGITS = VALIDATION_DIGITS + TEST_DIGITS


class Result(Record):
    """A run's final figures."""

    validation_accuracy: float = Field(ge=0, le=1)  # on all 5,000: choose between runs by this
    test: Score
    first_digits_accuracy: float = Field(ge=0, le=1)

    def fits(self, recipe: Recipe) -> bool:
        test = self.test
        in_range = all(mistake.index < TEST_DIGITS for mistake in test.mistakes)
        return in_range and (test.count, len(test.row_accuracy)) == (TEST_DIGITS, recipe.length)


@dataclass(frozen=True)
class Answers:
    """What a slice of the test said of some digits. The validation digits come first."""

    guesses: Indices  # (time, digits)
    confidence: Array
    seconds: float


def answer_slice(recipe: Recipe, weights: Array, start: int, seconds: float) -> Answers:
    """Answer from digit `start` on, for about `seconds`. The cut never changes an answer."""
    network, parts = Network.of(recipe, weights), (validation_digits(), testing_digits())
    clock, guesses, confidence = Stopwatch(), [], []
    for first in range(start, GRADED_DIGITS, CHUNK):
        in_test = first >= VALIDATION_DIGITS
        digits = parts[in_test][first - in_test * VALIDATION_DIGITS :][:CHUNK]
        found = probabilities(network, digits.images)
        guesses.append(found.argmax(axis=-1).astype(np.uint8))
        confidence.append(found[-1].max(axis=-1))
        if clock() > seconds:
            break
    return Answers(np.hstack(guesses), np.hstack(confidence), clock())


def result_of(answers: list[Answers]) -> Result:
    guesses = np.hstack([one.guesses for one in answers])
    on_validation, on_test = np.hsplit(guesses, [VALIDATION_DIGITS])
    confidence = np.hstack([one.confidence for one in answers])[VALIDATION_DIGITS:]
    labels = testing_digits().labels
    return Result(
        validation_accuracy=np.mean(on_validation[-1] == validation_digits().labels),
        test=Score.of_guesses(on_test, confidence, labels),
        first_digits_accuracy=np.mean(on_test[-1, :FIRST_DIGITS] == labels[:FIRST_DIGITS]),
    )


def final_test(recipe: Recipe, weights: Array) -> Result:
    return result_of([answer_slice(recipe, weights, 0, np.inf)])


def last_point(plan: Plan, checkpoint: Checkpoint) -> Slice:
    """A slice of no steps, which brings the curve up to a run that was halted."""
    done, clock = Slice(replace(checkpoint, tally=np.zeros(4))), Stopwatch()
    network = Network.of(plan.recipe, checkpoint.weights)
    found = probabilities(network, validation_digits()[:CURVE_DIGITS].images)[-1]
    scores = np.log(found.clip(np.finfo(found.dtype).tiny))
    done.seconds = clock()
    done.add_point(plan, checkpoint.step, checkpoint.tally, done.seconds, scores)
    return done
