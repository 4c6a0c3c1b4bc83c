"""Files of handwriting, as `predict` and `evaluate` take them: pictures, or lines of strokes."""

import json
import re
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Annotated, BinaryIO

import numpy as np
from pydantic import BaseModel, Field, ValidationError

from seqmnist.arrays import CLASSES, Array
from seqmnist.errors import UserError, first_problem
from seqmnist.ink.decode import NotAPictureError, decode
from seqmnist.ink.pictures import prepare_picture
from seqmnist.ink.strokes import prepare_strokes

MAX_STROKES_MEGABYTES = 100
MAX_STROKES = 1000
_STROKES_SUFFIXES = (".jsonl", ".json", ".ndjson")
_PICTURE_SUFFIXES = (".png", ".jpg", ".jpeg", ".webp", ".bmp", ".gif", ".tif", ".tiff", ".heic")

_Coordinate = Annotated[float, Field(allow_inf_nan=False, ge=-1e15, le=1e15)]
_Point = Annotated[list[_Coordinate], Field(min_length=2)]  # time or pressure may follow


class _Line(BaseModel):
    strokes: list[list[_Point]] = Field(max_length=MAX_STROKES)
    label: object = None


@dataclass(frozen=True)
class Sample:
    """One digit out of a file, or the reason why there is none."""

    source: str
    image: Array | None = None
    error: str = ""
    label: int | None = None
    line: int | None = None


def samples_in(source: str) -> Iterator[Sample]:
    """A file's content, not its name, decides what it is."""
    try:
        with Path(source).open("rb") as file:
            try:
                images = prepare_picture(decode(file)).images
            except NotAPictureError:
                file.seek(0)
                opens_as_json = file.read(64).lstrip(b"\xef\xbb\xbf\xff\xfe\0 \t\r\n")[:1] == b"{"
                if not (opens_as_json or source.lower().endswith(_STROKES_SUFFIXES)):
                    raise
                yield from _stroke_samples(source, file)
            else:
                yield from (Sample(source, image) for image in images)
    except OSError as error:
        cause = "It is a folder" if Path(source).is_dir() else error.strerror or error
        yield Sample(source, error=f"{cause}.")
    except UserError as error:
        yield Sample(source, error=str(error))


def _stroke_samples(source: str, file: BinaryIO) -> Iterator[Sample]:
    if file.seek(0, 2) > MAX_STROKES_MEGABYTES * 1e6:
        raise UserError(f"This file is over the limit of {MAX_STROKES_MEGABYTES} MB.")
    file.seek(0)
    content = file.read()
    lines = re.split(r"\r\n?|\n", content.decode(json.detect_encoding(content), "replace"))
    filled = [(number, text.strip()) for number, text in enumerate(lines, 1) if text.strip()]
    if not filled:
        raise UserError("This file is empty.")
    if filled[0][1] in ("{", "["):
        raise UserError('This JSON is spread over lines. Put one {"strokes": …} on each line.')
    for number, text in filled:
        label = None
        try:
            line = _Line.model_validate_json(text)
            label = _digit(line.label)
            strokes = [np.array([point[:2] for point in stroke]) for stroke in line.strokes]
            yield Sample(source, prepare_strokes(strokes), label=label, line=number)
        except ValidationError as error:
            yield Sample(source, error=f"Line {number}: {first_problem(error)}.", line=number)
        except UserError as error:
            yield Sample(source, error=f"Line {number}: {error}", label=label, line=number)


def _digit(label: object) -> int | None:
    return next((d for d in range(CLASSES) if label == d or str(label).strip() == str(d)), None)


def labelled_samples(source: str) -> Iterator[Sample]:
    """One sample for each line of a strokes file, or each picture in or below a folder."""
    root = Path(source)
    for path in sorted(root.rglob("*")) if root.is_dir() else [root]:
        below = path.relative_to(root).parts
        if path.is_dir() or any(part.startswith((".", "__MACOSX")) for part in below):
            continue
        found = list(samples_in(str(path)))
        if found[0].line:
            yield from found
            continue
        is_clutter = found[0].error == str(NotAPictureError())
        if below and is_clutter and path.suffix.lower() not in _PICTURE_SUFFIXES:
            continue  # Thumbs.db, a README
        yield _labelled_picture(path, found, in_subfolder=len(below) > 1)


def _labelled_picture(path: Path, found: list[Sample], in_subfolder: bool) -> Sample:
    name = re.match(r"\d(?![0-9A-Za-z])", path.name)
    label = _digit(path.absolute().parent.name)
    # A subfolder's label comes first, because 7/1.png and 7/3_b.png are numbered sevens.
    if name and (label is None or (not in_subfolder and path.name[1:2] == "_")):
        label = int(name[0])
    if len(found) > 1:
        return Sample(str(path), error="It holds several digits side by side.", label=label)
    return Sample(str(path), found[0].image, found[0].error, label)
