"""Weights as .npz files of named arrays, checked against their recipe and never unpickled."""

import io
import zipfile
from typing import BinaryIO

import numpy as np

from seqmnist.arrays import Array
from seqmnist.network.weights import flatten, parameter_count, shapes, unflatten
from seqmnist.recipe import Recipe
from seqmnist.training.slices import Checkpoint

# What NumPy and zipfile raise on a file that is not what it should be.
DAMAGE = (OSError, ValueError, KeyError, EOFError, RuntimeError, zipfile.BadZipFile)


def pack_weights(recipe: Recipe, weights: Array, **more: Array) -> bytes:
    buffer = io.BytesIO()
    np.savez(buffer, allow_pickle=False, **unflatten(recipe, weights), **more)
    return buffer.getvalue()


def pack_checkpoint(recipe: Recipe, checkpoint: Checkpoint) -> bytes:
    return pack_weights(
        recipe, checkpoint.weights, moments=checkpoint.moments, tally=checkpoint.tally
    )


def _array(archive: zipfile.ZipFile, name: str, shape: tuple[int, ...], dtype: type) -> Array:
    with archive.open(f"{name}.npy") as member:
        # The header is checked first, because it decides how much memory is taken.
        np.lib.format.read_magic(member)
        if np.lib.format.read_array_header_1_0(member) != (shape, False, np.dtype(dtype)):
            raise ValueError(f"{name} does not fit the recipe")
        member.seek(0)
        return np.lib.format.read_array(member, allow_pickle=False)


def unpack_weights(recipe: Recipe, file: BinaryIO) -> Array:
    with zipfile.ZipFile(file) as archive:
        named = {n: _array(archive, n, shape, np.float32) for n, shape in shapes(recipe).items()}
    weights = flatten(recipe, named)
    if not np.isfinite(weights).all():
        raise ValueError("some weights are not numbers")
    return weights


def unpack_checkpoint(recipe: Recipe, step: int, file: BinaryIO) -> Checkpoint:
    with zipfile.ZipFile(file) as archive:
        moments = _array(archive, "moments", (2, parameter_count(recipe)), np.float32)
        tally = _array(archive, "tally", (4,), np.float64)
    return Checkpoint(step, unpack_weights(recipe, file), moments, tally)
