"""The jobs that need TensorFlow. The app names them, and only a worker, running one, imports it."""

import io
from collections.abc import Callable
from typing import Any, TypeVar

from seqmnist.arrays import Array
from seqmnist.recipe import Recipe
from seqmnist.sets import versions
from seqmnist.training.plan import Plan
from seqmnist.training.slices import Checkpoint, Slice

T = TypeVar("T")


def train_slice(plan: Plan, checkpoint: Checkpoint, until: int, seconds: float) -> Slice:
    """Train to step `until`, or for about `seconds`. The cut never changes the weights."""
    from seqmnist.training.loop import run_slice

    return run_slice(plan, checkpoint, until, seconds)


def export_keras(recipe: Recipe, weights: Array) -> bytes:
    from seqmnist.training.keras_model import keras_file

    return keras_file(recipe, weights)


def with_set(set_id: str, content: bytes, job: Callable[..., T], *arguments: Any) -> T:
    """For a worker that shares no disk with the app. It holds the set for later jobs."""
    versions.hold(versions.Version.unpacked(io.BytesIO(content), set_id))
    return job(*arguments)


def compile_ahead(shape: Recipe) -> None:
    from seqmnist.training.loop import ready

    ready(shape)
