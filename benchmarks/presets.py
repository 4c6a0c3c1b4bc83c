"""Each preset's time, and its accuracy on the test set and on real strokes, over three seeds."""

import argparse
import json
from itertools import pairwise
from pathlib import Path
from typing import Any

import numpy as np

from benchmarks.common import scratch_desk, timed
from seqmnist.arrays import Array
from seqmnist.errors import UserError
from seqmnist.ink.canvas import SQUARE, prepare_canvas
from seqmnist.ink.field import SIDE
from seqmnist.network.trace import probabilities
from seqmnist.presets import PRESETS
from seqmnist.runs.judge import judge
from seqmnist.runs.workers import Worker


def as_canvas_path(points: Array) -> list[list[Any]]:
    """As the canvas reports a stroke: curves from midpoint to midpoint."""
    curves = [["Q", *a, *(a + b) / 2] for a, b in pairwise(points)]
    return [["M", *points[0]], *curves, ["L", *points[-1]]]


def through_the_canvas(strokes: list[Any]) -> Array:
    """A drawing that is refused, or handed over, gives a blank."""
    points = np.concatenate(strokes)
    scale = 0.7 * SQUARE.width / np.ptp(points, axis=0).max()
    paths = [as_canvas_path((np.array(stroke) - points.min(axis=0)) * scale) for stroke in strokes]
    try:
        line = prepare_canvas(paths)[0]
    except UserError:
        return np.zeros((SIDE, SIDE), np.float32)
    return line.as_digit * (not judge([line])[0].is_several)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("presets", nargs="*", default=list(PRESETS))
    parser.add_argument("--strokes", type=Path, help="a labelled .jsonl file")
    options = parser.parse_args()
    lines = (
        list(map(json.loads, options.strokes.read_bytes().splitlines())) if options.strokes else []
    )
    images = np.array([through_the_canvas(line["strokes"]) for line in lines])
    for seed in range(3):
        quick_seconds = None
        for preset in dict.fromkeys(["quick", *options.presets]):
            with scratch_desk([Worker()]) as desk:  # a fresh worker, so that each pays to compile
                seconds, (run,) = timed(desk, PRESETS[preset].changed(seed=seed))
                network = desk.model(run.id).network
            assert run.result
            test, quick_seconds = run.result.test, quick_seconds or seconds
            report = f"test {test.accuracy:.2%}"
            if run.score:
                report += f", after row 14 {run.score.row_accuracy[13]:.2%}"
            if lines and run.score:
                guesses = probabilities(network, images)[-1].argmax(axis=-1)
                right = (guesses == [line["label"] for line in lines]) & images.any(axis=(1, 2))
                report += f", strokes {right.mean():.2%}"
            time = f"{seconds:.1f} s, {seconds / quick_seconds:.2f} × quick's"
            print(f"{preset}, seed {seed}: {report}, {time}", flush=True)


if __name__ == "__main__":
    main()
