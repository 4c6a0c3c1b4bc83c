"""Measuring a run that has ended: its curve's last point, and its test, in slices.

These use the NumPy cells, so their figures are those of the model that people draw for.
"""

from dataclasses import dataclass, replace

import numpy as np
from pydantic import Field

from seqmnist.arrays import Array, Indices
from seqmnist.network.score import Score, Tally
from seqmnist.network.trace import CHUNK, probabilities
from seqmnist.network.weights import Network
from seqmnist.recipe import Recipe
from seqmnist.record import Record
from seqmnist.tasks.task import Sorting, Task
from seqmnist.training.clock import Stopwatch
from seqmnist.training.plan import Plan
from seqmnist.training.slices import Checkpoint, Slice, share_right

FIRST_FEW = 128  # tutorials often test on just these


class Result(Record):
    """A run's final figures."""

    validation_accuracy: float = Field(ge=0, le=1)  # on all of them: choose between runs by this
    test: Score | Tally
    first_few_accuracy: float = Field(ge=0, le=1)

    def fits(self, recipe: Recipe) -> bool:
        task, test = recipe.task, self.test
        if not isinstance(test, Score):
            return not isinstance(task, Sorting) and test.count == task.test_count
        rows = len(test.row_accuracy)
        return rows == recipe.length and test.is_of(len(task.classes), task.test_count)


@dataclass(frozen=True)
class Answers:
    """What a slice of the test said of some examples. The validation ones come first."""

    marks: Indices  # (examples, 2), as the task gives them
    guesses: Indices  # (time, examples)
    confidence: Array
    seconds: float


def graded_count(task: Task) -> int:
    return task.validation_count + task.test_count


def answer_slice(recipe: Recipe, weights: Array, start: int, seconds: float) -> Answers:
    """Answer from example `start` on, for about `seconds`. The cut never changes an answer."""
    network, task = Network.of(recipe, weights), recipe.task
    clock, marks, guesses, confidence = Stopwatch(), [], [], []
    while start < graded_count(task):
        in_test = start - task.validation_count
        left = task.testing()[in_test:] if in_test >= 0 else task.validation()[start:]
        found = probabilities(network, left[:CHUNK].images)
        marks.append(task.marks(found, left[:CHUNK].labels))
        guesses.append(found.argmax(axis=-1).astype(np.min_scalar_type(len(task.classes))))
        confidence.append(found[-1].max(axis=-1))
        start += found.shape[1]
        if clock() > seconds:
            break
    return Answers(np.vstack(marks), np.hstack(guesses), np.hstack(confidence), clock())


def result_of(task: Task, answers: list[Answers]) -> Result:
    on_validation, on_test = np.vsplit(
        np.vstack([a.marks for a in answers]), [task.validation_count]
    )
    test: Score | Tally = Tally(accuracy=share_right(on_test), count=len(on_test))
    if isinstance(task, Sorting):
        guesses = np.hstack([one.guesses for one in answers])[:, task.validation_count :]
        confidence = np.hstack([one.confidence for one in answers])[task.validation_count :]
        test = Score.of_guesses(guesses, confidence, task.testing().labels, len(task.classes))
    return Result(
        validation_accuracy=share_right(on_validation),
        test=test,
        first_few_accuracy=share_right(on_test[:FIRST_FEW]),
    )


def tally_on_test(network: Network) -> Tally:
    task, test = network.recipe.task, network.recipe.task.testing()
    chunks = (test[start : start + CHUNK] for start in range(0, len(test), CHUNK))
    marks = [task.marks(probabilities(network, one.images), one.labels) for one in chunks]
    return Tally(accuracy=share_right(np.vstack(marks)), count=len(test))


def final_test(recipe: Recipe, weights: Array) -> Result:
    return result_of(recipe.task, [answer_slice(recipe, weights, 0, np.inf)])


def last_point(plan: Plan, checkpoint: Checkpoint) -> Slice:
    """A slice of no steps, which brings the curve up to a run that was halted."""
    done, clock = Slice(replace(checkpoint, tally=np.zeros(4))), Stopwatch()
    network = Network.of(plan.recipe, checkpoint.weights)
    found = probabilities(network, plan.recipe.task.validation_sample().images)
    found = found[-plan.recipe.answer_rows :]
    scores = np.log(found.clip(np.finfo(found.dtype).tiny))
    done.seconds = clock()
    done.add_point(
        plan, checkpoint.step, checkpoint.tally, done.seconds, scores, checkpoint.weights
    )
    return done
