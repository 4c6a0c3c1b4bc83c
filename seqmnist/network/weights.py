"""A network's weights: an optional projection, a cell for each layer, and the head."""

import math
from collections.abc import Mapping
from dataclasses import dataclass
from functools import lru_cache
from types import SimpleNamespace

import numpy as np

from seqmnist.arrays import Array
from seqmnist.cells.base.cell import Cell, Weights
from seqmnist.cells.base.ops import Tensor
from seqmnist.cells.base.starts import Shape, Weight, constant, glorot, normal, zeros
from seqmnist.recipe import Recipe

# How a dense layer's matrix and its bias start.
_KERAS, _NORMAL, _NORMAL_ENDS = (glorot, zeros), (normal, normal), (normal, constant(0.1))
_PROJECTION_STARTS = {"keras": _KERAS, "normal-head": _KERAS, "normal-ends": _NORMAL_ENDS}
_HEAD_STARTS = _PROJECTION_STARTS | {"normal-head": _NORMAL}


@lru_cache(maxsize=1024)
def _layout(recipe: Recipe) -> dict[str, Weight]:
    found = {}
    if recipe.projection:
        matrix, bias = _PROJECTION_STARTS[recipe.init]
        found["projection.weights"] = Weight((recipe.row_width, recipe.projection), matrix)
        found["projection.bias"] = Weight((recipe.projection,), bias)
    for layer, cell in enumerate(recipe.cells):
        found |= {f"layer{layer}.{name}": weight for name, weight in cell.weights().items()}
    (matrix, bias), classes = _HEAD_STARTS[recipe.init], len(recipe.task.classes)
    found["head.weights"] = Weight((recipe.units, classes), matrix)
    found["head.bias"] = Weight((classes,), bias)
    return found


def shapes(recipe: Recipe) -> dict[str, Shape]:
    """Every array, in the order of Keras's `trainable_weights`."""
    return {name: weight.shape for name, weight in _layout(recipe).items()}


def parameter_count(recipe: Recipe) -> int:
    return sum(map(math.prod, shapes(recipe).values()))


@lru_cache(maxsize=1024)
def work_each(recipe: Recipe) -> int:
    """About how many multiplies' worth of time one sequence takes."""
    beyond_weights = sum(cell.work - cell.size for cell in recipe.cells)
    return (parameter_count(recipe) + beyond_weights) * recipe.length


def flatten(recipe: Recipe, named: Mapping[str, Array]) -> Array:
    return np.concatenate([named[name].ravel() for name in shapes(recipe)])


def unflatten(recipe: Recipe, flat: Array) -> dict[str, Array]:
    layout = shapes(recipe)
    pieces = np.split(flat, np.cumsum([math.prod(shape) for shape in layout.values()])[:-1])
    return {name: piece.reshape(layout[name]) for name, piece in zip(layout, pieces, strict=True)}


def starting_weights(recipe: Recipe) -> Array:
    rng = np.random.default_rng(recipe.seed)
    named = {name: start(shape, rng) for name, (shape, start) in _layout(recipe).items()}
    return flatten(recipe, named).astype(np.float32)


@dataclass(frozen=True)
class Dense:
    weights: Tensor
    bias: Tensor

    def __call__(self, inputs: Tensor) -> Tensor:
        return inputs @ self.weights + self.bias


@dataclass(frozen=True)
class Layer:
    cell: Cell
    weights: Weights


@dataclass(frozen=True, eq=False)
class Network:
    recipe: Recipe
    projection: Dense | None
    layers: tuple[Layer, ...]
    head: Dense

    @classmethod
    def of(cls, recipe: Recipe, flat: Array) -> "Network":
        return cls.of_named(recipe, unflatten(recipe, flat))

    @classmethod
    def of_named(cls, recipe: Recipe, named: Mapping[str, Tensor]) -> "Network":
        parts: dict[str, dict[str, Tensor]] = {}
        for name, array in named.items():
            owner, part = name.split(".")
            parts.setdefault(owner, {})[part] = array
        layers = tuple(
            Layer(cell, SimpleNamespace(**parts[f"layer{number}"]))
            for number, cell in enumerate(recipe.cells)
        )
        projection = Dense(**parts["projection"]) if recipe.projection else None
        return cls(recipe, projection, layers, Dense(**parts["head"]))


@lru_cache(maxsize=16)
def untrained(recipe: Recipe) -> Network:
    return Network.of(recipe, starting_weights(recipe))
