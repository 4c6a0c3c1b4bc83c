"""The shapes that people have set up and not yet started, to be compiled while they choose."""

import time
from collections.abc import Iterable

from seqmnist.network.weights import work_each
from seqmnist.recipe import Recipe

_SECONDS = 30  # after which they have started it, or thought again
# Of `work_each` × batch size. Compiling takes a real step, which nobody could stop.
_MOST_WORK = 2_000_000_000


class Rehearsals:
    """One for each person: their latest."""

    def __init__(self) -> None:
        self._chosen: dict[str, Recipe] = {}
        self._due: dict[str, float] = {}  # until when each one's is worth compiling

    def is_new(self, owner: str, shape: Recipe) -> bool:
        """A page that is only redrawn must not wake the worker that Stop has just ended."""
        return self._chosen.get(owner) != shape

    def expect(self, owner: str, shape: Recipe) -> None:
        is_small = work_each(shape) * shape.batch_size <= _MOST_WORK
        self._chosen[owner], self._due[owner] = shape, time.monotonic() + _SECONDS * is_small

    def next(self, seen_to: Iterable[Recipe]) -> Recipe | None:
        """Those that have been `seen_to` are crossed off."""
        done, now = set(seen_to) if self._due else set(), time.monotonic()
        self._due = {
            owner: due
            for owner, due in self._due.items()
            if due > now and self._chosen[owner] not in done
        }
        return next((self._chosen[owner] for owner in self._due), None)

    def forget_all(self) -> None:
        self._due = {}
