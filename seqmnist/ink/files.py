"""Files of handwriting, as `predict` and `evaluate` take them: pictures, or lines of strokes."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from seqmnist.arrays import Pixels
from seqmnist.errors import UserError
from seqmnist.ink.decode import PICTURE_SUFFIXES, NotAPictureError, decode
from seqmnist.ink.labels import label_text, labels_of
from seqmnist.ink.line import Line
from seqmnist.ink.look import Look
from seqmnist.ink.pictures import prepare_picture
from seqmnist.ink.records import STROKES_SUFFIXES, StrokesRecord, opens_as_json, records_in
from seqmnist.ink.strokes import prepare_strokes


@dataclass(frozen=True)
class Sample:
    """A picture, or one record of strokes: what there is to read in it, or why there is nothing."""

    source: str
    lines: Sequence[Line] = ()
    symbol: Pixels | None = None  # in place of lines, for a network of the user's own data
    error: str = ""
    label: str | None = None
    line: int | None = None  # of a strokes file


def samples_in(source: str, look: Look | None = None) -> Iterator[Sample]:
    """With a `look`, each is one symbol. A file's content, not its name, decides what it is."""
    try:
        with Path(source).open("rb") as file:
            try:
                rgb = decode(file)
            except NotAPictureError:
                file.seek(0)
                if not (opens_as_json(file.read(64)) or source.lower().endswith(STROKES_SUFFIXES)):
                    raise
                for record in records_in(file, file.seek(0, 2)):
                    yield of_record(source, record, look)
            else:
                yield of_picture(source, rgb, look)
    except OSError as error:
        cause = "It is a folder" if Path(source).is_dir() else error.strerror or error
        yield Sample(source, error=f"{cause}.")
    except UserError as error:
        yield Sample(source, error=str(error))


def of_picture(source: str, rgb: Pixels, look: Look | None) -> Sample:
    if look:
        return Sample(source, symbol=look.of_picture(rgb))
    return Sample(source, prepare_picture(rgb).lines)


def of_record(source: str, record: StrokesRecord, look: Look | None) -> Sample:
    sample = Sample(source, label=label_text(record.label), line=record.line)
    try:
        if record.error:
            raise UserError(record.error)
        if look:
            return replace(sample, symbol=look.of_strokes(record.strokes))
        return replace(sample, lines=prepare_strokes(record.strokes))
    except UserError as error:
        return replace(sample, error=f"Line {record.line}: {error}")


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
