"""A strokes file: one drawing on each line, as JSON."""

import io
import json
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import chain
from typing import IO, Annotated

import numpy as np
from pydantic import BaseModel, Field, ValidationError

from seqmnist.arrays import Array
from seqmnist.errors import UserError, first_problem
from seqmnist.ink.strokes import MAX_POINTS, MAX_STROKES

MAX_STROKES_MEGABYTES, MAX_LINE_MEGABYTES = 100, 5
STROKES_SUFFIXES = (".jsonl", ".json", ".ndjson")

_Coordinate = Annotated[float, Field(allow_inf_nan=False, ge=-1e15, le=1e15)]
_Point = Annotated[list[_Coordinate], Field(min_length=2)]  # time or pressure may follow


class _Line(BaseModel):
    strokes: list[list[_Point]] = Field(max_length=MAX_STROKES)
    label: object = None
    writer: object = None


@dataclass(frozen=True)
class StrokesRecord:
    line: int
    strokes: Sequence[Array] = ()
    label: object = None
    writer: object = None
    error: str = ""


def opens_as_json(start: bytes) -> bool:
    return start.lstrip(b"\xef\xbb\xbf\xff\xfe\0 \t\r\n")[:1] == b"{"


def records_in(
    file: IO[bytes], size: int, most_megabytes: int = MAX_STROKES_MEGABYTES
) -> Iterator[StrokesRecord]:
    if size > most_megabytes * 1e6:
        raise UserError(f"This file is over the limit of {most_megabytes} MB.")
    file.seek(0)
    encoding = json.detect_encoding(file.read(4))
    file.seek(0)
    lines = enumerate(map(str.strip, io.TextIOWrapper(file, encoding, "replace")), 1)
    filled = ((number, text) for number, text in lines if text)
    if (first := next(filled, None)) is None:
        raise UserError("This file is empty.")
    if first[1] in ("{", "["):
        raise UserError('This JSON is spread over lines. Put one {"strokes": …} on each line.')
    for number, text in chain([first], filled):
        yield record_of(text, number)


def record_of(text: str, number: int = 1) -> StrokesRecord:
    # Checked on the text, since parsing takes forty times its size in memory.
    if len(text) > MAX_LINE_MEGABYTES * 1e6 or text.count("[") > MAX_POINTS + MAX_STROKES:
        limit = f"One drawing may have {MAX_POINTS:,} points, in {MAX_LINE_MEGABYTES} MB."
        return StrokesRecord(number, error=limit)
    try:
        line = _Line.model_validate_json(text)
    except ValidationError as error:
        return StrokesRecord(number, error=f"{first_problem(error)}.")
    strokes = [np.array([point[:2] for point in stroke]) for stroke in line.strokes]
    return StrokesRecord(number, strokes, line.label, line.writer)
