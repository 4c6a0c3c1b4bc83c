"""The figures that `seqmnist evaluate` cannot give by itself, by way of the same commands.

python -m benchmarks.handwriting pictures STROKES   labelled strokes, drawn as pictures first
python -m benchmarks.handwriting signs STROKES      how many marks that are no digit get a sure one
python -m benchmarks.handwriting writer             whether what it writes reads as a digit
"""

import argparse
import io
import json
import tempfile
from collections import Counter, defaultdict
from contextlib import redirect_stdout
from pathlib import Path
from typing import Any

import cv2
import numpy as np

from seqmnist.cli.main import main
from seqmnist.network.samples import spread_over_test
from seqmnist.network.trace import reader
from seqmnist.runs.shipped import best_shipped
from seqmnist.tasks import DIGITS, WRITING
from seqmnist.tasks.writing import TEMPERATURE, finished

WRITTEN, CUT_AT = 2000, 14
Read = list[dict[str, Any]]


def predicted(*files: Path) -> list[Read]:
    """The digits of each picture or record."""
    with redirect_stdout(io.StringIO()) as printed:
        main(["predict", "--json", *map(str, files)])
    found = defaultdict(list)
    for one in map(json.loads, printed.getvalue().splitlines()):
        found[one["source"], one.get("line")].append(one)
    return [[one for one in digits if "digit" in one] for digits in found.values()]


def is_sure(digits: Read) -> bool:
    return bool(digits) and not any(digit["unsure"] for digit in digits)


def pictures(strokes: Path, folder: Path) -> None:
    """Dark on light, from 40 to 160 pixels high, with a pen of 2% to 10% of that."""
    rng = np.random.default_rng(0)
    for number, record in enumerate(map(json.loads, strokes.read_text("utf-8").splitlines())):
        lines = [np.array(stroke, float)[:, :2] for stroke in record["strokes"] if stroke]
        points, height = np.concatenate(lines), rng.uniform(40, 160)
        across, down = np.ptp(points, axis=0)
        scale = height / max(down, across / 20)
        placed = [
            ((line - points.min(axis=0)) * scale + height / 3).astype(np.int32) for line in lines
        ]
        sheet = np.full(
            (np.array([down, across]) * scale + 2 * height / 3).astype(int), 255, np.uint8
        )
        pen = max(round(height * rng.uniform(0.02, 0.1)), 1)
        cv2.polylines(sheet, placed, False, 0, pen, cv2.LINE_AA)
        cv2.imwrite(str(folder / f"{record['label']}_{number}.png"), sheet)
    main(["evaluate", str(folder)])


def signs(strokes: Path, _: Path) -> None:
    found = predicted(strokes)
    sure = sum(any(not digit["unsure"] for digit in digits) for digits in found)
    print(f"Given a sure digit: {sure / len(found):.2%} of {len(found):,}")


def writer(_: Path, folder: Path) -> None:
    main(["write", str(folder / "new"), "--count", str(WRITTEN), "--seed", "0"])
    found = predicted(*sorted((folder / "new").iterdir()))
    sure = Counter(digits[0]["digit"] for digits in found if len(digits) == 1 and is_sure(digits))
    shares = "  ".join(f"{digit}: {sure[digit] / WRITTEN:.1%}" for digit in range(10))
    print(f"From nothing, a sure digit: {sure.total() / WRITTEN:.1%}\n  {shares}")

    test, read = spread_over_test(DIGITS, WRITTEN), reader(best_shipped(WRITING).network)
    images = finished(read, test.images[:, :CUT_AT], TEMPERATURE, np.random.default_rng(0))
    paths = [folder / f"{number}.png" for number in range(len(images))]
    for path, image in zip(paths, images, strict=True):
        cv2.imwrite(str(path), (255 * image).round().astype(np.uint8))
    said = ([digit["digit"] for digit in digits] for digits in predicted(*paths))
    same = np.mean([digits == [label] for digits, label in zip(said, test.labels, strict=True)])
    print(f"Finished from row {CUT_AT}, the same digit: {same:.1%}")


if __name__ == "__main__":
    MEASURES = {measure.__name__: measure for measure in (pictures, signs, writer)}
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawTextHelpFormatter
    )
    parser.add_argument("measure", choices=MEASURES)
    parser.add_argument("strokes", nargs="?", type=Path)
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        MEASURES[options.measure](options.strokes, Path(scratch))
