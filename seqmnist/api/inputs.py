"""Whatever Python gives a model to read becomes the image that its network sees."""

import io
import json
import os
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike
from PIL import Image

from seqmnist.arrays import Array
from seqmnist.errors import UserError
from seqmnist.ink.decode import decode
from seqmnist.ink.field import SIDE
from seqmnist.ink.files import Sample, of_picture, of_record, samples_in
from seqmnist.ink.line import Line
from seqmnist.ink.look import Look
from seqmnist.ink.marks import NoInkError
from seqmnist.ink.records import record_of
from seqmnist.tasks.own import OwnData
from seqmnist.tasks.task import Task

Readable = ArrayLike | str | os.PathLike[str] | Sequence[ArrayLike]

_KINDS = "Give it one picture as an array, a picture's path, or a list of strokes of (x, y) points."


class Prepared(NamedTuple):
    image: Array
    line: Line | None = None  # if it was ink, which may be no digit
    is_drawn: bool = False


def _are_strokes(given: object) -> bool:
    """No picture is two pixels wide, and an array of three is a colour picture's row."""
    try:
        widths = {np.shape(stroke)[1:] for stroke in given}  # type: ignore[attr-defined]
    except (TypeError, ValueError):
        return False
    return widths == {(2,)} or (widths == {(3,)} and not isinstance(given, np.ndarray))


def _in_zero_to_one(given: object) -> Array:
    try:
        values = np.asarray(given)
    except ValueError:
        raise UserError(_KINDS) from None
    values = values.reshape(SIDE, SIDE) if values.size == SIDE * SIDE else values
    is_picture = values.ndim == 2 or (values.ndim == 3 and values.shape[2] in (3, 4))
    if not (is_picture and values.dtype.kind in "biuf" and min(values.shape[:2]) > 2):
        raise UserError(f"{_KINDS} This is {values.dtype}, of shape {values.shape}.")
    top = 255 if values.dtype.kind in "iu" else 1
    if not ((values >= 0) & (values <= top)).all():
        raise UserError("Pixels must be whole numbers from 0 to 255, or floats from 0 to 1.")
    if top == 255 and values.max() == 1:
        top = 1  # ink as ones
    scaled: Array = values.astype(np.float32) / np.float32(top)
    return scaled


def _one_of(samples: list[Sample], task: Task, *, is_drawn: bool) -> Prepared:
    sample, *more = samples
    if sample.error:
        raise UserError(
            f"{sample.source}: {sample.error}"
            if sample.source
            else sample.error.removeprefix("Line 1: ")
        )
    if more or len(sample.lines) > 1:
        raise UserError("This holds several lines of writing. `seqmnist predict` reads them all.")
    if sample.symbol is not None:
        return Prepared(sample.symbol / np.float32(255), is_drawn=is_drawn)
    (line,) = sample.lines
    return Prepared(line.as_number if task.any_length else line.as_digit, line, is_drawn)


def prepared(given: Readable, task: Task) -> Prepared:
    """An array of the network's own size is read as it is, but for ink on the opposite ground."""
    look = task.look if isinstance(task, OwnData) else None
    if isinstance(given, str | os.PathLike):
        samples = list(samples_in(os.path.expanduser(given), look))  # noqa: PTH111
        return _one_of(samples, task, is_drawn=samples[0].line is not None)
    if _are_strokes(given):
        strokes = json.dumps({"strokes": given}, default=lambda array: array.tolist())
        return _one_of([of_record("", record_of(strokes), look)], task, is_drawn=True)
    image = _in_zero_to_one(given)
    pixels = (255 * image).round().astype(np.uint8)
    if image.ndim == 2 and len(image) == SIDE and (task.any_length or image.shape[1] == SIDE):
        square = np.resize(pixels.T, (1, SIDE, SIDE))
        is_opposite = ((look or Look.LIGHT_INK).of_ready(square) != square).any()
        if not np.ptp(image):
            raise NoInkError
        return Prepared(1 - image if is_opposite else image)
    Image.fromarray(pixels).save(file := io.BytesIO(), "PNG", compress_level=0)
    return _one_of([of_picture("", decode(file), look)], task, is_drawn=False)
