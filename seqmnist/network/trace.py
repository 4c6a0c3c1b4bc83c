"""The loop over time, and the record of it that every view is drawn from."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field

import numpy as np

from seqmnist.arrays import Array, Indices
from seqmnist.data.sequence import as_sequence
from seqmnist.network.cells import KINDS, Squash, Step
from seqmnist.network.weights import Network

CHUNK = 250  # digits read together: few enough to stay in the CPU's cache


@dataclass(frozen=True)
class Tampering:
    """An experiment on one layer: gates held at a value, and units forced to output zero."""

    layer: int = 0
    held: Mapping[str, float] = field(default_factory=dict)
    silenced: Sequence[int] = ()


UNTOUCHED = Tampering()


@dataclass(frozen=True)
class Trace:
    """All that happened in a reading. Every array is (time, batch, ...)."""

    rows: Array
    layers: tuple[Step, ...]
    probabilities: Array

    @property
    def guesses(self) -> Indices:
        guesses: Indices = self.probabilities.argmax(axis=-1)
        return guesses


def softmax(scores: Array) -> Array:
    # An unbounded ReLU state can overflow; such a network then favours no digit.
    scores = np.where(np.isfinite(scores).all(axis=-1, keepdims=True), scores, 0)
    odds = np.exp(scores - scores.max(axis=-1, keepdims=True))
    probabilities: Array = odds / odds.sum(axis=-1, keepdims=True)
    return probabilities


def _steps(network: Network, rows: Array, tampering: Tampering) -> Iterator[list[Step]]:
    """After each row, the step that each layer took."""
    recipe, kind = network.recipe, KINDS[network.recipe.cell]
    zeros = np.zeros((rows.shape[1], recipe.units), rows.dtype)
    steps = [kind.record(*[zeros] * len(kind.record._fields))] * recipe.layers
    for row in rows:
        signal = network.projection(row) if network.projection else row
        for layer, weights in enumerate(network.layers):
            here = tampering if layer == tampering.layer else UNTOUCHED
            step = kind.step(weights, signal, steps[layer], Squash(recipe.activation, here.held))
            step.hidden[:, list(here.silenced)] = 0
            steps[layer], signal = step, step.hidden
        yield list(steps)


@np.errstate(over="ignore", invalid="ignore")
def read_rows(network: Network, rows: Array, tampering: Tampering = UNTOUCHED) -> Trace:
    record = KINDS[network.recipe.cell].record
    by_layer = zip(*_steps(network, rows, tampering), strict=True)
    layers = tuple(record(*map(np.stack, zip(*steps, strict=True))) for steps in by_layer)
    return Trace(rows, layers, softmax(network.head(layers[-1].hidden)))


def read(network: Network, image: Array, tampering: Tampering = UNTOUCHED) -> Trace:
    """The trace of one 28 × 28 image, as a batch of one."""
    return read_rows(network, as_sequence(image[None], network.recipe), tampering)


@np.errstate(over="ignore", invalid="ignore")
def hidden_states(network: Network, rows: Array, tampering: Tampering = UNTOUCHED) -> Array:
    """(layers, time, batch, units), without the memory that a whole trace would take."""
    states = [[step.hidden for step in steps] for steps in _steps(network, rows, tampering)]
    return np.array(states).swapaxes(0, 1)


@np.errstate(over="ignore", invalid="ignore")
def row_probabilities(network: Network, rows: Array, tampering: Tampering = UNTOUCHED) -> Array:
    """(time, batch, 10) for any number of sequences."""
    chunks = (rows[:, start : start + CHUNK] for start in range(0, rows.shape[1], CHUNK))
    scores = [
        [network.head(steps[-1].hidden) for steps in _steps(network, chunk, tampering)]
        for chunk in chunks
    ]
    return softmax(np.concatenate(scores, axis=1))


def probabilities(network: Network, images: Array) -> Array:
    return row_probabilities(network, as_sequence(images, network.recipe))
