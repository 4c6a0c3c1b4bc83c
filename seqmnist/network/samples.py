"""The examples that a page measures a network on: fewer for a large one, so that no page waits."""

from functools import lru_cache

import numpy as np

from seqmnist.arrays import Array
from seqmnist.data.examples import Examples
from seqmnist.network.sequence import as_sequence
from seqmnist.network.trace import hidden_states
from seqmnist.network.weights import Network, work_each
from seqmnist.recipe import Recipe
from seqmnist.tasks.task import Task

_WORK_A_SECOND = 20_000_000_000  # NumPy on a laptop, roughly


def affordable(recipe: Recipe, seconds: float, least: int, most: int) -> int:
    """How many sequences it can read in about that time. The recipe alone decides, not a clock."""
    return min(max(int(seconds * _WORK_A_SECOND / work_each(recipe)), least), most)


def spread_over_test(task: Task, count: int) -> Examples:
    """Evenly, because a test set's parts may come from different writers."""
    return task.testing()[:: max(task.test_count // count, 1)][:count]


def sample(recipe: Recipe) -> Examples:
    return spread_over_test(recipe.task, affordable(recipe, seconds=0.7, least=20, most=300))


@lru_cache(maxsize=4)
def sample_states(network: Network) -> Array:
    """(layers, time, examples, units)"""
    rows = as_sequence(sample(network.recipe).images, network.recipe)
    return np.nan_to_num(hidden_states(network, rows))
