"""What if? Changes to the rows or to the network, and their effect on accuracy."""

from copy import deepcopy
from dataclasses import replace
from functools import lru_cache

import numpy as np

from seqmnist.arrays import Array, Indices
from seqmnist.cells.base.recurrent import Classic, Gated
from seqmnist.data.simulated import simulated_drawings
from seqmnist.network.gradients import gradient_flow
from seqmnist.network.samples import sample, sample_states, spread_over_test
from seqmnist.network.sequence import as_sequence
from seqmnist.network.trace import UNTOUCHED, Tampering, probabilities, read_rows, row_probabilities
from seqmnist.network.weights import Network, untrained
from seqmnist.recipe import Recipe

_MEMORY_EXAMPLES = 60
MEMORY_ROWS = 60
_FLOW_EXAMPLES = 32
_NOISE = 0.05  # the share of pixels lit in a noisy row


def blanked(rows: Array, first: int, last: int) -> Array:
    """Rows are counted from 1, as they are read, and both ends are included."""
    changed = rows.copy()
    changed[first - 1 : last] = 0
    return changed


def joined(rows: Array, others: Array, kept: int) -> Array:
    return np.concatenate([rows[:kept], others[kept:]])


def restarted(recipe: Recipe, scale: float, keep_bias: float | None) -> Network:
    """Untrained, with any recurrent weights scaled, and any keeping gate's mean bias moved."""
    network = replace(untrained(recipe), layers=deepcopy(untrained(recipe).layers))
    for layer in network.layers:
        if isinstance(layer.cell, Classic):
            layer.weights.recurrent *= scale
        if isinstance(layer.cell, Gated) and keep_bias is not None:
            biases = layer.cell.keep_biases(layer.weights)
            biases += keep_bias - biases.mean()
    return network


def with_extra_rows(rows: Array, count: int, noisy: bool) -> Array:
    """(time, batch, pixels) rows, and then more. The noise is the same every time."""
    draws = np.random.default_rng(0).random((count, *rows.shape[1:]), np.float32)
    return np.concatenate([rows, draws < _NOISE * noisy])


def busiest_units(network: Network, layer: int) -> Indices:
    """Units by how much they differ between examples, most first."""
    spread = sample_states(network)[layer].astype(float).std(axis=1).mean(axis=0)
    return np.argsort(-spread, kind="stable")


def sample_accuracy(network: Network, tampering: Tampering = UNTOUCHED) -> float:
    examples = sample(network.recipe)
    if tampering is UNTOUCHED:
        final = network.head(sample_states(network)[-1, -1])
    else:
        rows = as_sequence(examples.images, network.recipe)
        final = row_probabilities(network, rows, tampering)[-1]
    return float(np.mean(final.argmax(axis=-1) == examples.labels))


def memory_count(recipe: Recipe) -> int:
    """How many examples its `memory_curve` can afford."""
    return min(len(sample(recipe)) // 2, _MEMORY_EXAMPLES)


@lru_cache(maxsize=16)
def memory_curve(network: Network, noisy: bool, count: int) -> Array:
    """Accuracy on `count` test examples, after 0, 1, 2, … extra rows."""
    examples = spread_over_test(network.recipe.task, count)
    rows = with_extra_rows(as_sequence(examples.images, network.recipe), MEMORY_ROWS, noisy)
    guesses = row_probabilities(network, rows)[network.recipe.length - 1 :].argmax(axis=-1)
    accuracy: Array = (guesses == examples.labels).mean(axis=1)
    return accuracy


@lru_cache(maxsize=32)
def mean_gradient_flow(network: Network) -> Array:
    rows = as_sequence(sample(network.recipe)[:_FLOW_EXAMPLES].images, network.recipe)
    return gradient_flow(network, read_rows(network, rows))


@lru_cache(maxsize=32)
def drawing_accuracy(network: Network) -> dict[str, float]:
    """On the simulated drawings, for each way of making them 28 × 28."""
    images, labels = simulated_drawings()
    guesses = {way: probabilities(network, images[way])[-1].argmax(axis=-1) for way in images}
    return {way: float(np.mean(guessed == labels)) for way, guessed in guesses.items()}
