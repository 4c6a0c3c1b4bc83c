"""A run's network, ready to read with."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from threading import Lock

from cachetools import LRUCache, cached

from seqmnist.arrays import Array, Indices
from seqmnist.network.units import display_order
from seqmnist.network.weights import Network, parameter_count, untrained
from seqmnist.runs.run import Run
from seqmnist.tasks.task import Task

_SNAPSHOT_PARAMETERS = 30_000_000  # that are kept in memory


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
        return _snapshot_network(self, step)


# What is measured of a network is kept for that very object, so a snapshot must keep its own.
@cached(
    LRUCache(_SNAPSHOT_PARAMETERS, lambda network: parameter_count(network.recipe)),
    lambda model, step: (model.run.id, model.run.created, step),
    Lock(),
)
def _snapshot_network(model: Model, step: int) -> Network:
    return Network.of(model.run.recipe, model.snapshot(model.run, step))
