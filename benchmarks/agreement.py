"""How often the browser answers as NumPy does, when each prepares the strokes itself."""

import argparse
from pathlib import Path
from typing import Any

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
    chunks = (images[at : at + CHUNK] for at in range(0, len(images), CHUNK))
    return [
        str(last.argmax()) for some in chunks for last in probabilities(model.network, some)[-1]
    ]


def in_the_browser(page: Page, drawings: list[Any], **models: Model) -> list[dict[str, Any]]:
    """An answer is empty where it finds several lines."""
    networks = {name: portable_network(model.network) for name, model in models.items()}
    chunks = (drawings[at : at + CHUNK] for at in range(0, len(drawings), CHUNK))
    return [
        one or {} for some in chunks for one in ask(page, "readStrokes", drawings=some, **networks)
    ]


def report(what: str, theirs: list[Any], ours: list[Any]) -> None:
    same = sum(one == own for one, own in zip(theirs, ours, strict=True))
    print(f"  the same {what} for {same:,} of {len(ours):,} ({same / len(ours):.2%})")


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
            # The number reader is slow, so only the first model's page is judged.
            is_judged = model.run.id == names[0] and model.task == DIGITS
            judging = {"numberReader": best_shipped(NUMBERS)} if is_judged else {}
            found = in_the_browser(page, drawings, network=model, **judging)
            report("answer", [one.get("label") for one in found], labels(model, lines))
            if is_judged:
                theirs = [(one.get("isNumber"), one.get("doubted")) for one in found]
                ours = [(one.is_several, one.may_be_no_digit) for one in judge(lines)]
                report("doubt and hand-over", theirs, ours)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("file", type=Path, help=".jsonl strokes")
    parser.add_argument("names", nargs="*", default=list(shipped_runs()), metavar="MODEL")
    main(**vars(parser.parse_args()))
