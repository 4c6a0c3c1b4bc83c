"""A network reads, and leaves the record that every view is drawn from."""

from collections import deque
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import partial

import numpy as np

from seqmnist.arrays import Array, Indices
from seqmnist.cells.base.cell import Steps
from seqmnist.network.numpy_ops import NumpyOps
from seqmnist.network.sequence import as_sequence
from seqmnist.network.weights import Network
from seqmnist.tasks.task import Reader

CHUNK = 250  # sequences read together: few enough to stay in the CPU's cache


@dataclass(frozen=True)
class Tampering:
    """An experiment: gates held at a value, and units forced to output zero."""

    layer: int | None = 0  # or all of them
    held: Mapping[str, float] = field(default_factory=dict)
    silenced: Sequence[int] = ()


UNTOUCHED = Tampering()


@dataclass(frozen=True)
class Trace:
    """All that happened in a reading. Every array is (time, batch, ...)."""

    rows: Array
    layers: tuple[Steps, ...]
    probabilities: Array

    @property
    def guesses(self) -> Indices:
        guesses: Indices = self.probabilities.argmax(axis=-1)
        return guesses


def softmax(scores: Array) -> Array:
    # An unbounded ReLU state can overflow; such a network then favours no class.
    scores = np.where(np.isfinite(scores).all(axis=-1, keepdims=True), scores, 0)
    odds = np.exp(scores - scores.max(axis=-1, keepdims=True))
    probabilities: Array = odds / odds.sum(axis=-1, keepdims=True)
    return probabilities


def layer_input(network: Network, trace: Trace, layer: int) -> Array:
    if layer:
        below: Array = trace.layers[layer - 1].hidden
        return below
    return network.projection(trace.rows) if network.projection else trace.rows


def _through_layers(
    network: Network, rows: Array, tampering: Tampering, *, recorded: bool = False
) -> Iterator[Steps]:
    """Each layer's steps. Unless they are `recorded`, only `hidden` is sure to be there."""
    signal = network.projection(rows) if network.projection else rows
    for number, layer in enumerate(network.layers):
        here = tampering if tampering.layer in (number, None) else UNTOUCHED
        ops = NumpyOps(recorded, here.held, here.silenced)
        steps = ops.silence(layer.cell.read(ops, layer.weights, signal))
        signal = steps.hidden
        yield steps


def row_scores(network: Network, rows: Array, tampering: Tampering = UNTOUCHED) -> Array:
    """(time, batch, classes), before the softmax."""
    (top,) = deque(_through_layers(network, rows, tampering), maxlen=1)
    scores: Array = network.head(top.hidden)
    return scores


@np.errstate(over="ignore", invalid="ignore")
def read_rows(network: Network, rows: Array, tampering: Tampering = UNTOUCHED) -> Trace:
    layers = tuple(_through_layers(network, rows, tampering, recorded=True))
    return Trace(rows, layers, softmax(network.head(layers[-1].hidden)))


def read(network: Network, image: Array, tampering: Tampering = UNTOUCHED) -> Trace:
    """The trace of one image, as a batch of one."""
    return read_rows(network, as_sequence(image[None], network.recipe), tampering)


@np.errstate(over="ignore", invalid="ignore")
def hidden_states(network: Network, rows: Array, tampering: Tampering = UNTOUCHED) -> Array:
    """(layers, time, batch, units), without the memory that a whole trace would take."""
    return np.stack([steps.hidden for steps in _through_layers(network, rows, tampering)])


@np.errstate(over="ignore", invalid="ignore")
def row_probabilities(network: Network, rows: Array, tampering: Tampering = UNTOUCHED) -> Array:
    """(time, batch, classes) for any number of sequences."""
    chunks = (rows[:, start : start + CHUNK] for start in range(0, rows.shape[1], CHUNK))
    return softmax(np.concatenate([row_scores(network, one, tampering) for one in chunks], axis=1))


def probabilities(network: Network, images: Array) -> Array:
    return row_probabilities(network, as_sequence(images, network.recipe))


def reader(network: Network) -> Reader:
    return partial(row_probabilities, network)
