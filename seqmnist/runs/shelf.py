"""One person's view of the sets on Teach: their own, and those that the teacher has opened."""

from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from seqmnist.errors import UserError
from seqmnist.paths import home
from seqmnist.runs import limits
from seqmnist.runs.desk import Desk
from seqmnist.runs.model import Model
from seqmnist.runs.run import TEACHER, Run, new_id
from seqmnist.sets.collection import Collection, Summary
from seqmnist.sets.labelled import Labelled

GONE = "The set that you had open has been deleted, or the teacher has closed it."


def _folder(owner: str) -> Path:
    return home() / "collections" / (owner or "teacher")


def _files(owner: str) -> list[Path]:
    """The one that was last changed comes first."""
    changed = {}
    for file in _folder(owner).glob("*.sqlite"):
        with suppress(OSError):  # it has just been deleted
            changed[file] = file.stat().st_mtime
    return sorted(changed, key=changed.__getitem__, reverse=True)


@dataclass(frozen=True)
class Shelf:
    desk: Desk

    def collections(self) -> dict[str, Collection]:
        owner = self.desk.owner
        found = [Collection(file, self.desk.set_limits) for file in _files(owner)]
        for file in _files(TEACHER) if owner != TEACHER else ():
            pool = Collection(file, limits.POOLED, writer=owner)
            with suppress(UserError):
                found += [pool] * pool.is_pool()
        return {one.id: one for one in found}

    def open(self, set_id: str) -> Collection:
        if found := self.collections().get(set_id):
            return found
        raise UserError(GONE)

    def create(self, found: Labelled, title: str = "", set_id: str = "") -> Collection:
        """Asked twice with one `set_id`, it makes one."""
        if made := self.collections().get(set_id):
            return made
        self.check_room()
        path = _folder(self.desk.owner) / f"{set_id or new_id()}.sqlite"
        return Collection.create(path, self.desk.set_limits, found, title)

    def check_room(self) -> None:
        if self.desk.owner != TEACHER:
            limits.check_sets(len(_files(self.desk.owner)) + 1)

    def run_of(self, collection: Collection, summary: Summary) -> Run | None:
        """The last that was started on it, unless that has been deleted."""
        with suppress(UserError):
            return self._trainer(collection).get(summary.run)
        return None

    def model_of(self, collection: Collection, run: Run) -> Model:
        """A student may draw for a pool's model here, and nowhere else: its run holds the pool."""
        return self._trainer(collection).model(run.id)

    def _trainer(self, collection: Collection) -> Desk:
        return Desk(self.desk.scheduler) if collection.writer else self.desk
