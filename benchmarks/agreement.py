"""How often the browser answers as NumPy does, when each prepares the strokes itself."""

import argparse
from pathlib import Path

import numpy as np

from seqmnist.ink.records import records_in
from seqmnist.ink.strokes import prepare_strokes
from seqmnist.network.number import read_numbers
from seqmnist.network.trace import probabilities, read
from seqmnist.runs.judge import judge
from seqmnist.runs.shipped import best_shipped, shipped, shipped_runs
from seqmnist.scenes.portable import portable_network
from seqmnist.tasks import DIGITS, NUMBERS, WRITING
from tests.browser.driver import chromium
from tests.browser.modules import ask, with_modules

SAME_INPUTS = 20


def main(file: Path, names: list[str]) -> None:
    with file.open("rb") as opened:
        drawings = [record.strokes for record in records_in(opened, file.stat().st_size)]
    lines = [prepare_strokes(strokes)[0] for strokes in drawings]
    with chromium() as browser:
        page = with_modules(browser.new_page())
        for name in names:
            network, task = shipped(name).network, shipped(name).task
            portable, gaps = portable_network(network), []
            for image in task.testing()[:SAME_INPUTS].images:
                found = ask(page, "readRows", network=portable, image=image, unit=0)[
                    "probabilities"
                ]
                gaps.append(np.abs(found - read(network, image).probabilities[:, 0]).max())
            print(f"{name}: on the same input, probabilities within {max(gaps):.1e}", flush=True)
            if task == WRITING:
                continue
            judging = (
                portable_network(best_shipped(NUMBERS).network)
                if name == names[0] and task == DIGITS
                else None
            )
            theirs = ask(
                page, "readStrokes", network=portable, numberReader=judging, drawings=drawings
            )
            theirs = [one or {} for one in theirs]  # it refuses several lines
            if task == NUMBERS:
                numbers = read_numbers(network, [line.as_number for line in lines])
                ours = [one.text if one.digits else str(one.nearest.best) for one in numbers]
            else:
                images = np.stack([line.as_digit for line in lines])
                ours = list(map(str, probabilities(network, images)[-1].argmax(axis=-1)))
            same = np.mean([one.get("label") == own for one, own in zip(theirs, ours, strict=True)])
            print(f"  the same answer for {same:.2%} of {len(lines):,}", flush=True)
            if judging:
                alike = [
                    own.is_several == one.get("isNumber") and own.may_be_no_digit == one["doubted"]
                    for one, own in zip(theirs, judge(lines), strict=True)
                ]
                print(f"  the same doubt and hand-over for {np.mean(alike):.2%}", flush=True)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("file", type=Path, help=".jsonl strokes")
    parser.add_argument("names", nargs="*", default=list(shipped_runs()), metavar="MODEL")
    main(**vars(parser.parse_args()))
