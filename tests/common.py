import time

import numpy as np
import psutil

from seqmnist.cells import CELLS
from seqmnist.network.trace import probabilities
from seqmnist.network.weights import Network, parameter_count
from seqmnist.recipe import Recipe
from seqmnist.runs.shipped import shipped

# Every source of randomness is on, so that tests of repeatability cover them all.
TINY = Recipe(units=12, batch_size=16, steps=600, dropout=0.1, seed=3)


def plain_and_varied(cell):
    """Two recipes for any cell, found by itself, between them with every path in use."""
    plain = Recipe(cell=cell, units=6, loss_at="last", activation="relu", projection=9, order="up")
    return [plain, Recipe(cell=cell, units=5, layers=2, order="columns", delay=3, dropout=0.3)]


SHAPES = [recipe for cell in CELLS for recipe in plain_and_varied(cell)]


def shape_name(recipe):
    return f"{recipe.cell}-{recipe.layers}"


def random_weights(recipe, dtype=np.float32):
    """Biases too: zeros would hide a bias in the wrong place."""
    return np.random.default_rng(1).normal(0, 0.25, parameter_count(recipe)).astype(dtype)


def random_network(recipe):
    return Network.of(recipe, random_weights(recipe, np.float64))


def read_digit(image):
    return int(probabilities(shipped("gru").network, image[None])[-1, 0].argmax())


def until(condition, seconds=90):
    """Wait for something to happen. The limit only stops a failure from hanging."""
    deadline = time.monotonic() + seconds
    while not (found := condition()):
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.02)
    return found


def all_gone(processes):
    def gone(process):
        try:
            return process.status() == psutil.STATUS_ZOMBIE
        except psutil.NoSuchProcess:
            return True

    return all(map(gone, processes))
