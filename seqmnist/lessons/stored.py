"""The runs of the shipped lessons, trained beforehand, so that a result can show at once.

They are found by their recipes. So a copy of a lesson has them too, and a changed one has not.
"""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from seqmnist.lessons.lesson import Step
from seqmnist.network.weights import Network
from seqmnist.paths import ASSETS
from seqmnist.recipe import Recipe
from seqmnist.runs import arrays_file
from seqmnist.runs.run import Run
from seqmnist.runs.store import parse_run

RESULTS = ASSETS / "lessons" / "results"
CHARTS_OF_WEIGHTS = {"gradient-flow", "drawings"}  # only their runs' weights are kept


@dataclass(frozen=True)
class Outcome:
    """A step's runs, under the names that it gives them."""

    runs: list[Run]
    network_of: Callable[[Run], Network]

    @classmethod
    def of(cls, step: Step, runs: list[Run], network_of: Callable[[Run], Network]) -> "Outcome":
        pairs = zip(runs, step.runs, strict=True)
        return cls([run.but(name=name) for run, (name, _) in pairs], network_of)


def weights_file(run_id: str) -> Path:
    return RESULTS / f"{run_id}.npz"


@cache
def stored_runs() -> dict[Recipe, Run]:
    runs = (parse_run(file.read_bytes()) for file in sorted(RESULTS.glob("*.json")))
    return {run.recipe: run for run in runs}


@cache
def _network(recipe: Recipe) -> Network:
    with weights_file(stored_runs()[recipe].id).open("rb") as file:
        return Network.of(recipe, arrays_file.unpack_weights(recipe, file))


def stored_outcome(step: Step) -> Outcome | None:
    runs = [run for _, recipe in step.runs if (run := stored_runs().get(recipe))]
    lacks_weights = not all(weights_file(run.id).exists() for run in runs)
    if not step.is_run_by(runs) or (lacks_weights and CHARTS_OF_WEIGHTS & set(step.charts)):
        return None
    return Outcome.of(step, runs, lambda run: _network(run.recipe))
