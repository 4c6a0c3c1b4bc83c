"""An image as the sequence of rows that a network is fed."""

from zlib import crc32

import numpy as np
from numpy.random import Generator

from seqmnist.arrays import Array, Indices
from seqmnist.recipe import Recipe

# Written out, because stored models depend on it and a generator's stream may change.
_SHUFFLE = [17, 4, 23, 10, 0, 14, 26, 7, 20, 2, 12, 25, 8, 18]
_SHUFFLE += [5, 27, 15, 1, 21, 11, 6, 24, 16, 3, 19, 9, 22, 13]


def line_order(recipe: Recipe) -> Indices:
    """Which row of the image (or column, for "columns") goes in at each step."""
    lines = np.arange(recipe.lines)
    if recipe.order == "shuffled":
        return np.argsort(np.resize(np.argsort(_SHUFFLE), recipe.lines), kind="stable")
    return lines[::-1] if recipe.order == "up" else lines


def as_lines(images: Array, recipe: Recipe) -> Array:
    """(batch, height, width) images as (lines, batch, pixels), in the order of reading."""
    lines = images.transpose(2, 0, 1) if recipe.order == "columns" else images.transpose(1, 0, 2)
    return lines[line_order(recipe)]


def _own_stream(image: Array) -> Generator:
    return np.random.default_rng(crc32((255 * image).round().astype(np.uint8).tobytes()))


def as_sequence(images: Array, recipe: Recipe, rng: Generator | None = None) -> Array:
    """(batch, height, width) images become (time, batch, pixels) rows, and then the delay's.

    Without `rng`, each image seeds its own noise. So it meets the same noise in every test, in
    every run and on every page, whatever it is read with.
    """
    rows = np.zeros((recipe.length, len(images), recipe.row_width), images.dtype)
    rows[: recipe.lines] = as_lines(images, recipe)
    if recipe.noise:
        for number, image in enumerate(images):
            draws = (rng or _own_stream(image)).random((recipe.delay, recipe.row_width))
            rows[recipe.lines :, number] = draws < recipe.noise
    return rows


def as_images(rows: Array, recipe: Recipe) -> Array:
    """Put (time, batch, pixels) values back at the pixels that they were read from."""
    lines = rows[np.argsort(line_order(recipe))]
    return lines.transpose(1, 2, 0) if recipe.order == "columns" else lines.transpose(1, 0, 2)
