"""Which model answers for some handwriting, and whether it is a digit at all.

The shipped number reader looks at every line first, so neither depends on the digit model.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from seqmnist.arrays import Array, Pixels
from seqmnist.ink.line import LEAD, TAIL, TALL, Line, trimmed
from seqmnist.ink.marks import CrowdedError
from seqmnist.network.number import Number, read_numbers
from seqmnist.network.trace import CHUNK, probabilities
from seqmnist.network.verdict import Verdict
from seqmnist.runs.model import Model
from seqmnist.runs.shipped import best_shipped
from seqmnist.tasks import DIGITS, NUMBERS

_CROWD = 12  # marks
_NARROW, _SURE = 1.25, 0.9


@dataclass(frozen=True)
class Answer:
    model: Model
    digits: list[Verdict]


def verdicts(model: Model, pixels: Pixels) -> list[Verdict]:
    """By that network alone, with one answer for each picture."""
    chunks = (pixels[at : at + CHUNK] / np.float32(255) for at in range(0, len(pixels), CHUNK))
    found = (probabilities(model.network, chunk).swapaxes(0, 1) for chunk in chunks)
    return [Verdict.of(rows) for chunk in found for rows in chunk]


def _reconsidered(line: Line, number: Number) -> Number:
    """A hesitant count of two, in one narrow piece of ink, gives way to a sure digit model."""
    inked = trimmed(line.as_number)[:, LEAD:-TAIL].max(axis=0)
    is_one_piece = len(inked) < _NARROW * TALL and inked.all()
    if not (number.is_several and number.unsure and is_one_piece):
        return number
    whole = Verdict.of(probabilities(best_shipped(DIGITS).network, line.as_digit[None])[:, 0])
    if whole.confidence < _SURE:
        return number
    return replace(
        number, digits=[replace(whole, doubted=True)], columns=number.columns[-1:], other_marks=[]
    )


def judge(lines: Sequence[Line]) -> list[Number]:
    numbers = read_numbers(best_shipped(NUMBERS).network, [line.as_number for line in lines])
    return list(map(_reconsidered, lines, numbers))


def check_legible(judged: Sequence[Number]) -> None:
    """Refuse a picture's lines if they hold many marks, and few of those are sure digits."""
    marks = sum(max(len(one.digits) + len(one.other_marks), 1) for one in judged)
    sure = sum(not digit.unsure for one in judged for digit in one.digits)
    if marks > _CROWD and sure < marks / 2:
        raise CrowdedError


def _surer(first: Answer, second: Answer) -> Answer:
    """Of two models that name different digits. Each one's odds are divided by the other's."""
    loser, winner = sorted((first, second), key=lambda answer: answer.digits[0].confidence)
    (won,), (lost,) = winner.digits, loser.digits
    in_favour, against = (
        won.confidence * (1 - lost.confidence),
        lost.confidence * (1 - won.confidence),
    )
    confidence = min(won.confidence, in_favour / (in_favour + against or 1))
    disputed = replace(
        won,
        confidence=confidence,
        runner_up=lost.best,
        runner_up_confidence=min(lost.confidence, 1 - confidence),
    )
    return Answer(winner.model, [disputed])


def answers(model: Model | None, lines: Sequence[Line], judged: Sequence[Number]) -> list[Answer]:
    """A digit model answers for single digits, and hands the other lines over.

    With none named, the best one does. Where the number reader then differs, the surer answers.
    """
    reader, chosen = best_shipped(NUMBERS), model or best_shipped(DIGITS)
    if chosen.task == NUMBERS:
        own = read_numbers(chosen.network, [line.as_number for line in lines])
        return [Answer(chosen, number.digits or [number.nearest]) for number in own]

    def answer(number: Number, rows: Array) -> Answer:
        if number.is_several:
            return Answer(reader, number.digits)
        verdict = replace(Verdict.of(rows), doubted=number.may_be_no_digit)
        if model is None and number.digits and number.digits[0].best != verdict.best:
            return _surer(Answer(chosen, [verdict]), Answer(reader, number.digits))
        return Answer(chosen, [verdict])

    found = probabilities(chosen.network, np.stack([line.as_digit for line in lines]))
    return list(map(answer, judged, found.swapaxes(0, 1)))
