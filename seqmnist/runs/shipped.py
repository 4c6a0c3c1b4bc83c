"""The models that come with the app: each folder of assets/models, under that folder's name."""

from functools import cache

from seqmnist.network.weights import Network
from seqmnist.paths import ASSETS
from seqmnist.runs.model import Model
from seqmnist.runs.run import Run
from seqmnist.runs.store import Store
from seqmnist.tasks.task import Task

SHIPPED = Store(ASSETS / "models")


@cache
def shipped_runs() -> dict[str, Run]:
    """The small ones first, and then in the cells' order."""
    runs = sorted(
        map(SHIPPED.load, SHIPPED.ids()),
        key=lambda run: (run.recipe.layers > 1, run.recipe.kind.place, run.id),
    )
    return {run.id: run for run in runs}


@cache
def shipped(name: str) -> Model:
    run, checkpoint = SHIPPED.checkpoint(name)
    return Model(run, Network.of(run.recipe, checkpoint.weights), SHIPPED.snapshot)


def best_shipped(task: Task) -> Model:
    """By validation."""
    runs = (run for run in shipped_runs().values() if run.recipe.task == task)
    return shipped(max(runs, key=lambda run: run.validation_accuracy or 0).id)
