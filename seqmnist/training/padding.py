"""A network trains inside a slightly wider one, so that many sizes share one compiled step.

The extra units have no weights in or out. They stay at zero, get no gradient and change no sum.
"""

from functools import lru_cache

import numpy as np

from seqmnist.arrays import Array, Indices
from seqmnist.network.weights import parameter_count, shapes, unflatten
from seqmnist.recipe import MAX_STATES, Recipe

_WIDTHS = (16, 32, 48, 64, 80, 96, 112, 128, 160, 192, 224, 256)


@lru_cache(maxsize=1024)
def widened(recipe: Recipe) -> Recipe:
    """It follows from the recipe alone, and never from what happens to be compiled."""
    units = next((width for width in _WIDTHS if width >= recipe.units), recipe.units)
    wide = recipe.model_copy(update={"units": units})
    fits = wide.batch_size * wide.states_each <= MAX_STATES
    return wide if fits and recipe.kind.can_be_padded else recipe


@lru_cache(maxsize=16)
def _places(recipe: Recipe) -> Indices:
    """Where each of its weights lies among those of the wider network."""
    wide = widened(recipe)

    def own(size: int, wide_size: int) -> Indices:
        """An axis that grows with the units is a row of blocks, such as one for each gate."""
        if size == wide_size:
            return np.arange(size)
        return np.flatnonzero(np.arange(wide_size) % wide.units < recipe.units)

    numbered = unflatten(wide, np.arange(parameter_count(wide)))
    return np.concatenate(
        [
            numbered[name][np.ix_(*map(own, shape, numbered[name].shape))].ravel()
            for name, shape in shapes(recipe).items()
        ]
    )


def padded(recipe: Recipe, values: Array) -> Array:
    """From a value for each weight."""
    if widened(recipe) == recipe:
        return values
    wide = np.zeros(parameter_count(widened(recipe)), values.dtype)
    wide[_places(recipe)] = values
    return wide


def unpadded(recipe: Recipe, values: Array) -> Array:
    return values if widened(recipe) == recipe else values[_places(recipe)]
