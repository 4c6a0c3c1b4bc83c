"""The three cells. Each reads one row and returns everything that it computed.

Shapes are (batch, units). Gates are in Keras's order, and named for what they do.
"""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Any, NamedTuple

import numpy as np

from seqmnist.arrays import Array
from seqmnist.network.weights import LayerWeights
from seqmnist.recipe import Activation, Cell


class RnnStep(NamedTuple):
    hidden: Array


class LstmStep(NamedTuple):
    write: Array  # the input gate
    keep: Array  # the forget gate
    candidate: Array
    show: Array  # the output gate
    memory: Array  # the cell state
    hidden: Array


class GruStep(NamedTuple):
    keep: Array  # the update gate
    recall: Array  # the reset gate
    recalled: Array  # what the old state offers the candidate, before the reset gate
    candidate: Array
    hidden: Array


Step = RnnStep | LstmStep | GruStep


def sigmoid(signal: Array) -> Array:
    squashed: Array = 0.5 * np.tanh(0.5 * signal) + 0.5  # this form cannot overflow
    return squashed


@dataclass(frozen=True)
class Squash:
    """The cell's non-linear parts. An experiment holds a gate by naming it in `held`."""

    activation: Activation
    held: Mapping[str, float] = field(default_factory=dict)

    def __call__(self, signal: Array) -> Array:
        active: Array = np.tanh(signal) if self.activation == "tanh" else np.maximum(signal, 0)
        return active

    def slope(self, output: Array) -> Array:
        """The activation's derivative, from its output."""
        return 1 - output**2 if self.activation == "tanh" else (output > 0).astype(output.dtype)

    def gate(self, name: str, signal: Array) -> Array:
        return np.full_like(signal, self.held[name]) if name in self.held else sigmoid(signal)


def rnn_step(weights: LayerWeights, row: Array, before: RnnStep, squash: Squash) -> RnnStep:
    return RnnStep(squash(row @ weights.input + before.hidden @ weights.recurrent + weights.bias))


def lstm_step(weights: LayerWeights, row: Array, before: LstmStep, squash: Squash) -> LstmStep:
    signal = row @ weights.input + before.hidden @ weights.recurrent + weights.bias
    i, f, g, o = np.split(signal, 4, axis=-1)
    write, keep, show = squash.gate("write", i), squash.gate("keep", f), squash.gate("show", o)
    candidate = squash(g)
    memory = keep * before.memory + write * candidate
    return LstmStep(write, keep, candidate, show, memory, hidden=show * squash(memory))


def gru_step(weights: LayerWeights, row: Array, before: GruStep, squash: Squash) -> GruStep:
    row_z, row_r, seen = np.split(row @ weights.input + weights.bias[0], 3, axis=-1)
    old = before.hidden @ weights.recurrent + weights.bias[1]
    old_z, old_r, recalled = np.split(old, 3, axis=-1)
    keep, recall = squash.gate("keep", row_z + old_z), squash.gate("recall", row_r + old_r)
    candidate = squash(seen + recall * recalled)
    hidden = keep * before.hidden + (1 - keep) * candidate
    return GruStep(keep, recall, recalled, candidate, hidden)


class CellKind(NamedTuple):
    record: type[Step]
    step: Callable[[LayerWeights, Array, Any, Squash], Step]
    gates: tuple[str, ...]


KINDS: dict[Cell, CellKind] = {
    "rnn": CellKind(RnnStep, rnn_step, ()),
    "lstm": CellKind(LstmStep, lstm_step, ("keep", "write", "show")),
    "gru": CellKind(GruStep, gru_step, ("keep", "recall")),
}
