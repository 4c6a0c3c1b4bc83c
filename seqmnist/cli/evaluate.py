"""seqmnist evaluate"""

import argparse
import json
import math
import sys
from collections import Counter
from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np

from seqmnist.cli.common import AddCommand, named_model
from seqmnist.cli.data import read_data
from seqmnist.cli.handwriting import add_reading_flags, answered, named_reader
from seqmnist.errors import UserError
from seqmnist.ink.files import labelled_samples
from seqmnist.ink.labels import BETWEEN_LINES
from seqmnist.network.score import calibration_error
from seqmnist.network.verdict import Verdict
from seqmnist.runs.judge import Answer, verdicts
from seqmnist.runs.model import Model
from seqmnist.runs.shipped import best_shipped
from seqmnist.sets.labelled import Part
from seqmnist.sets.names import some_of
from seqmnist.tasks import DIGITS
from seqmnist.tasks.own import OwnData
from seqmnist.tasks.task import Sorting
from seqmnist.training.final import tally_on_test

Report = dict[str, Any]
_CONFUSIONS_LISTED = 5


def add_commands(add: AddCommand) -> None:
    parser = add("evaluate", help="measure a model's accuracy")
    parser.set_defaults(command=evaluate)
    parser.add_argument(
        "data",
        nargs="?",
        metavar="DATA",
        help="labelled strokes, or a folder of pictures named 7_anything.png, 7/anything.png or "
        "407_anything.png. For a model of your own data, anything that train --data takes "
        "(default: the model's test set)",
    )
    add_reading_flags(parser)


class _Graded(NamedTuple):
    wanted: list[int]  # classes, in reading order
    digits: list[Verdict]  # none, if it could not be read
    is_right: bool
    by_rows: bool = False  # whether a model that gives one answer answered

    @classmethod
    def of_one(cls, label: int, verdict: Verdict) -> "_Graded":
        return cls([label], [verdict], verdict.best == label, by_rows=True)

    @property
    def pairs(self) -> list[tuple[int, int | None]]:
        """Each digit, and what it was read as. In a miscounted number, none has a partner."""
        if len(self.wanted) != len(self.digits):
            return [(digit, None) for digit in self.wanted]
        return [(digit, said.best) for digit, said in zip(self.wanted, self.digits, strict=True)]


def _graded(label: str, found: list[Answer]) -> _Graded:
    lines = ["".join(str(digit.best) for digit in answer.digits) for answer in found]
    return _Graded(
        wanted=list(map(int, label.replace(BETWEEN_LINES, ""))),
        digits=[digit for answer in found for digit in answer.digits],
        is_right=(BETWEEN_LINES if BETWEEN_LINES in label else "").join(lines) == label,
        by_rows=len(found) == 1 and isinstance(found[0].model.task, Sorting),
    )


def _on_own_data(model: Model, task: OwnData, source: str) -> Report:
    """On the set's own test part, or else on all of it. Classes are matched by name."""
    found, gathering = read_data(source, task.look)
    parts = [Part.TEST] if Part.TEST in found.parts else list(Part)
    if unknown := [f"“{name}”" for name in found.names if name not in task.classes]:
        print(f"Skipped, since the model has no such class: {some_of(unknown)}.", file=sys.stderr)
    numbers = {name: number for number, name in enumerate(task.classes)}
    found = found.only(np.isin(found.parts, parts))
    labels = np.array([numbers.get(name, -1) for name in found.names])[found.labels]
    if not (known := labels >= 0).any():
        raise UserError(f"{source} has none of the model's classes: {some_of([*task.classes])}.")
    graded = list(map(_Graded.of_one, labels[known].tolist(), verdicts(model, found.pixels[known])))
    unread = [name for name, part in gathering.unread if part in parts]
    graded += [_Graded([numbers[name]], [], False) for name in unread if name in numbers]
    return _report(graded, model) | {"skipped": len(found) + len(unread) - len(graded)}


def _on_data(named: Model | None, source: str) -> Report:
    graded, skipped = [], 0
    for sample, found in answered(named, labelled_samples(source)):
        missing = "No label. Name it like 7_anything.png, 7/anything.png or 407_anything.png."
        if sample.line:
            missing = f'Line {sample.line} needs a "label" such as 7 or "407".'
        if sample.error or sample.label is None:
            print(f"{sample.source}: {sample.error or missing}", file=sys.stderr)
        if sample.label is None:
            skipped += 1
        else:
            graded.append(_graded(sample.label, found))
    if not any(one.digits for one in graded):
        raise UserError(f"No labelled digit could be read in {source}.")
    return _report(graded, named or best_shipped(DIGITS)) | {"skipped": skipped}


def _on_test(model: Model) -> Report:
    """By the named network alone."""
    if not isinstance(model.task, Sorting):
        return tally_on_test(model.network).model_dump() | {"measure": model.task.measure}
    test = model.task.testing()
    graded = list(map(_Graded.of_one, test.labels.tolist(), verdicts(model, test.pixels)))
    return _report(graded, model) | {"skipped": 0}


def _row_accuracy(graded: list[_Graded], model: Model) -> list[float]:
    """Only single digits have one. Those that were handed over are wrong at every row."""
    if not isinstance(model.task, Sorting) or any(len(one.wanted) > 1 for one in graded):
        return []
    right = np.zeros(model.run.recipe.length)
    for one in graded:
        if one.by_rows:
            right += np.equal(one.digits[0].rows, one.wanted[0])
    return [share / len(graded) for share in right.tolist()]


def _report(graded: list[_Graded], model: Model) -> Report:
    """What could not be read counts as wrong."""
    read = [one for one in graded if one.digits]
    right = np.array([one.is_right for one in read])
    unsure = np.array([any(digit.unsure for digit in one.digits) for one in read])
    confidence = np.array([math.prod(digit.confidence for digit in one.digits) for one in read])
    pairs = Counter(pair for one in graded for pair in one.pairs)
    totals = Counter(digit for digit, _ in pairs.elements())
    confusions = sorted((-n, d, said) for (d, said), n in pairs.items() if said not in (d, None))
    names: Sequence[object] = model.task.classes if isinstance(model.task, OwnData) else range(10)
    return {
        "accuracy": right.sum() / len(graded),
        "count": len(graded),
        "unread": len(graded) - len(read),
        "unsure": unsure.sum() / len(graded),
        "wrong_and_sure": (~right & ~unsure).sum() / len(graded),
        "row_accuracy": _row_accuracy(graded, model),
        "by_digit": {names[one]: pairs[one, one] / totals[one] for one in sorted(totals)},
        "confusions": [
            {"label": names[label], "guess": names[guess], "count": -fewer}
            for fewer, label, guess in confusions[:_CONFUSIONS_LISTED]
        ],
        "confidence": confidence.mean(),
        "calibration_error": calibration_error(confidence, right),
    }


def evaluate(options: argparse.Namespace) -> None:
    named = named_reader(options) if options.data else named_model(options)
    model = named or best_shipped(DIGITS)
    if not options.data:
        report = _on_test(model)
    elif isinstance(model.task, OwnData):
        report = _on_own_data(model, model.task, options.data)
    else:
        report = _on_data(named, options.data)
    print(json.dumps(report) if options.json else _in_words(report, model))


def _in_words(report: Report, model: Model) -> str:
    count, accuracy, halfway = report["count"], report["accuracy"], model.run.recipe.lines // 2
    if "measure" in report:
        return f"Accuracy      {accuracy:.2%} {model.task.of_the_test}"
    by_digit = "  ".join(f"{digit}: {share:.1%}" for digit, share in report["by_digit"].items())
    confusions = [f"{c['label']} read as {c['guess']} ({c['count']})" for c in report["confusions"]]
    lines = [f"Accuracy      {accuracy:.2%} ({round(accuracy * count):,} of {count:,})"]
    if report["row_accuracy"]:
        lines.append(f"After row {halfway}  {report['row_accuracy'][halfway - 1]:.2%}")
    lines += [
        f"Unsure        {report['unsure']:.2%}; wrong and sure {report['wrong_and_sure']:.2%}",
        f"Confidence    {report['confidence']:.2%} on average; "
        f"calibration error {report['calibration_error']:.2%}",
        f"By {'class' if isinstance(model.task, OwnData) else 'digit'}      {by_digit}",
        f"Confusions    {', '.join(confusions) or 'none'}",
    ]
    if report["unread"]:
        lines.append(f"Unread        {report['unread']:,}, counted as wrong")
    if report["skipped"]:
        lines.append(f"Skipped       {report['skipped']:,} with no label that it knows")
    return "\n".join(lines)
