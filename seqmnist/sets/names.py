"""The names that users give to classes and files: cleaned, ordered and shortened."""

import math
import re
import unicodedata
from collections.abc import Iterable, Sequence

from seqmnist.errors import UserError, listed

MAX_NAME = 80
_NAMED = 5  # in a message
_TITLE_LETTERS = 24
# Control characters, lone surrogates, and the marks that turn the text after them round.
_UNSHOWN = re.compile("[\x00-\x1f\x7f-\x9f\ud800-\udfff\u202a-\u202e\u2066-\u2069\ufeff]")


def shown(text: str) -> str:
    """A user's text, without what a terminal or a page would act on."""
    return " ".join(_UNSHOWN.sub(" ", unicodedata.normalize("NFC", text)).split())


def class_name(given: object) -> str:
    """7, 7.0 and " 7" are one name, and so are the two ways of writing an é."""
    if isinstance(given, float):
        given = int(given) if given.is_integer() else given if math.isfinite(given) else ""
    name = shown(str(given)) if isinstance(given, str | int | float) else ""
    if not 1 <= len(name) <= MAX_NAME:
        raise UserError(f"A name needs from 1 to {MAX_NAME} characters.")
    return name


def in_natural_order(names: Iterable[str]) -> list[str]:
    """10 comes after 9."""
    return sorted(names, key=lambda name: (re.sub("[0-9]+", lambda n: n[0].zfill(20), name), name))


def some_of(names: list[str]) -> str:
    more = len(names) - _NAMED
    return listed([*names[:_NAMED], f"{more:,} more"] if more > 1 else names, "and")


def in_brief(names: Sequence[str]) -> str:
    """The first few, as a title."""
    every = ", ".join(names)
    start = every[:_TITLE_LETTERS]
    return every if start == every else f"{start.rpartition(', ')[0] or start} …"


def names_in(typed: str, *, several: bool) -> list[str]:
    """With commas between. Spaces will do where they cannot be part of one name."""
    names = [name for name in re.split("[,，、،]", typed) if name.strip()]
    if len(names) == 1 and (several or all(len(word) == 1 for word in names[0].split())):
        names = names[0].split()
    return list(dict.fromkeys(map(class_name, names)))


def brief(name: str, letters: int) -> str:
    """Its end is kept, since that is where numbered names differ."""
    return name if len(name) <= letters else f"{name[: letters - 3]}…{name[-2:]}"


def words_in(name: str) -> list[str]:
    return re.findall("[a-z0-9]+", re.sub("(?<=[a-z])(?=[A-Z])", " ", name).lower())
