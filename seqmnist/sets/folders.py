"""A folder of pictures for each class, perhaps within train/ and test/."""

import io
import re
from collections.abc import Iterator
from contextlib import suppress
from pathlib import PurePath
from typing import NamedTuple

from seqmnist.arrays import Pixels
from seqmnist.errors import UserError
from seqmnist.ink.decode import PICTURE_READER, decode
from seqmnist.ink.look import Look, look_of
from seqmnist.sets.gathering import Gathering, spread
from seqmnist.sets.labelled import PART_WORDS, Part, part_named
from seqmnist.sets.members import DAMAGE, Member
from seqmnist.sets.names import class_name, shown, some_of

_MOST_MEGABYTES = 170  # an uncompressed 50-megapixel picture


class _Placed(NamedTuple):
    member: Member
    folders: tuple[str, ...]
    part: Part = Part.TRAINING


def _unwrapped(pictures: list[_Placed]) -> list[_Placed]:
    """Without the folders that lie around them all. A stray picture beside those has no say."""
    while len({one.folders[0] for one in pictures if one.folders}) == 1:
        pictures = [one._replace(folders=one.folders[1:]) for one in pictures]
    return pictures


def _named_for(member: Member) -> tuple[str, ...]:
    """7_anything.png, as for `evaluate`, or a name and a number: cat_1, cat (2), cat.3."""
    stem = PurePath(member.path[-1]).stem
    found = re.match(r"(\d+)_", stem) or re.fullmatch(r"(.*?[^\d _.(-])[ _.(-]*\d+\)?", stem[:200])
    return (found[1],) if found else tuple(stem.split("_")[:-1][:1])


def _by_file_name(pictures: list[_Placed]) -> list[_Placed] | None:
    named = [one._replace(folders=_named_for(one.member)) for one in pictures]
    classes = {one.folders[0] for one in named if one.folders}
    return named if 2 <= len(classes) <= len(named) / 2 else None


def _spelt_as_in(training: list[_Placed], pictures: list[_Placed]) -> list[_Placed]:
    """test/Cat is train/cat, unless capitals tell training's classes apart."""
    known = {one.folders[0] for one in training if one.folders}
    spelling = {name.casefold(): name for name in known}
    if len(spelling) < len(known):
        return pictures
    return [
        one._replace(
            folders=(spelling.get(one.folders[0].casefold(), one.folders[0]), *one.folders[1:])
        )
        if one.folders
        else one
        for one in pictures
    ]


def _within_parts(pictures: list[_Placed]) -> list[_Placed] | None:
    """If the top folders are train/ and test/, and not classes that happen to be called so."""
    tops = {one.folders[:1]: part_named(one.folders[0]) for one in pictures if one.folders}
    parts = {top: part for top, part in tops.items() if part is not None}
    if Part.TRAINING not in parts.values() or len(parts) < len(tops) / 2:
        return None
    # Unzipping may double a folder, as in train/train/cat. Beside others, the inner one is a class.
    single = {one.folders[:1] for one in pictures if one.folders[1:2] != one.folders[:1]}
    inside = [
        _Placed(member, folders[1 if folders[:1] in single else 2 :], parts[folders[:1]])
        for member, folders, _ in pictures
        if folders[:1] in parts
    ]
    outside = [one._replace(folders=()) for one in pictures if one.folders[:1] not in parts]
    training = [one for one in inside if one.part == Part.TRAINING]
    if any(one.folders for one in training):
        return _spelt_as_in(training, inside) + outside
    named = _by_file_name(training) and _by_file_name(inside)
    return named and named + outside


def _placed(members: list[Member]) -> list[_Placed]:
    """Each picture's first folder is then its class."""
    pictures = _unwrapped([_Placed(member, member.path[:-1]) for member in members])
    if parted := _within_parts(pictures):
        return parted
    if any(one.folders for one in pictures):
        return [  # as in cat/test/1.png
            _Placed(member, folders[:1], PART_WORDS[folders[1].lower()])
            if folders[1:] and folders[1].lower() in PART_WORDS
            else _Placed(member, folders)
            for member, folders, _ in pictures
        ]
    if named := _by_file_name(pictures):
        return named
    raise UserError(
        "Its pictures are all in one folder. Give each class a folder of its own, as in "
        "cat/1.png, or name them like cat_1.png. Labels in a CSV file are not read."
    )


def _decoded(member: Member) -> Pixels:
    if member.size > _MOST_MEGABYTES * 1e6:
        raise UserError(f"It is over the limit of {_MOST_MEGABYTES} MB.")
    try:
        with member.open() as file:
            return decode(io.BytesIO(file.read(member.size)))
    except DAMAGE as error:
        raise UserError(f"It cannot be read ({getattr(error, 'strerror', error)}).") from None


def _look_of(pictures: list[_Placed]) -> Look:
    def sample() -> Iterator[Pixels]:
        for one in spread(pictures):
            with suppress(UserError):
                yield PICTURE_READER.submit(_decoded, one.member).result()

    return look_of(sample())


def read_pictures(members: list[Member], into: Gathering) -> None:
    placed = _placed(members)
    if loose := [str(one.member) for one in placed if not one.folders]:
        into.notes.append(f"Left out, since they are in no class's folder: {some_of(loose)}.")
    pictures = [one for one in placed if one.folders]
    if inner := sorted({shown("/".join(one.folders[:2])) for one in pictures if one.folders[1:]}):
        into.notes.append(f"The outer folders are taken as the classes, in {some_of(inner)}.")
    into.limits.check(len({one.folders[0] for one in pictures}), len(pictures))
    look = into.look = into.look or _look_of(pictures)

    def prepared(member: Member) -> Pixels:
        return look.of_picture(_decoded(member))

    for member, folders, part in pictures:
        name = None
        try:
            name = class_name(folders[0])
            pixels = PICTURE_READER.submit(prepared, member).result()
        except UserError as error:
            into.leave_out(member, error, name, part)
        else:
            into.add(pixels, name, part)
        into.reached(into.count / len(pictures))
