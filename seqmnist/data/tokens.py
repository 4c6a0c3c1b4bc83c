"""A vocabulary of rows: any row of a digit is close to one of these."""

from functools import cache

import numpy as np

from seqmnist.arrays import Array, Indices
from seqmnist.paths import ASSETS

TOKENS, BLANK = 512, 0
TOKENS_FILE = ASSETS / "tokens.npz"


@cache
def token_rows() -> Array:
    """(tokens, pixels): the blank row, and then k-means centres of MNIST's training rows."""
    with np.load(TOKENS_FILE) as stored:
        rows: Array = stored["rows"] / np.float32(255)
    return rows


def tokens_of(rows: Array) -> Indices:
    """The nearest token to each of any (..., pixels) rows."""
    vocabulary, flat = token_rows(), rows.reshape(-1, rows.shape[-1])
    half_lengths = np.square(vocabulary).sum(axis=1) / 2
    chunks = np.array_split(flat, len(flat) // 2048 + 1)
    nearest = [(chunk @ vocabulary.T - half_lengths).argmax(axis=1) for chunk in chunks]
    return np.concatenate(nearest).astype(np.int32).reshape(rows.shape[:-1])
