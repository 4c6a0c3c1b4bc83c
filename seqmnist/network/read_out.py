"""The hidden state as a picture: what a linear fit can read back out of it, after each row.

The network draws nothing itself. For each row, a ridge regression is fitted from the hidden state
of all layers to the whole image, and to the class.
"""

from dataclasses import dataclass
from functools import lru_cache
from threading import Lock

import numpy as np
from cachetools import LRUCache, cached

from seqmnist.arrays import Array
from seqmnist.data.examples import Examples
from seqmnist.network.samples import affordable
from seqmnist.network.sequence import as_lines, as_sequence
from seqmnist.network.trace import CHUNK, UNTOUCHED, Tampering, Trace, hidden_states
from seqmnist.network.weights import Network, parameter_count
from seqmnist.recipe import Recipe
from seqmnist.tasks.task import Task, as_sorting

_EXAMPLES = 3000
_HELD_OUT = 0.2  # as many again, to measure it on
_RIDGE = 0.001  # of the states' mean variance, with all the examples
_FEATURES = 256  # a larger state is projected down to this, at random
_COMPONENTS = 96  # of the images
_STATES_AT_ONCE = 4_000_000
LARGEST_STATE = 1e6  # an unbounded one is cut off here, so that its square does not overflow
_KEPT_BYTES = 200_000_000


@dataclass(frozen=True)
class ReadOut:
    recipe: Recipe
    examples: int  # that it was fitted on
    centres: Array  # (time, 1, features)
    weights: Array  # (time, features, components)
    # What it can read back after each row, of examples that it was not fitted on:
    handwriting: Array  # the share of how the rows so far differ from their class's average
    identity: Array  # how often the class

    def pictures(self, trace: Trace) -> Array:
        """(time, height, width), in 0-1, for a trace of one sequence."""
        task, states = self.recipe.task, np.stack([steps.hidden for steps in trace.layers])
        mean, axes = image_axes(task)
        pixels = mean + (_features(states) - self.centres) @ self.weights @ axes
        pictures: Array = pixels.clip(0, 1).reshape(-1, task.height, task.width)
        return pictures


@lru_cache(maxsize=8)
def image_axes(task: Task) -> tuple[Array, Array]:
    """The mean image, and the (components, pixels) directions in which images differ most."""
    pixels = as_sorting(task).training()[:_EXAMPLES].images.reshape(-1, task.height * task.width)
    centred = pixels - pixels.mean(axis=0)
    directions = np.linalg.eigh(centred.T @ centred).eigenvectors
    return pixels.mean(axis=0), directions.T[-_COMPONENTS:].copy()


def funnel(units: int) -> Array | None:
    """For a state that has too many units, in all its layers, to be fitted as it is."""
    if units <= _FEATURES:
        return None
    return np.random.default_rng(0).standard_normal((units, _FEATURES), np.float32)


def _features(states: Array) -> Array:
    """(layers, time, batch, units) become (time, batch, features)."""
    joined: Array = np.nan_to_num(
        np.concatenate(states, axis=-1).clip(-LARGEST_STATE, LARGEST_STATE)
    )
    narrowing = funnel(joined.shape[-1])
    return joined if narrowing is None else np.tensordot(joined, narrowing, 1)


def _features_of(network: Network, tampering: Tampering, examples: Examples) -> Array:
    recipe = network.recipe
    together = min(max(_STATES_AT_ONCE // recipe.states_each, 32), CHUNK)
    parts = (examples[start : start + together] for start in range(0, len(examples), together))
    rows = (as_sequence(part.images, recipe) for part in parts)
    return np.concatenate([_features(hidden_states(network, one, tampering)) for one in rows], 1)


def _ridge(inputs: Array, targets: Array) -> Array:
    """Centred (examples, features) inputs. Fewer examples get a stiffer fit."""
    products = (inputs.T @ inputs).astype(float)
    stiffness = _RIDGE * _EXAMPLES / len(inputs) * products.diagonal().mean() + 1e-6
    products += stiffness * np.eye(len(products))
    return np.linalg.solve(products, inputs.T @ targets).astype(np.float32)


def _by_line(pixels: Array, recipe: Recipe) -> Array:
    """The sum of squares of (examples, pixels) values, over the rows read after each row."""
    image = np.square(pixels).sum(axis=0).reshape(1, recipe.task.height, recipe.task.width)
    return np.pad(as_lines(image, recipe).sum(axis=(1, 2)), (0, recipe.delay)).cumsum()


def _handwriting(recipe: Recipe, fitted: Examples, others: Examples, found: Array) -> Array:
    """After each row, how much it recovers of the way that examples differ from their class's
    average. `found` is what the fit makes of the others: (time, examples, components + classes).
    """
    (mean, axes), members = image_axes(recipe.task), _one_hot(recipe.task, fitted)
    pixels, others_pixels = (one.images.reshape(len(one), -1) - mean for one in (fitted, others))
    averages = members.T @ pixels / members.sum(axis=0).clip(1)[:, None]
    differences = others_pixels - averages[others.labels]
    # The fit is linear, so its guess at a difference is its picture, less its blend of averages.
    to_differences = np.vstack([axes, -averages @ axes.T @ axes])
    missed = [
        _by_line(differences - one @ to_differences, recipe)[row] for row, one in enumerate(found)
    ]
    total = _by_line(differences, recipe)
    return np.where(total > 1e-6, 1 - missed / total.clip(1e-6), 0).clip(0)  # 0 before any ink


def _one_hot(task: Task, examples: Examples) -> Array:
    return np.eye(len(task.classes), dtype=np.float32)[examples.labels]


def _key(network: Network, tampering: Tampering = UNTOUCHED) -> tuple[Network, str]:
    return network, repr(tampering)


def _size(fit: ReadOut) -> int:
    return fit.weights.nbytes + 4 * parameter_count(fit.recipe)  # its key keeps the network too


_FITS = LRUCache[tuple[Network, str], ReadOut](_KEPT_BYTES, _size)


def is_fitted(network: Network, tampering: Tampering = UNTOUCHED) -> bool:
    return _key(network, tampering) in _FITS


@cached(_FITS, _key, Lock())
def read_out(network: Network, tampering: Tampering = UNTOUCHED) -> ReadOut:
    """A network that is tampered with gets a fit of its own, since its states mean other things."""
    recipe, task = network.recipe, network.recipe.task
    wanted = affordable(recipe, seconds=2.5, least=120, most=_EXAMPLES)
    fitted, others = (
        as_sorting(task).training()[:wanted],
        task.validation()[: round(_HELD_OUT * wanted)],
    )
    (mean, axes), members = image_axes(task), _one_hot(task, fitted)
    targets = np.hstack([(fitted.images.reshape(len(fitted), -1) - mean) @ axes.T, members])

    states = _features_of(network, tampering, fitted)
    centres = states.mean(axis=1, keepdims=True)
    states -= centres
    weights = np.stack([_ridge(after_a_row, targets) for after_a_row in states])

    found = (_features_of(network, tampering, others) - centres) @ weights
    guesses = (found[..., len(axes) :] + members.mean(axis=0)).argmax(axis=-1)
    return ReadOut(
        recipe,
        len(fitted),
        centres,
        weights[..., : len(axes)],
        handwriting=_handwriting(recipe, fitted, others, found),
        identity=(guesses == others.labels).mean(axis=1),
    )
