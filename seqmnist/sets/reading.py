"""Tells which kind of data set some files are, and reads it."""

import re
from collections import defaultdict
from collections.abc import Sequence
from contextlib import ExitStack
from pathlib import Path, PurePath

from seqmnist.errors import UserError
from seqmnist.ink.decode import PICTURE_SUFFIXES
from seqmnist.ink.look import Look
from seqmnist.ink.records import MAX_STROKES_MEGABYTES, STROKES_SUFFIXES, opens_as_json, records_in
from seqmnist.sets.array_files import IDX_NAME
from seqmnist.sets.arrays import read_arrays
from seqmnist.sets.folders import read_pictures
from seqmnist.sets.gathering import Gathering
from seqmnist.sets.labelled import PART_WORDS, Labelled, Part, part_named
from seqmnist.sets.members import DAMAGE, Member, in_folder, in_zip, of_file
from seqmnist.sets.names import class_name, shown, some_of

KINDS = (
    "a folder or a zip with a folder of pictures for each class, a strokes file with labels, an "
    ".npz, or IDX files"
)
_MAPPING_BYTES = 10_000
_DRAWINGS_A_MEGABYTE = 500


def read_path(typed: str, into: Gathering) -> Labelled:
    """Naming one IDX file picks its set out of a folder of several."""
    try:
        path = Path(typed).expanduser()
        members = list(in_folder(path, into.limits)) if path.is_dir() else [of_file(path)]
        if path.is_file() and IDX_NAME.fullmatch(path.name):
            beside = [of_file(one) for one in path.parent.iterdir() if one.is_file()]
            members = [one for one in beside if _idx_set(one) == _idx_set(members[0])]
    except (OSError, ValueError, RuntimeError) as error:
        raise UserError(f"{shown(typed)}: {getattr(error, 'strerror', error)}.") from None
    return read_files(shown(typed), members, into)


def read_files(called: str, members: Sequence[Member], into: Gathering) -> Labelled:
    try:
        with ExitStack() as stack:
            is_zips = len(members) == 1 or all(one.name.endswith(".zip") for one in members)
            _read(_unzipped(members, into, stack) if is_zips else members, into, stack)
        return into.finished()
    except DAMAGE as error:
        cause = getattr(error, "strerror", None) or error
        raise UserError(f"{called} is damaged, or cannot be read ({cause}).") from None
    except UserError as error:
        raise UserError(f"{called}: {error}") from None


def title_of(name: str) -> str:
    """For a set, from its file's name or its folder's path."""
    last = shown(PurePath(name).name)
    return re.sub(r"(?i)\.(zip|npz|jsonl?|ndjson|gz)$", "", last)[:50].strip(". ") or "Data"


def _start_of(member: Member) -> bytes:
    with member.open() as file:
        return file.read(64)


def _unzipped(members: Sequence[Member], into: Gathering, stack: ExitStack) -> list[Member]:
    """The files in each zip. An .npz is a zip of arrays."""
    found = []
    for member in members:
        if not _start_of(member).startswith(b"PK"):
            found.append(member)
            continue
        inner = in_zip(stack.enter_context(member.open()), member.size, into.limits)
        within = (*member.path[:-1], PurePath(member.path[-1]).stem) * (
            len(members) > 1
        )  # train.zip, test.zip
        found += [one._replace(path=(*within, *one.path)) for one in inner]
    return found


def _read(members: Sequence[Member], into: Gathering, stack: ExitStack) -> None:
    if system := sorted({shown(one.system_name) for one in members} - {""}):
        into.notes.append(f"System files are left out: {some_of(system)}.")
    files = sorted((one for one in members if not one.system_name), key=lambda one: one.path)
    pictures = [one for one in files if PurePath(one.name).suffix in PICTURE_SUFFIXES]
    arrays = [one for one in files if one.name.endswith((".npz", ".npy"))]
    strokes = [one for one in files if one.name.endswith(STROKES_SUFFIXES)]
    if len(files) == 1 and opens_as_json(_start_of(files[0])):
        strokes = files
    if any(IDX_NAME.fullmatch(one.name) for one in files):
        _read_idx(files, into)
    elif len(pictures) > 1 and 2 * len(pictures) > len(arrays) + len(strokes):
        if others := sorted(map(str, set(files) - set(pictures))):
            into.notes.append(f"Left out, since they are not pictures: {some_of(others)}.")
        read_pictures(pictures, into)
    elif arrays:
        _check_one_set([one for one in arrays if one.name.endswith(".npz")])
        read_arrays(_unzipped(arrays, into, stack), into)
    elif strokes:
        _read_strokes(strokes, into)
    elif any(one.name.endswith((".tar", ".tar.gz", ".tgz", ".7z", ".rar")) for one in files):
        raise UserError("Unpack it first, or pack it again as a zip.")
    elif any(one.name.endswith(".zip") for one in files):
        raise UserError("It has a zip inside it. Open that one.")
    else:
        raise UserError(f"No data set was found. It can be {KINDS}.")


def _check_one_set(files: Sequence[Member]) -> None:
    if len(files) > 1 and not all(part_named(str(one)) is not None for one in files):
        raise UserError(f"It holds several sets: {some_of(list(map(str, files)))}. Name just one.")


def _idx_set(member: Member) -> tuple[str, ...]:
    """Its folders and the start of its name, up to the word that says which file it is."""
    folders = [one for one in member.path[:-1] if not IDX_NAME.fullmatch(one)]
    start = re.split(f"{'|'.join(PART_WORDS)}|images|labels|mapping", member.name)[0]
    return (*(one for one in folders if one.lower() not in PART_WORDS), start)


def _read_idx(files: Sequence[Member], into: Gathering) -> None:
    sets = defaultdict(list)
    for member in files:
        if IDX_NAME.fullmatch(member.name):
            sets[_idx_set(member)].append(member)
    if len(sets) > 1:
        examples = some_of([str(members[0]) for members in sets.values()])
        raise UserError(f"It holds several sets. Name a file of the one that you want: {examples}.")
    ((which, members),), names = sets.items(), {}
    for member in files:  # EMNIST's has a label and a character's code on each line
        if member.name.endswith("mapping.txt") and _idx_set(member) == which:
            with member.open() as file:
                pairs = re.findall(rb"(?m)^(\d+) +(\d{2,5})\b", file.read(_MAPPING_BYTES))
            names = {str(int(label)): class_name(chr(int(code))) for label, code in pairs}
    if which[-1].startswith("emnist"):
        into.notes.append("EMNIST stores its pictures on their sides, so they are turned upright.")
    read_arrays(members, into, names)


def _read_strokes(files: Sequence[Member], into: Gathering) -> None:
    look, done = into.look or Look.LIGHT_INK, 0
    most_megabytes = max(MAX_STROKES_MEGABYTES, into.limits.pictures // _DRAWINGS_A_MEGABYTE)
    whole = sum(member.size for member in files)
    for member in files:
        part = part_named(str(member)) or Part.TRAINING
        with member.open() as file:
            for record in records_in(file, member.size, most_megabytes):
                name = None
                try:
                    if record.error or record.label is None:
                        raise UserError(record.error or 'It needs a "label".')
                    name = class_name(record.label)
                    pixels = look.of_strokes(record.strokes)
                except UserError as error:
                    into.leave_out(f"Line {record.line} of {member}", error, name, part)
                else:
                    into.add(
                        pixels, name, part, "" if record.writer is None else str(record.writer)
                    )
                into.reached((done + file.tell()) / whole)
        done += member.size
