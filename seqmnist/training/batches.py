"""What a training step sees. It follows from the recipe and the step alone."""

from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from seqmnist.arrays import Array, Indices
from seqmnist.network.sequence import as_sequence
from seqmnist.recipe import Recipe

_ORDER_STREAM, _STEP_STREAM = 1, 2


@dataclass(frozen=True)
class Batch:
    images: Array  # (batch, height, width)
    rows: Array  # those as they are read: (time, batch, pixels)
    labels: Indices  # (time, batch)
    dropout_scale: Array  # (layers, batch, units): 0 where dropped, the same at every row


@lru_cache(maxsize=64)
def _epoch_order(seed: int, size: int, epoch: int) -> Indices:
    return np.random.default_rng([seed, _ORDER_STREAM, epoch]).permutation(size)


def example_indices(recipe: Recipe, step: int) -> Indices:
    positions = step * recipe.batch_size + np.arange(recipe.batch_size)
    epochs, indices = np.divmod(positions, recipe.training_count)
    if recipe.shuffle:
        for epoch in range(epochs[0], epochs[-1] + 1):
            within = epochs == epoch
            indices[within] = _epoch_order(recipe.seed, recipe.training_count, epoch)[
                indices[within]
            ]
    return indices


def batch_at(recipe: Recipe, step: int, generated_anyway: bool = False) -> Batch:
    rng = np.random.default_rng([recipe.seed, _STEP_STREAM, step])
    # A run that is limited to few examples must not be handed thousands more.
    may_add = recipe.training_count == recipe.task.training_count or generated_anyway
    distortion = recipe.distortion if recipe.augment else None
    indices = example_indices(recipe, step)
    images, labels = recipe.task.batch(indices, distortion, rng, may_add=may_add)
    scale = np.ones((recipe.layers, recipe.batch_size, recipe.units), np.float32)
    if recipe.dropout:
        scale *= (rng.random(scale.shape) >= recipe.dropout) / (1 - recipe.dropout)
    rows = as_sequence(images, recipe, rng)  # with fresh noise, which cannot be learnt by heart
    return Batch(images, rows, recipe.task.row_labels(labels, recipe.length), scale)
