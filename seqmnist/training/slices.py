"""A run is a chain of short slices. These types cross to a worker, so TensorFlow stays out."""

from dataclasses import dataclass, field
from functools import lru_cache

import numpy as np

from seqmnist.arrays import Array, Indices
from seqmnist.network.trace import reader, softmax
from seqmnist.network.weights import Network, starting_weights
from seqmnist.recipe import START_SETTINGS, Recipe
from seqmnist.record import Record
from seqmnist.tasks.task import Said, Task
from seqmnist.training.padding import widened
from seqmnist.training.plan import Plan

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
    strip: list[Said] = field(default_factory=list)  # as its task makes it
    last_batch_accuracy: float | None = None
    diverged: str | None = None  # the message for the user
    seconds: float = 0.0
    compile_seconds: float = 0.0

    def add_point(
        self, plan: Plan, step: int, tally: Array, seconds: float, scores: Array, weights: Array
    ) -> None:
        """`scores` holds the validation sample's logits: (answering rows, examples, classes)."""
        task, found, training = plan.recipe.task, softmax(scores), {}
        if tally[3]:
            means = zip(("loss", "accuracy", "gradient_norm"), tally[:3] / tally[3], strict=True)
            training = dict(means, rate=plan.rate_at(step - 1))
            if plan.recipe.answer_rows > 1:  # the last row's accuracy is not this task's measure
                del training["accuracy"]
        point = Point(
            step=step,
            seconds=seconds,
            validation_accuracy=share_right(task.marks(found, task.validation_sample().labels)),
            validation_loss=sample_loss(task, scores),
            **training,
        )
        self.points.append(point)
        self.strip = task.strip(found, reader(Network.of(plan.recipe, weights)))


def share_right(marks: Indices) -> float:
    right, asked = marks.sum(axis=0)
    return float(right / asked)


@np.errstate(over="ignore", invalid="ignore")
def sample_loss(task: Task, scores: Array) -> float:
    labels = task.row_labels(task.validation_sample().labels, len(scores))
    scores = scores - scores.max(axis=-1, keepdims=True)
    of_label = np.take_along_axis(scores, labels[..., None], axis=-1)[..., 0]
    return float(np.mean(np.log(np.exp(scores).sum(axis=-1)) - of_label))


@lru_cache(maxsize=1024)
def shape_of(recipe: Recipe) -> Recipe:
    """Recipes with the same shape share one compiled step."""
    left_out = _OUTSIDE_THE_GRAPH | recipe.lacked
    in_graph = {name: value for name, value in widened(recipe) if name not in left_out}
    if recipe.row_width != recipe.task.width:  # the columns of a picture that is not square
        in_graph["order"] = recipe.order
    in_graph["task"] = recipe.task.shape
    return Recipe(**in_graph, dropout=0.5 * bool(recipe.dropout))
