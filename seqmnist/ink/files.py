"""Files of handwriting, as `predict` and `evaluate` take them: pictures, or lines of strokes."""

import io
import json
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import chain
from pathlib import Path
from typing import Annotated, BinaryIO

import numpy as np
from pydantic import BaseModel, Field, ValidationError

from seqmnist.errors import UserError, first_problem
from seqmnist.ink.decode import PICTURE_SUFFIXES, NotAPictureError, decode
from seqmnist.ink.labels import label_text, labels_of
from seqmnist.ink.line import Line
from seqmnist.ink.pictures import prepare_picture
from seqmnist.ink.strokes import MAX_POINTS, MAX_STROKES, prepare_strokes

MAX_STROKES_MEGABYTES, MAX_LINE_MEGABYTES = 100, 5
_STROKES_SUFFIXES = (".jsonl", ".json", ".ndjson")

_Coordinate = Annotated[float, Field(allow_inf_nan=False, ge=-1e15, le=1e15)]
_Point = Annotated[list[_Coordinate], Field(min_length=2)]  # time or pressure may follow


class _Record(BaseModel):
    strokes: list[list[_Point]] = Field(max_length=MAX_STROKES)
    label: object = None


@dataclass(frozen=True)
class Sample:
    """A picture, or one record of strokes: its lines of writing, or why there are none."""

    source: str
    lines: Sequence[Line] = ()
    error: str = ""
    label: str | None = None
    line: int | None = None  # of a strokes file


def samples_in(source: str) -> Iterator[Sample]:
    """A file's content, not its name, decides what it is."""
    try:
        with Path(source).open("rb") as file:
            try:
                lines = prepare_picture(decode(file)).lines
            except NotAPictureError:
                file.seek(0)
                opens_as_json = file.read(64).lstrip(b"\xef\xbb\xbf\xff\xfe\0 \t\r\n")[:1] == b"{"
                if not (opens_as_json or source.lower().endswith(_STROKES_SUFFIXES)):
                    raise
                yield from _stroke_samples(source, file)
            else:
                yield Sample(source, lines)
    except OSError as error:
        cause = "It is a folder" if Path(source).is_dir() else error.strerror or error
        yield Sample(source, error=f"{cause}.")
    except UserError as error:
        yield Sample(source, error=str(error))


def _stroke_samples(source: str, file: BinaryIO) -> Iterator[Sample]:
    if file.seek(0, 2) > MAX_STROKES_MEGABYTES * 1e6:
        raise UserError(f"This file is over the limit of {MAX_STROKES_MEGABYTES} MB.")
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
        label = None
        try:
            # Checked on the text, since parsing takes forty times its size in memory.
            if len(text) > MAX_LINE_MEGABYTES * 1e6 or text.count("[") > MAX_POINTS + MAX_STROKES:
                raise UserError(
                    f"One drawing may have {MAX_POINTS:,} points, in {MAX_LINE_MEGABYTES} MB."
                )
            record = _Record.model_validate_json(text)
            label = label_text(record.label)
            strokes = [np.array([point[:2] for point in stroke]) for stroke in record.strokes]
            yield Sample(source, prepare_strokes(strokes), label=label, line=number)
        except ValidationError as error:
            yield Sample(source, error=f"Line {number}: {first_problem(error)}.", line=number)
        except UserError as error:
            yield Sample(source, error=f"Line {number}: {error}", label=label, line=number)


def labelled_samples(source: str) -> Iterator[Sample]:
    """One sample for each line of a strokes file, or each picture in or below a folder."""
    root, pictures = Path(source), {}
    folder = root if root.is_dir() else root.parent
    for path in sorted(root.rglob("*")) if root.is_dir() else [root]:
        below = path.relative_to(root).parts
        if path.is_dir() or any(part.startswith((".", "__MACOSX")) for part in below):
            continue
        first, *more = samples_in(str(path))
        is_clutter = first.error == str(NotAPictureError())  # Thumbs.db, a README
        if first.line:
            yield from (first, *more)
        elif not (below and is_clutter and path.suffix.lower() not in PICTURE_SUFFIXES):
            pictures[folder.resolve().name / path.relative_to(folder)] = first
    for sample, label in zip(pictures.values(), labels_of(list(pictures)), strict=True):
        yield replace(sample, label=label)
