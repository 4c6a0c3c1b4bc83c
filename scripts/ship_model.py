"""Train a shipped model and put it in assets/models: python scripts/ship_model.py gru"""

import argparse
import shutil
import tempfile
from dataclasses import replace
from pathlib import Path

from seqmnist.network.calibration import calibrated
from seqmnist.paths import ASSETS
from seqmnist.recipe import Recipe
from seqmnist.runs.run import Run
from seqmnist.runs.scheduler import Scheduler
from seqmnist.runs.store import Store
from seqmnist.runs.workers import Worker
from seqmnist.training.final import final_test
from seqmnist.training.plan import Plan

_GATED = Recipe(
    units=128, layers=2, learning_rate=0.004, weight_decay=0.05, dropout=0.1, distortion=1.1
)
_PLAIN = _GATED.changed(dropout=0, distortion=1.0)
RECIPES = {
    "gru": _GATED.changed(cell="gru", steps=60_000),
    "lstm": _GATED.changed(cell="lstm", steps=50_000),
    "rnn": _GATED.changed(cell="rnn", steps=60_000, learning_rate=0.001, dropout=0, distortion=0.9),
    "mingru": _PLAIN.changed(cell="mingru", layers=3, steps=50_000, learning_rate=0.008),
    "attention": _PLAIN.changed(cell="attention", units=80, steps=40_000, learning_rate=0.003),
}


def ship(name: str) -> None:
    recipe = RECIPES[name]
    run = Run(id=name, name=f"Shipped {recipe.kind.title}", plan=Plan(recipe=recipe))
    with tempfile.TemporaryDirectory() as folder:
        store = Store(Path(folder))
        with Scheduler(store, [Worker()]) as scheduler:
            scheduler.start(run)
            while (run := scheduler.wait(name, timeout=60)).active:
                print(f"step {run.step:,}: {run.standing}", flush=True)
        if run.result is None:
            raise SystemExit(run.message)
        weights, temperature = calibrated(run.recipe, (last := store.checkpoint(name)[1]).weights)
        result = final_test(run.recipe, weights)
        store.save(run.but(result=result), replace(last, weights=weights))
        target = ASSETS / "models" / name
        shutil.rmtree(target, ignore_errors=True)
        shutil.copytree(Path(folder) / name, target, ignore=shutil.ignore_patterns("lock"))
    figures = f"validation {result.validation_accuracy:.2%}, test {result.test.accuracy:.2%}"
    print(f"{name}: {figures}, temperature {temperature:.2f}")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("name", choices=RECIPES)
    ship(parser.parse_args().name)
