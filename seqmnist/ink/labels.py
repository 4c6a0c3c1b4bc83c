"""Which digit each picture in a folder is meant to be, from its path alone."""

import re
from collections.abc import Sequence
from pathlib import PurePath

from seqmnist.arrays import CLASSES
from seqmnist.errors import UserError

_WORDS = ("zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine")
_FOLDER = re.compile(rf"(?:(?:digit|class|label|number)[ _-]?)?(\d|{'|'.join(_WORDS)})(?:'?e?s)?")
_NUMBER_FIRST = re.compile(r"\d+(?![0-9A-Za-z])")


def _of_folder(name: str) -> int | None:
    found = _FOLDER.fullmatch(name.lower())
    return found and (int(found[1]) if found[1].isdigit() else _WORDS.index(found[1]))


def _of_name(path: PurePath) -> int | None:
    """7_x.png may be a 7. In 7.png the number more often counts the pictures."""
    found = _NUMBER_FIRST.match(path.stem)
    return int(found[0]) if found and len(found[0]) == 1 and found[0] != path.stem else None


def _counts_pictures(stems: Sequence[str]) -> bool:
    """1.png, 2.png and 3.png are numbered. 3.png and 7.png, or 0.png to 9.png, are labelled."""
    numbers = sorted({int(stem) for stem in stems if stem.isdecimal()})
    in_a_row = numbers in (list(range(len(numbers))), list(range(1, len(numbers) + 1)))
    return numbers[-1] >= CLASSES or (in_a_row and 1 < len(numbers) < CLASSES)


def labels_of(paths: Sequence[PurePath]) -> list[int | None]:
    """Each path starts with the folder that was named. An ambiguous one is refused."""
    folders = [[d for d in map(_of_folder, path.parent.parts) if d is not None] for path in paths]
    names = list(map(_of_name, paths))
    innermost = {found[-1] for found in folders if found}
    others = {*names, *(digit for found in folders for digit in found[:-1])} - {None}
    # Writers and weeks may be numbered too, but they seldom run from 0 to 9.
    ten_classes = len(innermost) == CLASSES > len(others)
    names_count = any(re.match(r"[1-9]\d(?![0-9A-Za-z])", path.stem) for path in paths)
    loose = [path.stem for path in paths if len(path.parts) <= 2 and path.stem.isdecimal()]
    loose_are_labels = bool(loose) and not _counts_pictures(loose)

    def label(path: PurePath, by_folder: list[int], by_name: int | None) -> int | None:
        if by_folder and ten_classes:
            return by_folder[-1]
        meant = set(by_folder)
        if by_name is not None and not (by_folder and names_count):
            meant.add(by_name)
        if len(meant) > 1:
            raise _ambiguous(path, f"it could be a {' or a '.join(map(str, sorted(meant)))}")
        if meant or not re.fullmatch(r"\d", path.stem):
            return next(iter(meant), None)
        if len(path.parts) <= 2 and loose_are_labels:
            return int(path.stem)
        raise _ambiguous(path, f"{path.stem} could be its digit, or only its number")

    return list(map(label, paths, folders, names))


def _ambiguous(path: PurePath, why: str) -> UserError:
    return UserError(
        f"The label of {path} is ambiguous: {why}. Give the digit once, as in 7_anything.png or "
        "7/anything.png, with no other folder or file named for a digit."
    )
