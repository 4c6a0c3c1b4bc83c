"""What a training step sees. It follows from the recipe and the step alone."""

from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from seqmnist.arrays import Array, Indices
from seqmnist.data.augment import distort
from seqmnist.data.generated import generated_digits
from seqmnist.data.mnist import training_digits
from seqmnist.recipe import TRAINING_DIGITS, Recipe

GENERATED_SHARE = 1 / 6
_ORDER_STREAM, _STEP_STREAM = 1, 2


@dataclass(frozen=True)
class Batch:
    images: Array  # (batch, 28, 28)
    labels: Indices
    dropout_scale: Array  # (layers, batch, units): 0 where dropped, the same at every row


@lru_cache(maxsize=64)
def _epoch_order(seed: int, size: int, epoch: int) -> Indices:
    return np.random.default_rng([seed, _ORDER_STREAM, epoch]).permutation(size)


def digit_indices(recipe: Recipe, step: int) -> Indices:
    positions = step * recipe.batch_size + np.arange(recipe.batch_size)
    epochs, indices = np.divmod(positions, recipe.train_size)
    if recipe.shuffle:
        for epoch in range(epochs[0], epochs[-1] + 1):
            within = epochs == epoch
            indices[within] = _epoch_order(recipe.seed, recipe.train_size, epoch)[indices[within]]
    return indices


def batch_at(recipe: Recipe, step: int, generated_anyway: bool = False) -> Batch:
    rng = np.random.default_rng([recipe.seed, _STEP_STREAM, step])
    digits = training_digits()[digit_indices(recipe, step)]
    images, labels = digits.images, digits.labels
    # A run that is limited to few digits must not be handed 12,000 more.
    if recipe.augment and (recipe.train_size == TRAINING_DIGITS or generated_anyway):
        swapped = rng.random(len(labels)) < GENERATED_SHARE
        pool = generated_digits()
        generated = pool[rng.integers(len(pool), size=swapped.sum())]
        images[swapped], labels[swapped] = generated.images, generated.labels
    if recipe.augment:
        images = distort(images, recipe.distortion, rng)
    scale = np.ones((recipe.layers, recipe.batch_size, recipe.units), np.float32)
    if recipe.dropout:
        scale *= (rng.random(scale.shape) >= recipe.dropout) / (1 - recipe.dropout)
    return Batch(images, labels, scale)
