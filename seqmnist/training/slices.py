"""A run is a chain of short slices. These types cross to a worker, so TensorFlow stays out."""

from dataclasses import dataclass, field
from functools import lru_cache

import numpy as np

from seqmnist.arrays import Array
from seqmnist.data.examples import Examples
from seqmnist.network.weights import starting_weights
from seqmnist.recipe import START_SETTINGS, Recipe
from seqmnist.record import Record
from seqmnist.tasks.task import Task
from seqmnist.training.plan import Plan

_SAMPLE_SIZE = 1000
STRIP_SIZE = 20
# These alter the start or arrive as data. Any other setting needs a step compiled for it.
_OUTSIDE_THE_GRAPH = {"learning_rate", "steps", "schedule", "clip", "dropout", "weight_decay"}
_OUTSIDE_THE_GRAPH |= {"shuffle", "augment", "distortion", "order", "noise", "train_size", "seed"}
_OUTSIDE_THE_GRAPH |= START_SETTINGS


class Point(Record):
    """One point of the curve. Training figures are means since the point before."""

    step: int
    seconds: float
    validation_accuracy: float
    validation_loss: float
    accuracy: float | None = None
    loss: float | None = None
    gradient_norm: float | None = None
    rate: float | None = None


@dataclass(frozen=True)
class Checkpoint:
    step: int
    weights: Array  # one flat vector
    moments: Array  # (2, weights): the optimizer's running averages
    # Sums of loss, accuracy and gradient norm since the last point, and their count.
    tally: Array = field(default_factory=lambda: np.zeros(4))

    @classmethod
    def first(cls, recipe: Recipe) -> "Checkpoint":
        weights = starting_weights(recipe)
        return cls(0, weights, np.zeros((2, len(weights)), np.float32))


@dataclass
class Slice:
    """What a slice did. Its points' seconds count from the slice's start."""

    checkpoint: Checkpoint
    points: list[Point] = field(default_factory=list)
    snapshots: dict[int, Array] = field(default_factory=dict)
    strip: list[int] = field(default_factory=list)  # guesses for the first validation examples
    last_batch_accuracy: float | None = None
    diverged: str | None = None  # the message for the user
    seconds: float = 0.0
    compile_seconds: float = 0.0

    def add_point(self, plan: Plan, step: int, tally: Array, seconds: float, scores: Array) -> None:
        """`scores` holds the final logits for the validation sample."""
        task, guesses, training = plan.recipe.task, scores.argmax(axis=1), {}
        if tally[3]:
            means = zip(("loss", "accuracy", "gradient_norm"), tally[:3] / tally[3], strict=True)
            training = dict(means, rate=plan.rate_at(step - 1))
        point = Point(
            step=step,
            seconds=seconds,
            validation_accuracy=np.mean(guesses == validation_sample(task).labels),
            validation_loss=sample_loss(task, scores),
            **training,
        )
        self.points.append(point)
        self.strip = guesses[:STRIP_SIZE].tolist()


def validation_sample(task: Task) -> Examples:
    """What the curve is measured on."""
    return task.validation()[:_SAMPLE_SIZE]


@np.errstate(over="ignore", invalid="ignore")
def sample_loss(task: Task, scores: Array) -> float:
    of_label = scores[np.arange(len(scores)), validation_sample(task).labels]
    return float(np.mean(np.logaddexp.reduce(scores, axis=1) - of_label))


@lru_cache(maxsize=1024)
def shape_of(recipe: Recipe) -> Recipe:
    """Recipes with the same shape share one compiled step."""
    left_out = _OUTSIDE_THE_GRAPH | recipe.lacked
    in_graph = {name: value for name, value in recipe if name not in left_out}
    if recipe.row_width != recipe.task.width:  # the columns of a picture that is not square
        in_graph["order"] = recipe.order
    return Recipe(**in_graph, dropout=0.5 * bool(recipe.dropout))
