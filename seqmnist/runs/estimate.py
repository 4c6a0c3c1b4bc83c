"""How long some recipes will take, from the pace of runs that have been timed."""

from collections.abc import Sequence
from statistics import median

from seqmnist.network.weights import work_each
from seqmnist.recipe import Recipe
from seqmnist.runs.run import Run
from seqmnist.runs.shipped import shipped_runs
from seqmnist.training.final import graded_count
from seqmnist.training.slices import shape_of

# Work is counted in `work_each` × examples trained on.
_STEP_OVERHEAD = 20e6
_READING_SHARE = 1 / 3  # of the work of training on the same example
_USUAL_POINTS = 36
_COMPILE_SECONDS = 2.0
_RECENT = 20


def _work(recipe: Recipe, steps: int, points: int, tested: int = 0) -> float:
    """The final test reads in NumPy, which takes about as long as training on as many."""
    measured = points * recipe.task.sample_count * _READING_SHARE
    examples = steps * recipe.batch_size + measured + tested
    return examples * work_each(recipe) + steps * _STEP_OVERHEAD


def estimated_seconds(recipes: Sequence[Recipe], history: Sequence[Run], workers: int) -> float:
    """With no history yet, the pace is that of the machine that trained the shipped models."""
    timed = [run for run in history if run.step >= 50][:_RECENT] or shipped_runs().values()
    pace = median(run.seconds / _work(run.recipe, run.step, len(run.curve)) for run in timed)
    work = sum(_work(one, one.steps, _USUAL_POINTS, graded_count(one.task)) for one in recipes)
    workers = max(min(workers, len(recipes)), 1)
    return work * pace / workers + _COMPILE_SECONDS * len(set(map(shape_of, recipes)))
