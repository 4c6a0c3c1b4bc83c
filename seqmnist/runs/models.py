"""Networks by name: a shipped model or a stored run, ready to read with."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cache, cached_property

from seqmnist.arrays import Array, Indices
from seqmnist.cells import CELLS
from seqmnist.network.neighbours import check_one_digit
from seqmnist.network.units import display_order
from seqmnist.network.weights import Network, untrained
from seqmnist.paths import ASSETS
from seqmnist.runs.run import Run
from seqmnist.runs.store import Store
from seqmnist.tasks.task import Task

SHIPPED = Store(ASSETS / "models")


@dataclass(frozen=True, eq=False)
class Model:
    run: Run
    network: Network
    snapshot: Callable[[Run, int], Array]

    @property
    def task(self) -> Task:
        return self.run.recipe.task

    @cached_property
    def unit_order(self) -> list[Indices]:
        return display_order(self.network)

    def at_step(self, step: int) -> Network:
        """The network as it was at step 0 or one of the run's snapshots, or as it is."""
        if step == self.run.step:
            return self.network
        if step not in self.run.snapshots:  # a run that has only just begun
            return untrained(self.run.recipe)
        return Network.of(self.run.recipe, self.snapshot(self.run, step))


@cache
def shipped(cell: str) -> Model:
    run, checkpoint = SHIPPED.checkpoint(cell)
    return Model(run, Network.of(run.recipe, checkpoint.weights), SHIPPED.snapshot)


@cache
def default_model() -> str:
    """The shipped model that does best on the validation digits."""
    return max(CELLS, key=lambda cell: SHIPPED.load(cell).validation_accuracy or 0)


def refuse_touching_digits(image: Array) -> None:
    """The best model judges, so that a refusal never depends on which one is reading."""
    check_one_digit(shipped(default_model()).network, image)
