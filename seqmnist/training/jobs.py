"""The jobs that need TensorFlow. The app names them, and only a worker, running one, imports it."""

from seqmnist.arrays import Array
from seqmnist.recipe import Recipe
from seqmnist.training.plan import Plan
from seqmnist.training.slices import Checkpoint, Slice


def train_slice(plan: Plan, checkpoint: Checkpoint, until: int, seconds: float) -> Slice:
    """Train to step `until`, or for about `seconds`. The cut never changes the weights."""
    from seqmnist.training.loop import run_slice

    return run_slice(plan, checkpoint, until, seconds)


def export_keras(recipe: Recipe, weights: Array) -> bytes:
    from seqmnist.training.keras_model import keras_file

    return keras_file(recipe, weights)
