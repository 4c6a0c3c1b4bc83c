"""A weight's shape, and the ways in which it can start. They are those of Keras."""

import math
from collections.abc import Callable
from typing import NamedTuple

import numpy as np
from numpy.random import Generator

from seqmnist.arrays import Array

Shape = tuple[int, ...]
Start = Callable[[Shape, Generator], Array]


class Weight(NamedTuple):
    shape: Shape
    start: Start


def constant(values: float | Array) -> Start:
    return lambda shape, rng: np.full(shape, values, float)


zeros = constant(0)


def normal(shape: Shape, rng: Generator) -> Array:
    return rng.standard_normal(shape)


def glorot(shape: Shape, rng: Generator) -> Array:
    limit = math.sqrt(6 / sum(shape))
    return rng.uniform(-limit, limit, shape)


def orthogonal(shape: Shape, rng: Generator) -> Array:
    q, r = np.linalg.qr(rng.standard_normal(shape[::-1]))
    rows: Array = (q * np.sign(np.diag(r))).T
    return rows
