"""The steps at which a run is measured, and those at which its weights are kept."""

from functools import lru_cache

import numpy as np

from seqmnist.network.weights import parameter_count
from seqmnist.recipe import Recipe
from seqmnist.training.plan import Plan

MAX_SNAPSHOTS = 7
_SNAPSHOT_BYTES = 32_000_000


def is_measured(plan: Plan, step: int) -> bool:
    """Whether the curve gets a point here: often at first, then ever more rarely."""
    gap = min(max(plan.recipe.steps // 24, 4), 100)
    while step > 64 * gap:
        gap *= 2
    return step % gap == 0 or (step < gap and step in (4, 16, 32)) or step == plan.steps


@lru_cache(maxsize=256)
def snapshot_steps(recipe: Recipe) -> frozenset[int]:
    """Step 0, then steps spaced evenly on a log scale: most learning comes early."""
    count = np.clip(_SNAPSHOT_BYTES // (4 * parameter_count(recipe)), 2, MAX_SNAPSHOTS)
    first = min(max(10, recipe.steps / 1000), recipe.steps)
    spaced = np.geomspace(first, recipe.steps, count)[:-1]
    return frozenset({0, *(int(float(f"{step:.2g}")) for step in spaced)})
