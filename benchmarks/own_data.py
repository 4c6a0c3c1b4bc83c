"""The user's own data: accuracy from ten examples, a whole data set, and the cost of loading."""

import argparse
import io
import json
import os
import subprocess
import sys
import tempfile
import zipfile
from collections import Counter
from pathlib import Path

import numpy as np
from PIL import Image

from benchmarks.common import scratch_desk, timed
from seqmnist.data.mnist import training_digits
from seqmnist.presets import PRESETS, on_own_data
from seqmnist.runs.judge import verdicts
from seqmnist.runs.workers import Worker
from seqmnist.sets.gathering import Gathering
from seqmnist.sets.labelled import Labelled
from seqmnist.sets.members import of_bytes
from seqmnist.sets.reading import read_files, read_path
from seqmnist.sets.versions import Version
from seqmnist.tasks.own import OwnData

SYMBOLS, EACH, TRIALS = 8, 10, 5
# A process of its own, so that its peak memory is the loading's. It needs Linux.
_LOADING = """
import sys, time
from seqmnist.cli.data import own_data
from seqmnist.sets import versions
peak = lambda: int(open("/proc/self/status").read().split("VmHWM:")[1].split()[0]) / 1000
before, started = peak(), time.perf_counter()
task = own_data(sys.argv[1])
with versions.in_step_with_runs():
    versions.store(task.id)
print(time.perf_counter() - started, peak() - before)
"""


def _set_of(records: list[dict[str, object]]) -> Labelled:
    text = "\n".join(map(json.dumps, records)).encode()
    return read_files("The strokes", [of_bytes("a.jsonl", text)], Gathering())


def few(path: Path) -> None:
    """The first eight labels, or of a file of `symbol`s, the commonest."""
    lines = list(map(json.loads, path.read_bytes().splitlines()))
    names = np.array([str(line.get("label", line.get("symbol"))) for line in lines])
    ranked = (
        sorted(set(names)) if "label" in lines[0] else [n for n, _ in Counter(names).most_common()]
    )
    records = [
        {"label": name, "strokes": line["strokes"]} for name, line in zip(names, lines, strict=True)
    ]
    for trial in range(TRIALS):
        rng = np.random.default_rng(trial)
        places = [rng.permutation(np.flatnonzero(names == name)) for name in ranked[:SYMBOLS]]
        given, others = (
            _set_of([records[at] for own in places for at in own[part]])
            for part in (slice(EACH), slice(EACH, None))
        )
        recipe, seconds = on_own_data(OwnData.of(Version.of(given)[0])), []
        for one in (PRESETS["quick"], recipe):
            with scratch_desk([Worker()]) as desk:  # a fresh worker, so that each pays to compile
                clock, (run,) = timed(desk, one)
                seconds.append((clock, run.seconds))
                model = desk.model(run.id)
        said = verdicts(model, others.pixels)
        right = np.array([one.best for one in said]) == others.labels
        sure = np.array([not one.unsure for one in said])
        whole, training = np.divide(seconds[1], seconds[0])
        print(
            f"trial {trial}: {right.mean():.2%} of {len(right):,}, wrong and sure "
            f"{np.mean(sure & ~right):.1%}; {seconds[1][0]:.1f} s, {whole:.2f} × quick's, or "
            f"{training:.2f} × without compiling",
            flush=True,
        )


def whole(path: Path) -> None:
    task = OwnData.of(Version.of(read_path(str(path), Gathering()))[0])
    with scratch_desk([Worker()]) as desk:
        for preset in (None, "accurate"):
            for seed in range(3):
                seconds, (run,) = timed(desk, on_own_data(task, preset).changed(seed=seed))
                figure = f"{run.test_figure} {task.of_the_test}"
                print(f"{preset or 'default'}, seed {seed}: {figure}, {seconds:.0f} s", flush=True)


def loading(folder: Path) -> None:
    """MNIST's training digits, over and over, as arrays and as a zip of pictures."""
    digits, files = training_digits()[:5000], []
    for pixels in digits.pixels:
        Image.fromarray(pixels).save(file := io.BytesIO(), "PNG")
        files.append(file.getvalue())
    for name in ("set.npz", "set.zip"):
        figures = []
        for count in (25_000, 250_000):
            places = np.arange(count) % len(digits)
            if name.endswith("npz"):
                np.savez(folder / name, x=digits.pixels[places], y=digits.labels[places])
            else:
                with zipfile.ZipFile(folder / name, "w") as archive:
                    for number, at in enumerate(places):
                        archive.writestr(f"{digits.labels[at]}/{number}.png", files[at])
            command = [sys.executable, "-c", _LOADING, str(folder / name)]
            printed = subprocess.run(command, capture_output=True, check=True).stdout
            figures.append(seconds_and_megabytes := list(map(float, printed.split())))
            print("{}, {:,}: {:.1f} s, {:.0f} MB".format(name, count, *seconds_and_megabytes))
        print(
            "ten times as many: {:.1f} × the time, {:.1f} × the memory".format(
                *np.divide(figures[1], figures[0])
            )
        )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("what", choices=("few", "whole", "loading"))
    parser.add_argument("path", nargs="?", type=Path, help="a strokes file, or a data set")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as home:
        os.environ["SEQMNIST_HOME"] = home
        {"few": few, "whole": whole, "loading": loading}[options.what](options.path or Path(home))


if __name__ == "__main__":
    main()
