"""What one student may ask of a shared machine."""

from collections.abc import Sequence

from seqmnist.errors import UserError
from seqmnist.ink.field import SIDE
from seqmnist.network.weights import parameter_count
from seqmnist.recipe import Recipe
from seqmnist.runs.run import Run
from seqmnist.sets.labelled import Limits
from seqmnist.tasks.own import OwnData
from seqmnist.training.milestones import snapshot_steps

PARAMETERS = 150_000
BATCH_SIZE = 256
STEPS = 20_000
ACTIVE_RUNS = 20
STORED_RUNS = 60
MEGABYTES = 100
UPLOAD_MEGABYTES = 25
SET = Limits(classes=30, pictures=5_000)
SETS = 10
POOLED = SET._replace(pictures=500)  # in one of the teacher's sets


def _megabytes(recipe: Recipe) -> float:
    """A checkpoint is three copies of the weights, and each snapshot one more."""
    return 4e-6 * parameter_count(recipe) * (3 + len(snapshot_steps(recipe)))


def _check(amount: float, limit: int, what: str, cure: str) -> None:
    if amount > limit:
        raise UserError(
            f"In a class the limit is {limit:,} {what}, and this needs {amount:,.0f}. {cure}"
        )


def check_going(owned: Sequence[Run], more: int, steps: int) -> None:
    _check(steps, STEPS, "steps a run", "Choose fewer steps.")
    going = sum(run.active for run in owned) + more
    _check(going, ACTIVE_RUNS, "runs at once", "Wait for some to end, or start fewer.")


def check_sets(count: int) -> None:
    _check(count, SETS, "sets each", "Delete one first.")


def check_size(recipe: Recipe) -> None:
    _check(parameter_count(recipe), PARAMETERS, "parameters", "Choose fewer units or layers.")
    _check(recipe.batch_size, BATCH_SIZE, f"{recipe.task.nouns} a batch", "Choose a smaller batch.")


def check_new(owned: Sequence[Run], recipes: Sequence[Recipe]) -> None:
    for recipe in recipes:
        check_size(recipe)
    check_going(owned, len(recipes), max(recipe.steps for recipe in recipes))
    tidy = "Delete some runs on the Compare page."
    _check(len(owned) + len(recipes), STORED_RUNS, "stored runs each", tidy)
    every = [*(run.recipe for run in owned), *recipes]
    sets = {one.task for one in every if isinstance(one.task, OwnData)}
    stored = sum(map(_megabytes, every)) + sum(s.example_count * SIDE**2 / 1e6 for s in sets)
    _check(stored, MEGABYTES, "MB of runs each", tidy)
