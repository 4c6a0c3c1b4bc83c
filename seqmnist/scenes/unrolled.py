"""The loop laid out as a chain, over the weights that its copies share."""

import math

import numpy as np

from seqmnist.arrays import Array
from seqmnist.network.trace import Trace
from seqmnist.network.verdict import resting_row
from seqmnist.network.weights import Network
from seqmnist.recipe import Recipe
from seqmnist.runs.model import Model
from seqmnist.scenes.packing import packed
from seqmnist.scenes.panels import Panel, colour_limit, ink_panel
from seqmnist.scenes.scene import Scene, scene

_MOST_DRAWN = 128  # of a matrix's rows or columns


def introduction(recipe: Recipe) -> str:
    return (
        f"Lay the loop out once for each {recipe.line}, and it becomes a chain. The **hidden "
        "state** is handed along it, and changes. The **weights** do not: all "
        f"{recipe.length} copies share the same ones. Point at a letter to light its copies."
    )


def _names(network: Network, layer: int) -> dict[str, str]:
    """The letters of a layer's matrices, by their names in its weights."""
    number = "₁₂₃₄"[layer] if len(network.layers) > 1 else ""
    letters = {"input": "W", "recurrent": "U"}
    own = network.layers[layer].cell.weights()
    return {name: letter + number for name, letter in letters.items() if name in own}


def _matrix(name: str, title: str, weights: Array, copies: int) -> Panel:
    drawn = weights[tuple(np.s_[:: math.ceil(size / _MOST_DRAWN)] for size in weights.shape)]
    return {
        "kind": "matrix",
        "name": name,
        "title": title,
        "note": f"{weights.size:,} weights, used {copies} times",
        "values": packed(drawn),
        "columns": drawn.shape[1],
        "limit": float(f"{np.quantile(np.abs(drawn), 0.98):.1g}") or 1,
    }


def _matrices(network: Network) -> list[Panel]:
    recipe, panels = network.recipe, []
    for number, layer in enumerate(network.layers):
        line = f"the {'projected ' * bool(recipe.projection)}{recipe.line}"
        titles = {
            "input": f"takes in layer {number}" if number else f"takes in {line}",
            "recurrent": "takes in the old state",
        }
        panels += [
            _matrix(letter, titles[name], getattr(layer.weights, name), recipe.length)
            for name, letter in _names(network, number).items()
        ]
    return [*panels, _matrix("V", "makes the guess", network.head.weights, recipe.length)]


def unrolled_scene(
    model: Model, network: Network, image: Array, trace: Trace, gradients: Array | None = None
) -> Scene:
    """`network` is the model's, trained or not. With `gradients`, it goes backward."""
    recipe, backward = network.recipe, gradients is not None
    layers = [
        {
            **_names(network, number),
            "units": model.unit_order[number].tolist(),
            "states": packed(steps.hidden[:, 0, model.unit_order[number]]),
            "limit": colour_limit(steps.hidden),
            "gradient": None if gradients is None else packed(gradients[number]),
        }
        for number, steps in enumerate(trace.layers)
    ]
    chain = {
        "kind": "chain",
        "length": len(trace.rows),
        "rows": packed(trace.rows),
        "guesses": packed(trace.probabilities),
        "layers": layers,
        "head": "V",
    }
    return scene(
        [[chain], [ink_panel(trace.rows[:, 0], recipe), *_matrices(network)]],
        name="unrolled" + ", backward" * backward,
        reading=image,
        recipe=recipe,
        rest=0 if backward else resting_row(trace, recipe.lines),
        plays=True,
        backward=backward,
        size="small",
    )
