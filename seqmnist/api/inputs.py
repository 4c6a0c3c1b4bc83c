"""Whatever Python gives a model to read becomes the image that its network sees."""

import io
import json
import os
from collections.abc import Sequence
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike
from PIL import Image, ImageOps

from seqmnist.arrays import Array, Pixels
from seqmnist.errors import UserError
from seqmnist.ink.decode import decode
from seqmnist.ink.field import SIDE
from seqmnist.ink.files import Sample, of_picture, of_record, samples_in
from seqmnist.ink.line import Line
from seqmnist.ink.records import record_of
from seqmnist.tasks import DIGITS
from seqmnist.tasks.own import OwnData
from seqmnist.tasks.task import Task

Readable = ArrayLike | Image.Image | str | os.PathLike[str] | Sequence[ArrayLike]

_KINDS = "Give it one picture, as an array or by its path, or strokes, as [[(x, y), …], …]."
_FEWEST_ROWS = 8  # of a picture
_BARE = 0.1  # a ground this near to black or white


class Prepared(NamedTuple):
    image: Array
    line: Line | None = None  # if it was ink, which may be no digit
    is_drawn: bool = False


def _strokes_in(given: Any) -> list[list[list[float]]] | None:
    """If that is what it is. Its points may have a time too, and then it is no colour picture."""
    try:
        strokes = [np.asarray(stroke, float) for stroke in given if len(stroke)]
    except (TypeError, ValueError):
        return None
    shapes = {stroke.shape for stroke in strokes}
    widths = {shape[1:] for shape in shapes}
    is_a_grid = len(shapes) == 1 and len(strokes) >= _FEWEST_ROWS
    if widths == {(2,)} or (widths == {(3,)} and not is_a_grid):
        return [stroke.tolist() for stroke in strokes]
    return None


def _in_zero_to_one(given: object) -> Array:
    try:
        values = np.asarray(given).squeeze()
    except ValueError:
        raise UserError(_KINDS) from None
    values = values.reshape(SIDE, SIDE) if values.shape == (SIDE * SIDE,) else values
    is_picture = values.ndim == 2 or (values.ndim == 3 and values.shape[2] in (3, 4))
    if not (is_picture and values.dtype.kind in "biuf" and min(values.shape[:2]) >= _FEWEST_ROWS):
        kind = type(given).__name__ + f" of shape {values.shape}" * bool(values.shape)
        raise UserError(f"{_KINDS} This is a {kind}.")
    if values.shape[1] == SIDE * SIDE and len(values) < values.shape[1] / 4:
        raise UserError(f"This looks like {len(values)} flat pictures. Give it one at a time.")
    top = 255 if values.max() > 1 and (values == np.round(values)).all() else 1
    if not ((values >= 0) & (values <= top)).all():
        raise UserError("Pixels must be whole numbers from 0 to 255, or floats from 0 to 1.")
    scaled: Array = values.astype(np.float32) / np.float32(top)
    return scaled


def _as_a_file_would_be(picture: Image.Image) -> Pixels:
    upright, file = ImageOps.exif_transpose(picture), io.BytesIO()
    (upright.convert("RGBA") if upright.has_transparency_data else upright).save(file, "TIFF")
    return decode(file)


def _like_mnist(image: Array) -> Array | None:
    """If it is that already, but perhaps for being black on white."""
    ground = np.median(image)
    if image.shape != (SIDE, SIDE) or not np.ptp(image) or _BARE < ground < 1 - _BARE:
        return None
    return image if ground <= _BARE else 1 - image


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
    look = task.look if isinstance(task, OwnData) else None
    if isinstance(given, str | os.PathLike):
        samples = list(samples_in(str(Path(given).expanduser()), look))
        return _one_of(samples, task, is_drawn=samples[0].line is not None)
    if strokes := _strokes_in(given):
        record = record_of(json.dumps({"strokes": strokes}))
        return _one_of([of_record("", record, look)], task, is_drawn=True)
    if not isinstance(given, Image.Image):
        image = _in_zero_to_one(given)
        if task == DIGITS and (ready := _like_mnist(image)) is not None:
            return Prepared(ready)
        given = Image.fromarray((255 * image).round().astype(np.uint8))
    return _one_of([of_picture("", _as_a_file_would_be(given), look)], task, is_drawn=False)
