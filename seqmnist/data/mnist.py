"""The three parts of MNIST: 55,000 to train on, 5,000 to validate, 10,000 to test."""

from functools import cache

import numpy as np

from seqmnist.data.examples import Examples
from seqmnist.paths import ASSETS

TRAINING_DIGITS, VALIDATION_DIGITS, TEST_DIGITS = 55_000, 5_000, 10_000
MNIST_FILE = ASSETS / "mnist" / "mnist.npz"


@cache
def _load(part: str) -> Examples:
    with np.load(MNIST_FILE) as arrays:
        return Examples(arrays[f"x_{part}"], arrays[f"y_{part}"].astype(np.int32))


def training_digits() -> Examples:
    return _load("train")[:TRAINING_DIGITS]


def validation_digits() -> Examples:
    return _load("train")[TRAINING_DIGITS:]


def testing_digits() -> Examples:
    return _load("test")
