"""Train a shipped model and put it in assets/models: python scripts/ship_model.py gru"""

import argparse
import shutil
import tempfile
from pathlib import Path

from seqmnist.paths import ASSETS
from seqmnist.recipe import Recipe
from seqmnist.runs.run import Run
from seqmnist.runs.scheduler import Scheduler
from seqmnist.runs.store import Store
from seqmnist.runs.workers import Worker
from seqmnist.training.plan import Plan

_GATED = Recipe(
    units=128, layers=2, learning_rate=0.004, weight_decay=0.05, dropout=0.1, distortion=1.1
)
RECIPES = {
    "gru": _GATED.changed(cell="gru", steps=100_000),
    "lstm": _GATED.changed(cell="lstm", steps=50_000),
    "rnn": _GATED.changed(cell="rnn", steps=80_000, learning_rate=0.001, dropout=0, distortion=0.9),
}


def ship(cell: str) -> None:
    run = Run(id=cell, name=f"Shipped {cell.upper()}", plan=Plan(recipe=RECIPES[cell]))
    with tempfile.TemporaryDirectory() as folder:
        with Scheduler(Store(Path(folder)), [Worker()]) as scheduler:
            scheduler.start(run)
            while (run := scheduler.wait(cell, timeout=60)).active:
                print(f"step {run.step:,}: validation {run.validation_accuracy}", flush=True)
        if run.result is None:
            raise SystemExit(run.message)
        target = ASSETS / "models" / cell
        shutil.rmtree(target, ignore_errors=True)
        shutil.copytree(Path(folder) / cell, target, ignore=shutil.ignore_patterns("lock"))
    print(f"{cell}: validation {run.validation_accuracy:.2%}, test {run.result.test.accuracy:.2%}")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("cell", choices=RECIPES)
    ship(parser.parse_args().cell)
