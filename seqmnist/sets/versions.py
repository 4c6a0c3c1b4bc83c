"""A set as it was when a run began: one file for each content, whichever runs use it."""

import hashlib
import io
import json
import threading
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import IO, Self

import numpy as np
from cachetools import LRUCache
from filelock import FileLock

from seqmnist.data.examples import Examples
from seqmnist.errors import UserError
from seqmnist.files import replace_file
from seqmnist.ink.field import SIDE
from seqmnist.ink.look import Look
from seqmnist.paths import home
from seqmnist.sets.array_files import array_in
from seqmnist.sets.labelled import LIMITS, Labelled, Limits, Part
from seqmnist.sets.members import DAMAGE, in_zip
from seqmnist.sets.names import class_name
from seqmnist.sets.npz import PART_KEYS, as_npz
from seqmnist.sets.split import split

ID_PATTERN = "set-[0-9a-f]{24}"
_HELD_BYTES = 2 * LIMITS.pictures * SIDE * SIDE


class MissingSetError(UserError):
    """On a worker, this asks for the set to be sent."""


@dataclass(frozen=True)
class Version:
    names: tuple[str, ...]
    look: Look
    parts: dict[Part, Examples]
    strangers: int  # the test part's writers, if none of them wrote in the training part

    @classmethod
    def of(cls, given: Labelled) -> tuple[Self, list[str]]:
        """And a message for what is left out."""
        found, order, notes = split(given)
        examples = Examples(found.pixels, found.labels)
        parts = {part: examples[order[found.parts[order] == part]] for part in Part}
        trained, tested = (
            set(found.writers[found.parts == one]) for one in (Part.TRAINING, Part.TEST)
        )
        strangers = 0 if tested & (trained | {0}) else len(tested)
        return cls(found.names, found.look, parts, strangers), notes

    @cached_property
    def id(self) -> str:
        counts = [len(self.parts[part]) for part in Part]
        digest = hashlib.sha256(
            json.dumps([self.names, self.look, self.strangers, counts]).encode()
        )
        for part in Part:
            digest.update(np.ascontiguousarray(self.parts[part].pixels).data)
            digest.update(self.parts[part].labels.astype("<i4").tobytes())
        return f"set-{digest.hexdigest()[:24]}"

    @property
    def size(self) -> int:
        return sum(part.pixels.nbytes for part in self.parts.values())

    def packed(self) -> bytes:
        arrays = {"strangers": np.array(self.strangers)}
        for part, key in PART_KEYS.items():
            arrays |= {f"x_{key}": self.parts[part].pixels, f"y_{key}": self.parts[part].labels}
        return as_npz(self.names, self.look, arrays)

    @classmethod
    def unpacked(cls, file: IO[bytes], set_id: str, limits: Limits = LIMITS) -> Self:
        """Raises ValueError unless it is, byte for byte, the set with that id."""
        most = limits.pictures * SIDE * SIDE
        try:
            members = {one.name[:-4]: one for one in in_zip(file, file.seek(0, 2), limits)}
            facts = {key: array_in(members[key], 100_000) for key in ("names", "look", "strangers")}
            names, parts = tuple(map(class_name, facts["names"].tolist())), {}
            for part, key in PART_KEYS.items():
                pixels, labels = (array_in(members[f"{axis}_{key}"], most) for axis in "xy")
                parts[part], most = Examples(pixels, labels.astype(np.int32)), most - pixels.nbytes
                is_sound = pixels.shape == (labels.size, SIDE, SIDE) and pixels.dtype == np.uint8
                if not (is_sound and labels.ndim == 1 and np.isin(labels, range(len(names))).all()):
                    raise ValueError("its pictures and labels do not fit")
            version = cls(names, Look(facts["look"].item()), parts, int(facts["strangers"].item()))
        except (KeyError, TypeError, UserError, *DAMAGE) as error:
            raise ValueError(f"its data set is damaged: {error}") from None
        if version.id != set_id:
            raise ValueError("its data set has been changed")
        return version


_HELD = LRUCache[str, Version](_HELD_BYTES, lambda version: version.size)
_HOLDING, _LOADING = threading.Lock(), threading.Lock()


def file_of(set_id: str) -> Path:
    return home() / "sets" / f"{set_id}.npz"


def hold(version: Version) -> None:
    """In memory alone, until a run is started on it."""
    with _HOLDING:
        _HELD[version.id] = version


def _held(set_id: str) -> Version | None:
    with _HOLDING:
        return _HELD.get(set_id)


def load(set_id: str) -> Version:
    if version := _held(set_id):
        return version
    with _LOADING:  # so that pages that ask together read it once
        if not (version := _held(set_id)):
            try:
                version = Version.unpacked(io.BytesIO(stored_bytes(set_id)), set_id)
            except ValueError as error:
                raise MissingSetError(f"This run cannot be used: {error}.") from None
            hold(version)
    return version


def stored_bytes(set_id: str) -> bytes:
    try:
        return file_of(set_id).read_bytes()
    except OSError:
        raise MissingSetError(f"This run's data set, sets/{set_id}.npz, is missing.") from None


@contextmanager
def in_step_with_runs() -> Iterator[None]:
    """While a run is stored with its set, no other process may find that set unused."""
    try:
        (folder := home() / "sets").mkdir(mode=0o700, parents=True, exist_ok=True)
        with FileLock(folder / "lock"):
            yield
    except OSError as error:
        raise UserError(
            f"The data set could not be stored in {home()}: {error.strerror}. Free some space, or "
            "set SEQMNIST_HOME to a folder you can write to."
        ) from None


def store(set_id: str) -> None:
    if not zipfile.is_zipfile(file_of(set_id)):
        replace_file(file_of(set_id), load(set_id).packed())


def discard(set_id: str) -> None:
    with suppress(OSError):
        file_of(set_id).unlink()
