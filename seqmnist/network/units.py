"""What the hidden units do, over many examples."""

from dataclasses import dataclass

import numpy as np

from seqmnist.arrays import Array, Indices
from seqmnist.cells.base.recurrent import Recurrent, previous
from seqmnist.network.gradients import backward
from seqmnist.network.samples import affordable, sample_states
from seqmnist.network.sequence import as_sequence
from seqmnist.network.trace import Trace, hidden_states, layer_input
from seqmnist.network.weights import Network


def display_order(network: Network) -> list[Indices]:
    """For each layer: units that go negative, then positive, each by when they are busiest.

    It depends on the network alone, so a unit keeps its place whatever is read.
    """
    recipe = network.recipe
    count = affordable(recipe, seconds=0.1, least=2, most=60)
    rows = as_sequence(recipe.task.validation()[:count].images, recipe)
    states = np.nan_to_num(hidden_states(network, rows)).astype(float)
    orders = []
    for layer in states:
        energy = (layer**2).mean(axis=1) + 1e-12
        when = np.arange(len(energy)) @ energy / energy.sum(axis=0)
        orders.append(np.lexsort((when, layer.mean(axis=(0, 1)) > 0)))
    return orders


def liveliest_unit(hidden: Array, row: int) -> int:
    """In (time, units) states, the unit that both moves at this row and ranges widely."""
    states = np.nan_to_num(hidden).astype(float)
    return int(np.argmax(np.abs(states - previous(states))[row] * states.std(axis=0)))


def excitement(network: Network, layer: int, unit: int) -> tuple[int, Array]:
    """The row at which a unit differs most between examples, and its value there for each."""
    activity = sample_states(network)[layer, :, :, unit].astype(float)
    row = int(activity.std(axis=1).argmax())
    return row, activity[row]


def votes(network: Network, trace: Trace, layer: int, unit: int) -> Array:
    """How each class's score, less the mean of all, moves as the unit rises.

    The top layer votes directly, through the head's weights. A lower unit acts through
    the layers above, so its vote is their gradient for this sequence, summed over the rows.
    """
    classes = len(network.recipe.task.classes)
    centred = (np.eye(classes) - 1 / classes).astype(np.float32)
    if layer == network.recipe.layers - 1:
        direct: Array = centred @ network.head.weights[unit]
        return direct
    questions = np.zeros((len(trace.rows), classes, classes), np.float32)
    questions[-1] = centred
    by_row = backward(network, trace, questions, layer + 1)[:, :, unit]
    summed: Array = np.nan_to_num(by_row.sum(axis=0))
    return summed


@np.errstate(over="ignore", invalid="ignore")
def unit_values(network: Network, trace: Trace, layer: int, unit: int) -> dict[str, Array]:
    """One unit's own numbers, row by row, for the cell's diagram and equations."""
    own, steps = network.layers[layer], trace.layers[layer]
    alone = type(steps)(*(values[:, 0] for values in steps))
    return own.cell.unit_values(own.weights, layer_input(network, trace, layer)[:, 0], alone, unit)


def input_weights(network: Network, layer: int, unit: int) -> dict[str, Array]:
    """By each block's title: a weight for each pixel, or for each unit of the layer below."""
    cell, matrix = network.layers[layer].cell, network.layers[layer].weights.input
    assert isinstance(cell, Recurrent)
    if layer == 0 and network.projection:
        matrix = network.projection.weights @ matrix
    return dict(
        zip(map(cell.block_title, cell.blocks), matrix[:, unit :: cell.units].T, strict=True)
    )


@dataclass(frozen=True)
class StateMap:
    """The two directions in which a layer's state varies most: its principal components."""

    centre: Array
    axes: Array  # (units, 2); a layer of one unit has zeros for the second
    shares: Array  # of the variance, along each

    @classmethod
    def of(cls, states: Array) -> "StateMap":
        points = states.reshape(-1, states.shape[-1]).astype(float)
        variances, directions = np.linalg.eigh(np.atleast_2d(np.cov(points.T)))
        missing = (0, max(2 - len(variances), 0))
        axes = np.pad(directions[:, ::-1][:, :2], ((0, 0), missing))
        shares = np.pad(variances[::-1][:2], missing) / (variances.sum() or 1)
        return cls(points.mean(axis=0), axes, shares)

    def place(self, states: Array) -> Array:
        placed: Array = (states - self.centre) @ self.axes
        return placed
