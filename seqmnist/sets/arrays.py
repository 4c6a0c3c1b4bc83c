"""A set as arrays, in an .npz or in IDX files."""

import math
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from typing import NamedTuple

import numpy as np

from seqmnist.arrays import Array, Pixels
from seqmnist.errors import UserError
from seqmnist.ink.field import SIDE
from seqmnist.ink.look import Look, look_of
from seqmnist.sets.array_files import array_in, header_of
from seqmnist.sets.array_pixels import as_pixels, as_rgb, black_and_white, chunks_of, upright
from seqmnist.sets.array_roles import Roles, sorted_out
from seqmnist.sets.gathering import Gathering, spread
from seqmnist.sets.labelled import Part
from seqmnist.sets.members import Member
from seqmnist.sets.names import class_name, some_of
from seqmnist.sets.npz import FORMAT

_BYTES_A_PICTURE = 8 * SIDE * SIDE  # allowed, for each picture of the limit
_FACT_BYTES = 1_000_000


class _Arrays(NamedTuple):
    """One part of a set."""

    part: Part
    source: Member
    pictures: Array
    labels: list[str]  # empty where one is no name
    writers: list[str]


def _texts(values: Array) -> list[str]:
    def text(value: object) -> str:
        with suppress(UserError, UnicodeError):
            return class_name(value.decode() if isinstance(value, bytes) else value)
        return ""

    kinds, places = np.unique(values.ravel(), return_inverse=True)
    texts = list(map(text, kinds.tolist()))
    return [texts[place] for place in places.tolist()]


def _loaded(part: Part, roles: Roles, most_bytes: int) -> _Arrays:
    pictures = upright(array_in(roles["pictures"], most_bytes), roles["pictures"])
    labels = array_in(roles["labels"], most_bytes)
    if labels.ndim == 2 and labels.shape[1] > 1 and labels.dtype.kind in "buif":  # one-hot
        labels = labels.argmax(axis=1)
    if labels.size != len(pictures):
        raise UserError(
            f"{roles['pictures']} has {len(pictures):,} pictures, but {roles['labels']} has "
            f"{labels.size:,} labels."
        )
    writers = array_in(roles["writers"], most_bytes) if "writers" in roles else np.zeros(0)
    known = _texts(writers) if writers.size == labels.size else [""] * labels.size
    return _Arrays(part, roles["pictures"], pictures, _texts(labels), known)


def _naming(names: list[str], labels: set[str]) -> dict[str, str]:
    """A list of names is for labels that count from 0, or else from 1."""
    for first in (0, 1):
        naming = {str(number): name for number, name in enumerate(names, first)}
        if labels <= naming.keys() and all(names):
            return naming
    if labels <= set(names):
        return {}
    raise UserError(f"Its {len(names)} names do not fit its labels: {some_of(sorted(labels))}.")


def _prepared(one: _Arrays, look: Look, ends: tuple[float, float]) -> Iterator[Pixels | UserError]:
    for chunk in chunks_of(one.pictures):
        pixels = as_pixels(chunk, *ends)
        ready = look.of_ready(pixels[..., 0]) if chunk.shape[1:] == (SIDE, SIDE, 1) else None
        for at in range(len(chunk)):
            try:
                if chunk.dtype.kind == "f" and not np.isfinite(chunk[at]).all():
                    raise UserError("Some of its pixels are not numbers.")
                yield look.of_picture(as_rgb(pixels[at])) if ready is None else ready[at]
            except UserError as error:
                yield error


def read_arrays(members: Sequence[Member], into: Gathering, naming: Mapping[str, str] = {}) -> None:
    """`naming` gives labels their names, unless an array does."""
    roles, facts = sorted_out(members, into.notes)
    stated = {fact: _texts(array_in(member, _FACT_BYTES)) for fact, member in facts.items()}
    own_look = next((look for look in Look if stated.get("look") == [look]), None)
    if own_look and stated.get("format") != [str(FORMAT)]:
        raise UserError(f"It is of a later format than {FORMAT}. Open it with a newer seqmnist.")
    total = sum(math.prod(header_of(one["pictures"]).shape[:1]) for one in roles.values())
    into.limits.check(pictures=total)

    parts = [_loaded(*pair, into.limits.pictures * _BYTES_A_PICTURE) for pair in roles.items()]
    labels = {label for one in parts for label in one.labels if label}
    into.limits.check(classes=len(labels))
    if "names" in stated:
        into.names, naming = stated["names"], _naming(stated["names"], labels)
    ends = black_and_white(one.pictures for one in parts)
    sample = (
        as_rgb(as_pixels(parts[0].pictures[at], *ends))
        for at in spread(range(len(parts[0].labels)))
    )
    look = into.look = into.look or own_look or look_of(sample)

    for one in parts:
        for at, seen in enumerate(_prepared(one, look, ends)):
            name = naming.get(one.labels[at], one.labels[at])
            if isinstance(seen, UserError) or not name:
                why = seen if name else "Its label is no name."
                into.leave_out(f"{one.source}[{at}]", why, name, one.part)
            else:
                into.add(seen, name, one.part, one.writers[at])
            into.reached(into.count / total)
