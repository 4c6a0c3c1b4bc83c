"""seqmnist predict"""

import argparse
import json
import sys
from dataclasses import asdict
from typing import Any

from seqmnist.cli.common import AddCommand, expanded
from seqmnist.cli.handwriting import add_reading_flags, answered, named_reader
from seqmnist.ink.files import Sample, samples_in
from seqmnist.network.verdict import Verdict, percent
from seqmnist.runs.judge import Answer
from seqmnist.runs.model import Model
from seqmnist.tasks import DIGITS, NUMBERS
from seqmnist.tasks.own import OwnData


def add_commands(add: AddCommand) -> None:
    parser = add("predict", help="read digits and numbers in pictures or files of strokes")
    parser.set_defaults(command=predict)
    parser.add_argument("files", nargs="+", metavar="FILE", help="a picture, or .jsonl strokes")
    add_reading_flags(parser)


def _print_json(sample: Sample, found: list[Answer]) -> None:
    place = {"source": sample.source} | ({"line": sample.line} if sample.line else {})
    if not found:
        print(json.dumps(place | {"error": sample.error}))
    for number, answer in enumerate(found, 1):
        for verdict in answer.digits:
            facts: dict[str, Any] = asdict(verdict)
            label = answer.model.task.classes[verdict.best]
            digit = int(label) if label in DIGITS.classes else None
            named = {"digit": digit, "label": label, "class": facts.pop("best")}
            facts["may_be_no_digit"] = facts.pop("doubted")
            by = {"model": answer.model.run.id, "line_of_writing": number}
            print(json.dumps(place | named | facts | {"unsure": verdict.unsure} | by))


def _doubt(verdict: Verdict, model: Model) -> list[str]:
    if verdict.doubted:
        return [
            "unsure: some of this may not be digits"
            if model.task == NUMBERS
            else "unsure: it may not be a digit"
        ]
    return [f"unsure, perhaps {model.task.classes[verdict.runner_up]}"] * verdict.unsure


def _print_words(sample: Sample, found: list[Answer], named: Model | None) -> None:
    if not found:
        print(f"{sample.source}: {sample.error}", file=sys.stderr)
    place = f"{sample.source}:{sample.line}" if sample.line else sample.source
    for number, answer in enumerate(found, 1):
        model = answer.model
        notes = ["by the number reader"] * (model.task == NUMBERS and model is not named)
        notes += [f"line {number} of the writing"] * (len(found) > 1)
        for verdict in answer.digits:
            about = "; ".join([percent(verdict.confidence), *_doubt(verdict, model), *notes])
            print(f"{place}: {model.task.classes[verdict.best]} ({about})")


def predict(options: argparse.Namespace) -> bool:
    model, failed = named_reader(options), False
    look = model.task.look if model and isinstance(model.task, OwnData) else None
    for source in expanded(options.files):
        for sample, found in answered(model, samples_in(source, look)):
            failed |= not found
            if options.json:
                _print_json(sample, found)
            else:
                _print_words(sample, found, model)
    return failed
