"""The three parts of MNIST: 55,000 to train on, 5,000 to validate, 10,000 to test."""

from dataclasses import dataclass
from functools import cache

import numpy as np

from seqmnist.arrays import Array, Indices, Pixels
from seqmnist.paths import ASSETS
from seqmnist.recipe import TRAINING_DIGITS

VALIDATION_DIGITS, TEST_DIGITS = 5_000, 10_000
MNIST_FILE = ASSETS / "mnist" / "mnist.npz"


@dataclass(frozen=True)
class Digits:
    pixels: Pixels  # (count, 28, 28)
    labels: Indices

    def __len__(self) -> int:
        return len(self.labels)

    def __getitem__(self, which: slice | Indices | list[int]) -> "Digits":
        return Digits(self.pixels[which], self.labels[which])

    @property
    def images(self) -> Array:
        return self.pixels / np.float32(255)


@cache
def _load(part: str) -> Digits:
    with np.load(MNIST_FILE) as arrays:
        return Digits(arrays[f"x_{part}"], arrays[f"y_{part}"].astype(np.int32))


def training_digits() -> Digits:
    return _load("train")[:TRAINING_DIGITS]


def validation_digits() -> Digits:
    return _load("train")[TRAINING_DIGITS:]


def testing_digits() -> Digits:
    return _load("test")
