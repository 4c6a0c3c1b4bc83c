"""A network's weights: their names, shapes and starting values, all as in Keras."""

import math
from collections.abc import Mapping
from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from seqmnist.arrays import CLASSES, SIDE, Array
from seqmnist.recipe import Cell, Recipe

BLOCKS: dict[Cell, int] = {"rnn": 1, "gru": 3, "lstm": 4}  # side by side in each matrix


@dataclass(frozen=True)
class Dense:
    weights: Array
    bias: Array

    def __call__(self, inputs: Array) -> Array:
        outputs: Array = inputs @ self.weights + self.bias
        return outputs


@dataclass(frozen=True)
class LayerWeights:
    input: Array  # (inputs, blocks × units)
    recurrent: Array  # (units, blocks × units)
    bias: Array  # a GRU has two rows: one for the input, one for the recurrent part


def shapes(recipe: Recipe) -> dict[str, tuple[int, ...]]:
    """Every array, in the order of Keras's `get_weights`."""
    found: dict[str, tuple[int, ...]] = {}
    if recipe.projection:
        found["projection.weights"] = (SIDE, recipe.projection)
        found["projection.bias"] = (recipe.projection,)
    width = BLOCKS[recipe.cell] * recipe.units
    for layer in range(recipe.layers):
        inputs = recipe.units if layer else recipe.projection or SIDE
        found[f"layer{layer}.input"] = (inputs, width)
        found[f"layer{layer}.recurrent"] = (recipe.units, width)
        found[f"layer{layer}.bias"] = (2, width) if recipe.cell == "gru" else (width,)
    found["head.weights"] = (recipe.units, CLASSES)
    found["head.bias"] = (CLASSES,)
    return found


def parameter_count(recipe: Recipe) -> int:
    return sum(map(math.prod, shapes(recipe).values()))


def flatten(recipe: Recipe, named: Mapping[str, Array]) -> Array:
    return np.concatenate([named[name].ravel() for name in shapes(recipe)])


def unflatten(recipe: Recipe, flat: Array) -> dict[str, Array]:
    layout = shapes(recipe)
    pieces = np.split(flat, np.cumsum([math.prod(shape) for shape in layout.values()])[:-1])
    return {name: piece.reshape(layout[name]) for name, piece in zip(layout, pieces, strict=True)}


@dataclass(frozen=True, eq=False)
class Network:
    recipe: Recipe
    projection: Dense | None
    layers: tuple[LayerWeights, ...]
    head: Dense

    @classmethod
    def of(cls, recipe: Recipe, flat: Array) -> "Network":
        named = unflatten(recipe, flat)

        def dense(name: str) -> Dense:
            return Dense(named[f"{name}.weights"], named[f"{name}.bias"])

        layers = tuple(
            LayerWeights(*(named[f"layer{n}.{part}"] for part in ("input", "recurrent", "bias")))
            for n in range(recipe.layers)
        )
        return cls(
            recipe, dense("projection") if recipe.projection else None, layers, dense("head")
        )


def starting_weights(recipe: Recipe) -> Array:
    rng = np.random.default_rng(recipe.seed)
    named = {name: _start(recipe, name, shape, rng) for name, shape in shapes(recipe).items()}
    return flatten(recipe, named).astype(np.float32)


def _start(recipe: Recipe, name: str, shape: tuple[int, ...], rng: np.random.Generator) -> Array:
    owner, part = name.split(".")
    if recipe.init == "normal-head" and owner == "head":
        return rng.standard_normal(shape)
    if recipe.init == "normal-ends" and owner in ("head", "projection"):
        return np.full(shape, 0.1) if part == "bias" else rng.standard_normal(shape)
    if part == "bias":
        bias = np.zeros(shape)
        if recipe.cell == "lstm" and owner.startswith("layer"):
            bias[recipe.units : 2 * recipe.units] = recipe.forget_bias
        return bias
    if part == "recurrent" and recipe.init == "keras":
        q, r = np.linalg.qr(rng.standard_normal(shape[::-1]))
        orthogonal: Array = (q * np.sign(np.diag(r))).T
        return orthogonal
    glorot_limit = math.sqrt(6 / sum(shape))
    return rng.uniform(-glorot_limit, glorot_limit, shape)


@lru_cache(maxsize=16)
def untrained(recipe: Recipe) -> Network:
    return Network.of(recipe, starting_weights(recipe))
