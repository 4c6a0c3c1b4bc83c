"""A folder of pictures for each class, perhaps within train/ and test/."""

import io
from collections.abc import Iterator
from contextlib import suppress
from typing import NamedTuple

from seqmnist.arrays import Pixels
from seqmnist.errors import UserError
from seqmnist.ink.decode import PICTURE_READER, decode
from seqmnist.ink.look import Look, look_of
from seqmnist.sets.gathering import Gathering, spread
from seqmnist.sets.labelled import PART_WORDS, Part, class_name, some_of
from seqmnist.sets.members import DAMAGE, Member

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


def _placed(members: list[Member]) -> list[_Placed]:
    """Each picture's first folder is then its class. There may be classes called train and test."""
    pictures = _unwrapped([_Placed(member, member.path[:-1]) for member in members])
    if any(one.folders[1:] and one.folders[0].lower() in PART_WORDS for one in pictures):
        return [
            _Placed(member, folders[1:], PART_WORDS[folders[0].lower()])
            if folders and folders[0].lower() in PART_WORDS
            else _Placed(member, ())
            for member, folders, _ in pictures
        ]
    if any(one.folders for one in pictures):
        return pictures
    # With no folders, the names may say, as those that `evaluate` takes do: cat_12.png.
    named = [one._replace(folders=tuple(one.member.path[-1].split("_")[:-1])) for one in pictures]
    if not 2 <= len({one.folders[0] for one in named if one.folders}) <= len(named) / 2:
        raise UserError(
            "Its pictures are all in one folder. Give each class a folder of its own, as in "
            "cat/1.png and dog/1.png."
        )
    return named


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
                yield _decoded(one.member)

    return look_of(sample())


def read_pictures(members: list[Member], into: Gathering) -> None:
    placed = _placed(members)
    if loose := [str(one.member) for one in placed if not one.folders]:
        into.notes.append(f"Left out, since they are in no class's folder: {some_of(loose)}.")
    pictures = [one for one in placed if one.folders]
    into.check_ahead((one.folders[0] for one in pictures), len(pictures))
    look = into.look = into.look or PICTURE_READER.submit(_look_of, pictures).result()

    def prepared(member: Member) -> Pixels:
        return look.of_picture(_decoded(member))

    for number, (member, folders, part) in enumerate(pictures, 1):
        name = None
        try:
            name = class_name(folders[0])
            pixels = PICTURE_READER.submit(prepared, member).result()
        except UserError as error:
            into.leave_out(member, error, name, part)
        else:
            into.add(pixels, name, part)
        into.reached(number / len(pictures))
