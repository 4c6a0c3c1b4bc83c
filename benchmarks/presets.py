"""Each preset's accuracy over three seeds, on the test set and perhaps on real strokes."""

import argparse
import json
from itertools import pairwise
from pathlib import Path
from typing import Any

import numpy as np

from benchmarks.common import scratch_desk
from seqmnist.arrays import Array
from seqmnist.errors import UserError
from seqmnist.ink.canvas import CANVAS_SIDE, prepare_canvas
from seqmnist.ink.field import SIDE
from seqmnist.network.trace import probabilities
from seqmnist.recipe import PRESETS
from seqmnist.runs.judge import refuse_touching_digits
from seqmnist.runs.workers import local_workers


def as_canvas_path(points: Array) -> list[list[Any]]:
    """As the canvas reports a stroke: curves from midpoint to midpoint."""
    curves = [["Q", *a, *(a + b) / 2] for a, b in pairwise(points)]
    return [["M", *points[0]], *curves, ["L", *points[-1]]]


def through_the_canvas(strokes: list[Any]) -> Array:
    """A drawing that is refused gives a blank."""
    points = np.concatenate(strokes)
    scale = 0.7 * CANVAS_SIDE / np.ptp(points, axis=0).max()
    paths = [as_canvas_path((np.array(stroke) - points.min(axis=0)) * scale) for stroke in strokes]
    try:
        image = prepare_canvas(paths)
        refuse_touching_digits(image)
    except UserError:
        return np.zeros((SIDE, SIDE), np.float32)
    return image


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("presets", nargs="*", default=list(PRESETS))
    parser.add_argument("--strokes", type=Path, help="a labelled .jsonl file")
    options = parser.parse_args()
    lines = (
        list(map(json.loads, options.strokes.read_bytes().splitlines())) if options.strokes else []
    )
    images = np.array([through_the_canvas(line["strokes"]) for line in lines])
    with scratch_desk(local_workers()) as desk:
        for preset in options.presets:
            for run in [desk.start(PRESETS[preset].changed(seed=seed)) for seed in range(3)]:
                run = desk.scheduler.wait(run.id)
                assert run.result
                test = run.result.test
                report = f"test {test.accuracy:.2%}, after row 14 {test.row_accuracy[13]:.2%}"
                if lines:
                    guesses = probabilities(desk.model(run.id).network, images)[-1].argmax(axis=-1)
                    right = (guesses == [line["label"] for line in lines]) & images.any(axis=(1, 2))
                    report += f", strokes {right.mean():.2%}"
                print(
                    f"{preset}, seed {run.recipe.seed}: {report}, {run.seconds:.0f} s", flush=True
                )


if __name__ == "__main__":
    main()
