"""A set as arrays, in an .npz or in IDX files. Their names say which array is which."""

import math
import re
from collections import defaultdict
from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np

from seqmnist.arrays import Array, Pixels
from seqmnist.errors import UserError
from seqmnist.ink.decode import MAX_MEGAPIXELS
from seqmnist.ink.field import SIDE
from seqmnist.ink.look import Look, look_of
from seqmnist.sets.array_files import array_in, header_of
from seqmnist.sets.gathering import Gathering, spread
from seqmnist.sets.labelled import PART_WORDS, Part, class_name, some_of
from seqmnist.sets.members import Member
from seqmnist.sets.npz import FORMAT

_ROLES = {
    **dict.fromkeys(("names", "classes"), "names"),
    **dict.fromkeys(("writer", "writers"), "writers"),
    **dict.fromkeys(("y", "label", "labels", "target", "targets"), "labels"),
    **dict.fromkeys(("x", "image", "images", "imgs", "pixels", "data"), "pictures"),
    **{fact: fact for fact in ("look", "format")},
}
_BYTES_A_PICTURE = 8 * SIDE * SIDE  # allowed, for each picture of the limit
_CHUNK = 2000


class _Arrays(NamedTuple):
    """One part of a set."""

    pictures: Array
    names: list[str]
    writers: list[str]


def words_in(name: str) -> list[str]:
    return re.findall("[a-z0-9]+", re.sub("(?<=[a-z])(?=[A-Z])", " ", name).lower())


def _sorted_out(members: Sequence[Member]) -> dict[Part, dict[str, Member]]:
    """Of two that would do, the one with the plainer name: x_train before x_train_noisy."""
    found: dict[Part, dict[str, Member]] = defaultdict(dict)
    unnamed = []
    for member in sorted(members, key=lambda member: len(member.name)):
        nearest_first = [words_in(name) for name in reversed(member.path)]
        part = next((PART_WORDS[w] for one in nearest_first for w in one if w in PART_WORDS), None)
        roles = found[part or Part.TRAINING]
        if role := next((_ROLES[word] for word in _ROLES if word in nearest_first[0]), None):
            roles.setdefault(role, member)
        elif "arr" in nearest_first[0] or not member.name.endswith(".npy"):
            unnamed.append((roles, member))
    for roles, member in unnamed:
        roles.setdefault("labels" if len(header_of(member).shape) == 1 else "pictures", member)
    if len(unnamed) > sum(map(len, found.values())):
        raise _unclear(members)
    return found


def _unclear(members: Sequence[Member]) -> UserError:
    arrays = some_of([str(member).removesuffix(".npy") for member in members])
    return UserError(
        f"It is not clear which of its arrays are the pictures and their labels: it has {arrays}. "
        "Name them x_train and y_train, and any test part x_test and y_test."
    )


def _upright(pictures: Array, member: Member) -> Array:
    """As (count, height, width, 1 or 3 colours)."""
    if pictures.ndim == 2 and (side := math.isqrt(pictures.shape[1])) ** 2 == pictures.shape[1]:
        pictures = pictures.reshape(len(pictures), side, side)
    if pictures.ndim == 3:
        pictures = pictures[..., None]
    if pictures.ndim == 4 and pictures.shape[1] in (1, 3) and pictures.shape[3] > 4:
        pictures = pictures.transpose(0, 2, 3, 1)
    is_plain = pictures.ndim == 4 and pictures.shape[3] in (1, 3) and pictures.dtype.kind in "buif"
    if not (is_plain and 1 < math.prod(pictures.shape[1:3]) <= MAX_MEGAPIXELS * 1e6):
        raise UserError(
            f"{member} holds no pictures: it is {pictures.dtype} of shape {pictures.shape}, and "
            "should be numbers of a shape like (count, 28, 28)."
        )
    # EMNIST stores each picture column by column.
    return pictures.swapaxes(1, 2) if member.name.startswith("emnist") else pictures


def _texts(values: Array, member: Member) -> list[str]:
    kinds, places = np.unique(values.ravel(), return_inverse=True)
    try:
        names = [
            class_name(one.decode() if isinstance(one, bytes) else one) for one in kinds.tolist()
        ]
    except (UserError, UnicodeError) as error:
        raise UserError(f"{member}: {error}") from None
    return [names[place] for place in places.tolist()]


def _part(roles: Mapping[str, Member], names: Mapping[str, str], most_bytes: int) -> _Arrays:
    pictures = _upright(array_in(roles["pictures"], most_bytes), roles["pictures"])
    labels = array_in(roles["labels"], most_bytes)
    if labels.ndim == 2 and labels.shape[1] > 1 and labels.dtype.kind in "buif":  # one-hot
        labels = labels.argmax(axis=1)
    if labels.size != len(pictures):
        raise UserError(
            f"{roles['pictures']} has {len(pictures):,} pictures, but {roles['labels']} has "
            f"{labels.size:,} labels."
        )
    writers = array_in(roles["writers"], most_bytes) if "writers" in roles else np.zeros(0)
    known = _texts(writers, roles["writers"]) if writers.size else []
    return _Arrays(
        pictures,
        [names.get(label, label) for label in _texts(labels, roles["labels"])],
        ["" if one == "0" else one for one in known]
        if len(known) == labels.size
        else [""] * labels.size,
    )


def _range_of(parts: Sequence[_Arrays]) -> tuple[float, float]:
    """What stands for black and for white: 0 and 1, 0 and 255, or else the ends."""
    chunks = (
        one.pictures[at : at + _CHUNK] for one in parts for at in range(0, len(one.names), _CHUNK)
    )
    ends = [
        (c.min(initial=0, where=(ok := np.isfinite(c))), c.max(initial=0, where=ok)) for c in chunks
    ]
    low, high = float(np.min(ends, initial=0)), float(np.max(ends, initial=0))
    dimmest = 1 if parts[0].pictures.dtype == np.uint8 else 32  # scikit-learn's digits reach 16
    return (0, 255) if low == 0 and dimmest < high <= 255 else (low, max(high, 1))


def _as_pixels(pictures: Array, low: float, high: float) -> Pixels:
    if pictures.dtype == np.uint8 and (low, high) == (0, 255):
        return pictures
    scaled = np.nan_to_num((pictures - np.float64(low)) * (255 / (high - low)))
    return scaled.clip(0, 255).round().astype(np.uint8)


def _rgb(picture: Pixels) -> Pixels:
    return np.ascontiguousarray(np.broadcast_to(picture, (*picture.shape[:2], 3)))


def read_arrays(members: Sequence[Member], into: Gathering, names: Mapping[str, str] = {}) -> None:
    """`names` are for labels that are numbers, unless an array has them."""
    found = _sorted_out(members)
    most_bytes, facts = into.limits.pictures * _BYTES_A_PICTURE, found[Part.TRAINING]
    stated = {
        fact: _texts(array_in(facts[fact], 100_000), facts[fact])
        for fact in facts.keys() & {"look", "format", "names"}
    }
    if "look" in stated and stated.get("format", [str(FORMAT)]) != [str(FORMAT)]:
        raise UserError(f"It is of a later format than {FORMAT}. Open it with a newer seqmnist.")
    whole = {
        part: roles for part, roles in sorted(found.items()) if {"pictures", "labels"} <= {*roles}
    }
    if not whole:
        raise _unclear(members)
    for roles in (roles for part, roles in found.items() if part not in whole):
        into.notes += [
            f"{roles[one]} is left out. It has no partner."
            for one in {*roles} & {"pictures", "labels"}
        ]
    total = sum(math.prod(header_of(roles["pictures"]).shape[:1]) for roles in whole.values())
    into.limits.check(pictures=total)

    into.names = stated.get("names", [])
    names = {str(number): name for number, name in enumerate(into.names)} or names
    parts = {part: _part(roles, names, most_bytes) for part, roles in whole.items()}
    into.check_ahead((name for one in parts.values() for name in one.names), total)
    ends = _range_of(list(parts.values()))
    into.look = into.look or next((one for one in Look if [one] == stated.get("look")), None)
    sample = spread(list(max(parts.values(), key=lambda one: len(one.names)).pictures))
    look = into.look = into.look or look_of(_rgb(_as_pixels(one, *ends)) for one in sample)
    done = 0
    for part, (pictures, classes, writers) in parts.items():
        is_ready = pictures.shape[1:] == (SIDE, SIDE, 1)
        for start in range(0, len(pictures), _CHUNK):
            given = pictures[start : start + _CHUNK]
            pixels = _as_pixels(given, *ends)
            ready = look.of_ready(pixels[..., 0]) if is_ready else None
            for at in range(len(given)):
                name, done = classes[start + at], done + 1
                try:
                    if given.dtype.kind == "f" and not np.isfinite(given[at]).all():
                        raise UserError("Some of its pixels are not numbers.")
                    seen = look.of_picture(_rgb(pixels[at])) if ready is None else ready[at]
                except UserError as error:
                    into.leave_out(f"{whole[part]['pictures']}[{start + at}]", error, name, part)
                else:
                    into.add(seen, name, part, writers[start + at])
                into.reached(done / total)
