"""What handwriting is meant to be, from a record's label or from a picture's path alone."""

import re
from collections import Counter
from collections.abc import Sequence
from pathlib import PurePath

from seqmnist.errors import UserError

_WORDS = ("zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine")
DIGITS = len(_WORDS)
_LABEL = re.compile(rf"(?:(?:digit|class|label|number)[ _-]?)?(\d|{'|'.join(_WORDS)})(?:'?e?s)?")
BETWEEN_LINES = "-"
# Cameras name pictures for the moment, as in 20260312_101500.jpg or 2026-03-12_x.jpg.
_NUMBER_NAME = re.compile(r"(?!20\d{6}_\d{6}|20\d\d-\d\d-\d\d_)([0-9][-0-9]*[0-9])_")


def label_text(label: object) -> str | None:
    """7, 7.0 and " 7" are one label. Only text can start with a zero."""
    text = str(label).strip().removesuffix(".0")
    return text if re.fullmatch("[0-9]+", text) else None


def _spelt_out(name: str) -> int | None:
    found = _LABEL.fullmatch(name.lower())
    return found and (int(found[1]) if found[1].isdigit() else _WORDS.index(found[1]))


def _of_name(stem: str) -> int | None:
    """7_x.png may be a 7. In 7.png the number more often counts the pictures."""
    if stem.isdecimal():
        return None
    return int(stem[0]) if re.match(r"\d(?![0-9A-Za-z]|[.,]\d+_)", stem) else _spelt_out(stem)


def labels_of(paths: Sequence[PurePath]) -> list[str | None]:
    """Each path starts with the folder that was named. An ambiguous one is refused."""
    folders = [[d for d in map(_spelt_out, path.parent.parts) if d is not None] for path in paths]
    names = [_of_name(path.stem) for path in paths]
    innermost = {found[-1] for found in folders if found}
    others = {*names, *(digit for found in folders for digit in found[:-1])} - {None}
    # Writers and weeks may be numbered too, but they seldom run from 0 to 9.
    ten_classes = len(innermost) == DIGITS > len(others)
    counted = {path.parent for path in paths if re.match(r"[1-9]\d+(_|$)", path.stem)}
    bare = Counter(path.parent for path in paths if re.fullmatch(r"\d", path.stem))

    def label(path: PurePath, by_folder: list[int], by_name: int | None) -> int | str | None:
        if by_folder and ten_classes:
            return by_folder[-1]
        if not by_folder and (number := _NUMBER_NAME.match(path.stem)):
            return number[1]
        is_bare, meant = re.fullmatch(r"\d", path.stem), set(by_folder)
        if is_bare and path.parent not in counted:
            # 0.png to 9.png, and no more, may well be one of each.
            is_full_set = bare[path.parent] == DIGITS
            if by_folder and is_full_set:
                meant.add(int(path.stem))
            elif not by_folder and len(path.parts) <= 2 and (is_full_set or len(paths) == 1):
                return int(path.stem)
        if by_name is not None and not (by_folder and path.parent in counted):
            meant.add(by_name)
        if len(meant) > 1:
            raise _ambiguous(path, f"it could be a {' or a '.join(map(str, sorted(meant)))}")
        if is_bare and not meant:
            raise _ambiguous(path, f"{path.stem} could be its digit, or only its number")
        return next(iter(meant), None)

    return [None if one is None else str(one) for one in map(label, paths, folders, names)]


def _ambiguous(path: PurePath, why: str) -> UserError:
    return UserError(
        f"The label of {path} is ambiguous: {why}. Give the digit once, as in 7_anything.png or "
        "7/anything.png, with no other folder or file named for a digit."
    )
