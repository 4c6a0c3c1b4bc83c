"""How often the browser answers as NumPy does, when each prepares the strokes itself."""

import argparse
from pathlib import Path

import numpy as np
from playwright.sync_api import Page

from seqmnist.ink.line import Line
from seqmnist.ink.records import records_in
from seqmnist.ink.strokes import prepare_strokes
from seqmnist.network.number import read_numbers
from seqmnist.network.trace import CHUNK, probabilities, read
from seqmnist.runs.judge import judge
from seqmnist.runs.model import Model
from seqmnist.runs.shipped import best_shipped, shipped, shipped_runs
from seqmnist.scenes.portable import portable_network
from seqmnist.tasks import DIGITS, NUMBERS, WRITING
from tests.browser.driver import chromium
from tests.browser.modules import ask, with_modules

SAME_INPUTS = 20


def widest_gap(page: Page, model: Model) -> float:
    portable, gaps = portable_network(model.network), []
    for image in model.task.testing()[:SAME_INPUTS].images:
        found = ask(page, "readRows", network=portable, image=image, unit=0)["probabilities"]
        gaps.append(np.abs(found - read(model.network, image).probabilities[:, 0]).max())
    return float(max(gaps))


def labels(model: Model, lines: list[Line]) -> list[str]:
    if model.task == NUMBERS:
        numbers = read_numbers(model.network, [line.as_number for line in lines])
        return [one.text if one.digits else str(one.nearest.best) for one in numbers]
    images = np.stack([line.as_digit for line in lines])
    return list(map(str, probabilities(model.network, images)[-1].argmax(axis=-1)))


def main(file: Path, names: list[str]) -> None:
    with file.open("rb") as opened:
        drawings = [record.strokes for record in records_in(opened, file.stat().st_size)]
    lines = [prepare_strokes(strokes)[0] for strokes in drawings]
    with chromium() as browser:
        page = with_modules(browser.new_page())
        for model in map(shipped, names):
            print(f"{model.run.id}: on the same input, within {widest_gap(page, model):.1e}")
            if model.task == WRITING:
                continue
            # The judge is the same for every digit model, so once is enough.
            is_judged = model.run.id == names[0] and model.task == DIGITS
            networks = {"network": portable_network(model.network)}
            if is_judged:
                networks["numberReader"] = portable_network(best_shipped(NUMBERS).network)
            same, alike = 0, 0
            for start in range(0, len(lines), CHUNK):
                some = slice(start, start + CHUNK)
                # It gives nothing for several lines.
                found = [
                    one or {}
                    for one in ask(page, "readStrokes", drawings=drawings[some], **networks)
                ]
                for one, label in zip(found, labels(model, lines[some]), strict=True):
                    same += one.get("label") == label
                for one, own in zip(found, judge(lines[some]) if is_judged else [], strict=False):
                    alike += (one.get("isNumber"), one.get("doubted")) == (
                        own.is_several,
                        own.may_be_no_digit,
                    )
            print(f"  the same answer for {same:,} of {len(lines):,} ({same / len(lines):.2%})")
            if is_judged:
                print(f"  the same doubt and hand-over for {alike:,} ({alike / len(lines):.2%})")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("file", type=Path, help=".jsonl strokes")
    parser.add_argument("names", nargs="*", default=list(shipped_runs()), metavar="MODEL")
    main(**vars(parser.parse_args()))
