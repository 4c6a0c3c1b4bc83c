"""An image as the sequence of rows that a network is fed."""

import numpy as np

from seqmnist.arrays import SIDE, Array, Indices
from seqmnist.recipe import Order, Recipe

# Written out, because stored models depend on it and a generator's stream may change.
_SHUFFLE = [17, 4, 23, 10, 0, 14, 26, 7, 20, 2, 12, 25, 8, 18]
_SHUFFLE += [5, 27, 15, 1, 21, 11, 6, 24, 16, 3, 19, 9, 22, 13]


def line_order(order: Order) -> Indices:
    """Which row of the image (or column, for "columns") goes in at each of 28 steps."""
    if order == "shuffled":
        return np.array(_SHUFFLE)
    return np.arange(SIDE)[::-1] if order == "up" else np.arange(SIDE)


def as_sequence(images: Array, recipe: Recipe) -> Array:
    """(batch, 28, 28) images become (time, batch, 28) rows, the delay's blank ones included."""
    lines = images.transpose(2, 0, 1) if recipe.order == "columns" else images.transpose(1, 0, 2)
    rows = np.zeros((recipe.length, len(images), SIDE), images.dtype)
    rows[:SIDE] = lines[line_order(recipe.order)]
    return rows


def as_images(rows: Array, order: Order) -> Array:
    """Put (time, batch, 28) values back at the pixels that they were read from."""
    lines = rows[np.argsort(line_order(order))]
    return lines.transpose(1, 2, 0) if order == "columns" else lines.transpose(1, 0, 2)
