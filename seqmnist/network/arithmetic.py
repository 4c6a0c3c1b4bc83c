"""One unit's own sums, row by row: the numbers in the cell's diagram and equations."""

import numpy as np

from seqmnist.arrays import Array
from seqmnist.network.cells import GruStep, LstmStep, Squash
from seqmnist.network.gradients import previous
from seqmnist.network.trace import Trace
from seqmnist.network.weights import Network
from seqmnist.recipe import Cell

BLOCK_NAMES: dict[Cell, tuple[str, ...]] = {
    "rnn": ("hidden",),
    "lstm": ("write", "keep", "candidate", "show"),
    "gru": ("keep", "recall", "candidate"),
}


def _layer_inputs(network: Network, trace: Trace, layer: int) -> Array:
    if layer:
        return trace.layers[layer - 1].hidden
    return network.projection(trace.rows) if network.projection else trace.rows


@np.errstate(over="ignore", invalid="ignore")
def unit_arithmetic(network: Network, trace: Trace, layer: int, unit: int) -> dict[str, Array]:
    """Each value is (time,). A block has `_row`, `_state` and `_bias` terms, and their `_sum`."""
    recipe, weights, steps = network.recipe, network.layers[layer], trace.layers[layer]
    inputs, old = _layer_inputs(network, trace, layer)[:, 0], previous(steps.hidden)[:, 0]
    found = {name: values[:, 0, unit] for name, values in zip(steps._fields, steps, strict=True)}
    found["old_hidden"] = old[:, unit]

    for block, name in enumerate(BLOCK_NAMES[recipe.cell]):
        column = block * recipe.units + unit
        from_row, from_state = inputs @ weights.input[:, column], old @ weights.recurrent[:, column]
        bias = weights.bias[..., column].sum()
        if isinstance(steps, GruStep) and name == "candidate":
            from_state, bias = found["recall"] * found["recalled"], weights.bias[0, column]
        found |= {
            f"{name}_row": from_row,
            f"{name}_state": from_state,
            f"{name}_bias": np.full_like(from_row, bias),
            f"{name}_sum": from_row + from_state + bias,
        }

    if isinstance(steps, LstmStep):
        found["old_memory"] = previous(found["memory"])
        found["kept"] = found["keep"] * found["old_memory"]
        found["written"] = found["write"] * found["candidate"]
        found["squashed"] = Squash(recipe.activation)(found["memory"])
    elif isinstance(steps, GruStep):
        found["renew"] = 1 - found["keep"]
        found["kept"] = found["keep"] * found["old_hidden"]
        found["written"] = found["renew"] * found["candidate"]
    return found


def input_weights(network: Network, layer: int, unit: int) -> dict[str, Array]:
    """For each block: a weight for each pixel, or in an upper layer for each unit below."""
    matrix = network.layers[layer].input
    if layer == 0 and network.projection:
        matrix = network.projection.weights @ matrix
    names = BLOCK_NAMES[network.recipe.cell]
    return dict(zip(names, matrix[:, unit :: network.recipe.units].T, strict=True))
