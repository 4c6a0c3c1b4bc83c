"""Memory over 100 runs, each of another shape, and over one run of many steps."""

import time

import psutil

from benchmarks.common import gigabytes, scratch_desk
from seqmnist.cells import CELLS
from seqmnist.recipe import Recipe
from seqmnist.runs.desk import Desk
from seqmnist.runs.workers import Worker


def peak(desk: Desk, recipe: Recipe) -> float:
    run, highest = desk.start(recipe), 0.0
    while desk.get(run.id).active:
        highest = max(highest, gigabytes(psutil.Process()))
        time.sleep(0.2)
    return highest


if __name__ == "__main__":
    with scratch_desk([Worker()]) as scratch:
        short, long = (peak(scratch, Recipe(units=16, steps=steps)) for steps in (2000, 20_000))
        print(f"Ten times the steps: {long / short:.2f} × the memory", flush=True)
        for first in range(0, 100, 20):
            shapes = (
                Recipe(cell=list(CELLS)[n % len(CELLS)], batch_size=8 + n // len(CELLS), steps=20)
                for n in range(first, first + 20)
            )
            highest = max(peak(scratch, recipe) for recipe in shapes)
            print(f"Runs {first + 1} to {first + 20}: at most {highest:.2f} GB", flush=True)
