"""Ours against Keras, PyTorch and the multiply limit, taking turns on the same cores."""

import argparse
import importlib.util
import os
from collections import defaultdict
from statistics import median
from typing import Any

import loky
import psutil

from benchmarks import rivals
from benchmarks.common import scratch_desk, timed
from seqmnist.network.weights import shapes
from seqmnist.presets import PRESETS
from seqmnist.recipe import Recipe
from seqmnist.runs.desk import Desk
from seqmnist.runs.workers import Worker

QUICK, _TUTORIAL = PRESETS["quick"], PRESETS["tutorial-lstm"]
# Each with its steps. The rivals are slower, and get a third of them.
WORK = {
    "RNN 75, batch 50": PRESETS["tutorial-rnn"].changed(steps=3000),
    "GRU 64, batch 64": _TUTORIAL.changed(cell="gru", units=64, batch_size=64, steps=1800),
    "LSTM 128, batch 128": _TUTORIAL.changed(steps=900),
}
SPRINT = QUICK.changed(steps=500, learning_rate=0.025, augment=False)


def _operations(recipe: Recipe) -> int:
    """In one step's multiplies: forward, back to the state, and the weights' gradients."""
    inputs, width = shapes(recipe)["layer0.input"]
    per_row = width * (3 * recipe.units + 2 * inputs)
    return 2 * recipe.length * recipe.batch_size * per_row


def _spread(values: list[float], form: str = ".2f") -> str:
    return f"{median(values):{form}} ({min(values):{form}} to {max(values):{form}})"


def steps(desk: Desk, processes: dict[str, Any], rounds: int) -> None:
    limit = desk.scheduler.call(rivals.multiply_limit)
    print(f"Multiply limit of one core: {limit / 1e9:.0f} GFLOP/s")
    for title, recipe in WORK.items():
        timed(desk, recipe.changed(steps=10))
        ours, ratios = [], defaultdict(list)
        for _ in range(rounds):
            ours.append(recipe.steps / timed(desk, recipe)[0])
            for name, process in processes.items():
                theirs = process.submit(rivals.steps_a_second, name, recipe, recipe.steps // 3)
                ratios[name].append(ours[-1] / theirs.result())
        share = median(ours) * _operations(recipe) / limit
        print(f"{title}: {median(ours):.0f} steps a second, {share:.0%} of that limit")
        for name, found in ratios.items():
            print(f"  ours / {name}: {_spread(found)}", flush=True)


def recipes(keras_process: Any, rounds: int) -> None:
    found = defaultdict(list)
    for seed in range(rounds):
        plain, accuracy = keras_process.submit(rivals.plain_keras_tutorial).result()
        with scratch_desk([Worker()]) as fresh:  # so that quick pays for compiling
            quick, (run,) = timed(fresh, QUICK.changed(seed=seed))
            sprint, (short,) = timed(fresh, SPRINT.changed(seed=seed))
        assert run.result
        found["plain Keras tutorial-lstm, seconds"].append(plain)
        found["  its test accuracy, %"].append(100 * accuracy)
        found["quick, compiling included / that time"].append(quick / plain)
        found["  the test accuracy of quick, %"].append(100 * run.result.test.accuracy)
        found[f"{SPRINT.steps} steps on a warm worker / that time"].append(sprint / plain)
        found["  its accuracy on all validation digits, %"].append(
            100 * (short.validation_accuracy or 0)
        )
    for title, values in found.items():
        print(f"{title}: {_spread(values, '.3f' if '/' in title else '.2f')}", flush=True)


def _confine(process_ids: list[int], cores: list[int]) -> None:
    for process_id in process_ids:
        for thread in psutil.Process(process_id).threads():
            os.sched_setaffinity(thread.id, cores)  # Linux only


def scaling(rounds: int) -> None:
    recipe = QUICK.changed(steps=2000)
    with scratch_desk([Worker(QUICK), Worker(QUICK)]) as desk:
        worker_ids = [worker.call(os.getpid) for worker in desk.scheduler.workers]
        cores, gains, against_lone = sorted(os.sched_getaffinity(0)), [], []
        for _ in range(rounds):
            _confine(worker_ids, cores[:1])
            single_threaded = timed(desk, recipe)[0]
            _confine(worker_ids, cores)
            lone, pair = timed(desk, recipe)[0], timed(desk, recipe, recipe)[0]
            gains.append(2 * single_threaded / pair)
            against_lone.append(2 * lone / pair)
        print(f"Steps a second of two runs / of one that borrows a core: {_spread(against_lone)}")
        print(f"Steps a second of two runs / of one held to one core: {_spread(gains)}")
        (short, (few,)), (long, (many,)) = (
            timed(desk, QUICK.changed(steps=n)) for n in (2000, 20_000)
        )
        points = f"{len(many.curve)} curve points for {len(few.curve)}"
        print(f"Ten times the steps: {long / short:.1f} × the time, {points}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=3)
    parser.add_argument("--only", choices=("steps", "recipes", "scaling"))
    options = parser.parse_args()
    names = [n for n in rivals.TRAINERS if n != "PyTorch" or importlib.util.find_spec("torch")]
    # The rivals keep their own defaults, so they may use every core.
    quiet = {"TF_CPP_MIN_LOG_LEVEL": "3"}
    processes = {name: loky.ProcessPoolExecutor(1, env=quiet) for name in names}
    if options.only in (None, "steps"):
        with scratch_desk([Worker()]) as desk:
            steps(desk, processes, options.rounds)
    if options.only in (None, "recipes"):
        recipes(processes["train_on_batch"], options.rounds)
    if options.only in (None, "scaling"):
        scaling(options.rounds)
    for process in processes.values():
        process.shutdown()


if __name__ == "__main__":
    main()
