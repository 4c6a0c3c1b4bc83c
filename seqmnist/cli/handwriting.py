"""Files of handwriting, read by a model: what predict and evaluate share."""

import argparse
from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import islice

import numpy as np

from seqmnist.cli.common import add_json_flag, add_model_flag, named_model
from seqmnist.errors import UserError
from seqmnist.ink.files import Sample
from seqmnist.ink.marks import CrowdedError
from seqmnist.runs.judge import Answer, answers, check_legible, judge, verdicts
from seqmnist.runs.model import Model
from seqmnist.tasks import WRITING
from seqmnist.tasks.own import OwnData

_READ_TOGETHER = 250


def add_reading_flags(parser: argparse.ArgumentParser) -> None:
    add_model_flag(parser)
    add_json_flag(parser)


def named_reader(options: argparse.Namespace) -> Model | None:
    model = named_model(options)
    if model and model.task == WRITING:
        raise UserError(f"{model.run.id} writes digits, and reads none. Try seqmnist write.")
    return model


def answered(
    model: Model | None, samples: Iterable[Sample]
) -> Iterator[tuple[Sample, list[Answer]]]:
    """Each sample with an answer for each of its lines, or else with none and an error."""
    waiting = iter(samples)
    while chunk := list(islice(waiting, _READ_TOGETHER)):
        if model and isinstance(model.task, OwnData):
            yield from _as_symbols(model, chunk)
            continue
        lines = [line for sample in chunk for line in sample.lines]
        judged = judge(lines)
        found, start = answers(model, lines, judged) if lines else [], 0
        for sample in chunk:
            own = slice(start, start := start + len(sample.lines))
            try:
                if sample.line is None:
                    check_legible(judged[own])
            except CrowdedError as error:
                yield replace(sample, error=str(error)), []
            else:
                yield sample, found[own]


def _as_symbols(model: Model, samples: list[Sample]) -> Iterator[tuple[Sample, list[Answer]]]:
    symbols = [sample.symbol for sample in samples if sample.symbol is not None]
    said = iter(verdicts(model, np.stack(symbols)) if symbols else [])
    for sample in samples:
        yield sample, [] if sample.symbol is None else [Answer(model, [next(said)])]
