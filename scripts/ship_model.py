"""Train a shipped model and put it in assets/models: python -m scripts.ship_model gru"""

import argparse
import shutil
import tempfile
from dataclasses import replace
from pathlib import Path

from scripts.distil import distilled
from seqmnist.arrays import Array
from seqmnist.network.calibration import calibrated
from seqmnist.presets import PRESETS
from seqmnist.recipe import Recipe
from seqmnist.runs.run import Run
from seqmnist.runs.scheduler import Scheduler
from seqmnist.runs.shipped import SHIPPED
from seqmnist.runs.store import Store
from seqmnist.runs.workers import Worker
from seqmnist.tasks.task import Sorting
from seqmnist.training.final import final_test
from seqmnist.training.plan import Plan
from seqmnist.training.slices import Checkpoint

_GATED = Recipe(
    units=128, layers=2, learning_rate=0.004, weight_decay=0.05, dropout=0.1, distortion=1.1
)
_PLAIN = _GATED.changed(dropout=0, distortion=1.0)
RECIPES = {
    "small": Recipe(
        units=32, steps=400_000, learning_rate=0.005, weight_decay=0.005, distortion=1.25, seed=1
    ),
    "gru": _GATED.changed(cell="gru", steps=60_000),
    "lstm": _GATED.changed(cell="lstm", steps=50_000),
    "rnn": _GATED.changed(cell="rnn", steps=60_000, learning_rate=0.001, dropout=0, distortion=0.9),
    "mingru": _PLAIN.changed(cell="mingru", layers=3, steps=50_000, learning_rate=0.008),
    "attention": _PLAIN.changed(cell="attention", units=80, steps=40_000, learning_rate=0.003),
    "numbers": PRESETS["numbers"].changed(
        layers=2,
        units=128,
        batch_size=32,
        steps=45_000,
        learning_rate=0.004,
        weight_decay=0.04,
        distortion=1.1,
    ),
    "writer": PRESETS["writing"].changed(
        layers=2,
        units=192,
        batch_size=64,
        steps=9000,
        learning_rate=0.005,
        weight_decay=0.1,
        augment=True,
        distortion=0.25,
    ),
}
TITLES = {"numbers": "Number reader", "writer": "Writer"}
TEACHERS = {"small": "lstm"}  # these learn from another model's answers


def trained(run: Run) -> tuple[Run, Checkpoint, dict[int, Array]]:
    with tempfile.TemporaryDirectory() as folder:
        store = Store(Path(folder))
        with Scheduler(store, [Worker()]) as scheduler:
            scheduler.start(run)
            while (run := scheduler.wait(run.id, timeout=60)).active:
                print(f"step {run.step:,}: {run.standing}", flush=True)
        if run.result is None:
            raise SystemExit(run.message)
        snapshots = {step: store.snapshot(run, step) for step in run.snapshots}
        return run, store.checkpoint(run.id)[1], snapshots


def store(name: str, run: Run, last: Checkpoint, snapshots: dict[int, Array]) -> None:
    recipe, weights, temperature = run.recipe, last.weights, 1.0
    if isinstance(recipe.task, Sorting):
        weights, temperature = calibrated(recipe, weights)
    else:  # only Inside shows snapshots, and it has no view of these tasks
        run, snapshots = run.but(snapshots=()), {}
    result = final_test(recipe, weights)
    title = TITLES.get(name, f"{'Small' if recipe.layers == 1 else 'Large'} {recipe.kind.title}")
    shutil.rmtree(SHIPPED.root / name, ignore_errors=True)
    run = run.but(id=name, name=title, result=result)
    SHIPPED.add(run, replace(last, weights=weights), snapshots).release()
    (SHIPPED.root / name / "lock").unlink(missing_ok=True)
    figures = f"validation {result.validation_accuracy:.2%}, test {result.test.accuracy:.2%}"
    print(f"{name}: {figures}, temperature {temperature:.2f}")


def ship(name: str) -> None:
    run = Run(id=name, name=name, plan=Plan(recipe=RECIPES[name]))
    store(name, *(distilled(run, TEACHERS[name]) if name in TEACHERS else trained(run)))


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("name", choices=RECIPES)
    ship(parser.parse_args().name)
