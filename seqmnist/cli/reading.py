"""seqmnist predict and seqmnist evaluate"""

import argparse
import json
import sys
from collections.abc import Iterator
from dataclasses import asdict, replace
from glob import glob
from itertools import chain, islice
from pathlib import Path
from typing import Any

import numpy as np

from seqmnist.arrays import Array, Indices
from seqmnist.cli.common import AddCommand, add_json_flag, model_names, open_desk
from seqmnist.errors import UserError
from seqmnist.ink.files import Sample, labelled_samples, samples_in
from seqmnist.network.score import Score
from seqmnist.network.trace import probabilities
from seqmnist.network.verdict import Verdict, percent
from seqmnist.network.weights import Network
from seqmnist.runs.judge import refuse_touching_digits
from seqmnist.runs.shipped import default_model

_READ_TOGETHER = 250


def add_commands(add: AddCommand) -> None:
    predicting = add("predict", help="read pictures or files of strokes")
    predicting.set_defaults(command=predict)
    predicting.add_argument("files", nargs="+", metavar="FILE", help="a picture, or .jsonl strokes")
    evaluating = add("evaluate", help="measure a model's accuracy")
    evaluating.set_defaults(command=evaluate)
    evaluating.add_argument(
        "data",
        nargs="?",
        metavar="DATA",
        help="labelled strokes, or a folder of pictures named 7_anything.png or 7/anything.png "
        "(default: the MNIST test set)",
    )
    for parser in (predicting, evaluating):
        parser.add_argument(
            "--model",
            metavar="NAME",
            help=f"{model_names()} (default: the best shipped)",
        )
        add_json_flag(parser)


def _network(options: argparse.Namespace) -> Network:
    with open_desk() as desk:
        return desk.model(options.model or default_model()).network


def _single(sample: Sample) -> Sample:
    try:
        if sample.image is not None:
            refuse_touching_digits(sample.image)
    except UserError as error:
        place = f"Line {sample.line}: " if sample.line else ""
        return replace(sample, image=None, error=f"{place}{error}")
    return sample


def _verdicts(network: Network, source: str) -> Iterator[tuple[Sample, Verdict | None]]:
    samples = map(_single, samples_in(source))
    while chunk := list(islice(samples, _READ_TOGETHER)):
        images = [sample.image for sample in chunk if sample.image is not None]
        found = iter(probabilities(network, np.stack(images)).swapaxes(0, 1) if images else ())
        for sample in chunk:
            yield sample, None if sample.image is None else Verdict.of(next(found))


def _expanded(name: str) -> list[str]:
    """Windows shells leave *.png to the program."""
    matches = [] if Path(name).exists() else sorted(glob(name))  # noqa: PTH207
    return matches or [name]


def predict(options: argparse.Namespace) -> bool:
    network, failed = _network(options), False
    names = network.recipe.task.classes
    for source in chain.from_iterable(map(_expanded, options.files)):
        for sample, verdict in _verdicts(network, source):
            failed |= verdict is None
            if options.json:
                outcome: dict[str, Any] = {"error": sample.error}
                if verdict:
                    outcome = asdict(verdict) | {"unsure": verdict.unsure}
                    outcome = {"digit": outcome.pop("best")} | outcome
                line = {"line": sample.line} if sample.line else {}
                print(json.dumps({"source": source} | line | outcome))
            elif verdict:
                place = f"{source}:{sample.line}" if sample.line else source
                doubt = f"; unsure, perhaps {names[verdict.runner_up]}" if verdict.unsure else ""
                print(f"{place}: {names[verdict.best]} ({percent(verdict.confidence)}{doubt})")
            else:
                print(f"{source}: {sample.error}", file=sys.stderr)
    return failed


def _labelled(source: str) -> tuple[Array, Indices, list[int], int]:
    """Images and their labels, the labels of what could not be read, and how many had none."""
    images, labels, unread, unlabelled = [], [], [], 0
    for sample in map(_single, labelled_samples(source)):
        if sample.label is None:
            unlabelled += 1
            missing = "No label. Name it like 7_anything.png or 7/anything.png."
            if sample.line:
                missing = f'Line {sample.line} needs a "label" from 0 to 9.'
            print(f"{sample.source}: {sample.error or missing}", file=sys.stderr)
        elif sample.image is None:
            unread.append(sample.label)
            print(f"{sample.source}: {sample.error}", file=sys.stderr)
        else:
            images.append(sample.image)
            labels.append(sample.label)
    if not images:
        raise UserError(f"No labelled digit could be read in {source}.")
    return np.stack(images), np.array(labels), unread, unlabelled


def evaluate(options: argparse.Namespace) -> None:
    network = _network(options)
    if options.data:
        images, labels, unread, skipped = _labelled(options.data)
    else:
        test = network.recipe.task.testing()
        images, labels, unread, skipped = test.images, test.labels, [], 0
    score = Score.of(probabilities(network, images), labels)
    count = score.count + len(unread)
    read_share = score.count / count  # a digit that could not be read counts as wrong
    report: dict[str, Any] = {
        "accuracy": score.accuracy * read_share,
        "count": count,
        "unread": len(unread),
        "skipped": skipped,
        "row_accuracy": [accuracy * read_share for accuracy in score.row_accuracy],
        "by_digit": score.by_class(unread),
        "confusions": [
            {"label": label, "guess": guess, "count": times}
            for label, guess, times in score.commonest_confusions()
        ],
        "confidence": score.confidence,
        "calibration_error": score.calibration_error,
    }
    print(json.dumps(report) if options.json else _in_words(report, network.recipe.lines // 2))


def _in_words(report: dict[str, Any], halfway: int) -> str:
    count, accuracy = report["count"], report["accuracy"]
    by_digit = "  ".join(f"{digit}: {share:.1%}" for digit, share in report["by_digit"].items())
    confusions = [f"{c['label']} read as {c['guess']} ({c['count']})" for c in report["confusions"]]
    lines = [
        f"Accuracy      {accuracy:.2%} ({round(accuracy * count):,} of {count:,})",
        f"After row {halfway}  {report['row_accuracy'][halfway - 1]:.2%}",
        f"Confidence    {report['confidence']:.2%} on average; "
        f"calibration error {report['calibration_error']:.2%}",
        f"By digit      {by_digit}",
        f"Confusions    {', '.join(confusions) or 'none'}",
    ]
    if report["unread"]:
        lines.append(f"Unread        {report['unread']:,}, counted as wrong")
    if report["skipped"]:
        lines.append(f"Skipped       {report['skipped']:,} with no label")
    return "\n".join(lines)
