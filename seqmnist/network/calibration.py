"""Make confidence mean what it says, by scaling all the scores alike."""

import numpy as np

from seqmnist.arrays import Array, Indices
from seqmnist.network.trace import probabilities, softmax
from seqmnist.network.weights import Network, flatten, unflatten
from seqmnist.recipe import Recipe
from seqmnist.tasks.task import as_sorting

# A little stronger than in training: a stranger's writing is less familiar than MNIST's.
DISTORTION = 1.25
_TEMPERATURES = np.geomspace(0.5, 3, 181)


def best_temperature(found: Array, labels: Indices) -> float:
    """What to divide the scores by, so that (examples, classes) answers have the least loss."""
    scores = np.log(found.astype(float) + 1e-300)
    losses = [
        -np.log(softmax(scores / t)[np.arange(len(labels)), labels]).mean() for t in _TEMPERATURES
    ]
    return float(_TEMPERATURES[np.argmin(losses)])


def calibrated(recipe: Recipe, weights: Array) -> tuple[Array, float]:
    """The temperature goes into the head's weights, so no answer changes and no code knows."""
    task, rng = as_sorting(recipe.task), np.random.default_rng(0)
    examples = task.validation()
    parts = (examples[start : start + 1000] for start in range(0, len(examples), 1000))
    images = np.concatenate([task.augment(one, DISTORTION, rng, may_add=False)[0] for one in parts])
    temperature = best_temperature(
        probabilities(Network.of(recipe, weights), images)[-1], examples.labels
    )
    named = unflatten(recipe, weights)
    named |= {name: array / temperature for name, array in named.items() if name.startswith("head")}
    return flatten(recipe, named), temperature
