"""A network and its read-out, described so that static/network/ can read with them."""

from typing import Any

from seqmnist.network.read_out import LARGEST_STATE, funnel, image_axes, read_out
from seqmnist.network.sequence import line_order
from seqmnist.network.weights import Network, work_each
from seqmnist.recipe import Recipe
from seqmnist.scenes.packing import packed, packed_lines
from seqmnist.scenes.panels import cell_settings
from seqmnist.scenes.read_out import fitted_on
from seqmnist.scenes.scene import classes_of
from seqmnist.tasks.own import OwnData

_LIVE_WORK = 20_000_000  # of `work_each`: about two frames, on a laptop


def can_follow_the_pen(recipe: Recipe) -> bool:
    return work_each(recipe) <= _LIVE_WORK


def _arrays(part: object) -> dict[str, Any]:
    return {name: {"shape": one.shape, "values": packed(one)} for name, one in vars(part).items()}


def portable_network(network: Network) -> dict[str, Any]:
    recipe, task = network.recipe, network.recipe.task
    return {
        "cell": recipe.cell,
        "settings": cell_settings(recipe) | {"length": recipe.length},
        "projection": network.projection and _arrays(network.projection),
        "layers": [_arrays(layer.weights) for layer in network.layers],
        "head": _arrays(network.head),
        "order": None if task.any_length else line_order(recipe).tolist(),
        "byColumn": recipe.order == "columns",
        "delay": recipe.delay,
        "noise": recipe.noise,
        "classes": classes_of(task),
        "readsNumbers": task.any_length,
        "look": task.look if isinstance(task, OwnData) else None,
    }


def portable_read_out(network: Network) -> dict[str, Any]:
    """It is made of the training examples. Where those are few, they can be had back from it."""
    recipe, fit = network.recipe, read_out(network)
    (mean, axes), narrowing = image_axes(recipe.task), funnel(recipe.layers * recipe.units)
    return {
        "examples": fitted_on(fit),
        "largest": LARGEST_STATE,
        "funnel": None if narrowing is None else packed_lines(narrowing),
        "centres": packed_lines(fit.centres),
        "weights": packed_lines(fit.weights),
        "axes": packed_lines(axes),
        "mean": packed(mean),
    }
