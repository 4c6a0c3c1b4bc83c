"""Runs on disk, a folder each.

run.json names the step, and so the checkpoint file, that is current. It is replaced
last and atomically, so a process killed at any moment leaves a whole run. Whoever
changes a run holds its lock; readers need none.
"""

import json
import re
import shutil
import zipfile
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager, suppress
from functools import lru_cache
from pathlib import Path
from typing import BinaryIO, TypeVar

from filelock import BaseFileLock, FileLock, Timeout
from pydantic import ValidationError

from seqmnist.arrays import Array
from seqmnist.errors import UserError, first_problem
from seqmnist.files import replace_file
from seqmnist.runs import arrays_file
from seqmnist.runs.run import FORMAT, ID_PATTERN, Run
from seqmnist.sets import versions
from seqmnist.tasks.own import OwnData
from seqmnist.training.slices import Checkpoint

RECORD = "run.json"
T = TypeVar("T")


def checkpoint_file(step: int) -> str:
    return f"checkpoint-{step}.npz"


def snapshot_file(step: int) -> str:
    return f"snapshot-{step}.npz"


def parse_run(text: bytes) -> Run:
    """Raises ValueError, with a cause fit to show."""
    try:
        return Run.model_validate_json(text)
    except ValidationError as error:
        if any(problem["loc"] == ("format",) for problem in error.errors()):
            found = json.loads(text)["format"]
            raise ValueError(
                f"its format is {found!r:.20}, and this seqmnist stops at {FORMAT}; try a newer one"
            ) from None
        raise ValueError(f"{RECORD}: {first_problem(error)}") from None


@lru_cache(maxsize=4096)
def _ends_as_a_zip(file: Path, size: int) -> bool:
    return zipfile.is_zipfile(file)


@contextmanager
def _with_its_set(run: Run) -> Iterator[None]:
    if not isinstance(run.recipe.task, OwnData):
        yield
        return
    with versions.in_step_with_runs():
        versions.store(run.recipe.task.id)
        yield


class Store:
    def __init__(self, root: Path) -> None:
        self.root = root
        self._parsed: dict[str, tuple[tuple[int, int], Run]] = {}

    def folder(self, run_id: str) -> Path:
        if not re.fullmatch(ID_PATTERN, run_id):
            raise UserError(f"There is no run {run_id!r:.60}.")
        return self.root / run_id

    def ids(self) -> list[str]:
        return [name for name in self._folders() if (self.root / name / RECORD).exists()]

    def runs(
        self, owner: str | None = None, held: Mapping[str, Run] | None = None
    ) -> tuple[list[Run], dict[str, str]]:
        """The runs that open, newest first, and a message for each one that does not.

        Every page asks for this. So runs known to be another `owner`'s are not looked at
        again, and nor are those `held` in memory by the caller.
        """
        runs, damaged = [], {}
        for run_id in self._folders():
            known = self._parsed.get(run_id)
            if known and owner not in (None, known[1].owner):
                continue
            try:
                run = (held or {}).get(run_id) or self._listed(run_id)
                if owner in (None, run.owner):
                    runs.append(run)
            except UserError as error:
                if (self.root / run_id / RECORD).exists():  # else it is being added or deleted
                    damaged[run_id] = str(error)
        return sorted(runs, key=lambda run: run.created, reverse=True), damaged

    def load(self, run_id: str) -> Run:
        run = self._record(run_id)
        if run.active and not self._claimed(run_id):
            return self._record(run_id).abandoned()  # its trainer may have finished just now
        return run

    def checkpoint(self, run_id: str) -> tuple[Run, Checkpoint]:
        """The newest checkpoint, with the record that belongs to it."""
        while True:
            run = self.load(run_id)
            try:
                return run, self._checkpoint_of(run)
            except UserError:
                if self.load(run_id).step == run.step:  # else a trainer has just moved it on
                    raise

    def snapshot(self, run: Run, step: int) -> Array:
        return self._read(
            run.id, snapshot_file(step), lambda file: arrays_file.unpack_weights(run.recipe, file)
        )

    def claim(self, run_id: str) -> BaseFileLock:
        """Take the right to change a run. The system frees it if this process dies."""
        lock = self._lock(run_id)
        with self._writing(run_id):
            self.folder(run_id).mkdir(parents=True, exist_ok=True)
            try:
                lock.acquire(timeout=0.5)
            except Timeout:
                raise UserError(f"Run {run_id} is being trained by another process.") from None
        return lock

    def save(
        self,
        run: Run,
        checkpoint: Checkpoint | None = None,
        snapshots: Mapping[int, Array] | None = None,
    ) -> None:
        """The caller holds the claim. Without a checkpoint, the stored one must be current."""
        folder, current = self.folder(run.id), checkpoint_file(run.step)
        with self._writing(run.id):
            for step, weights in (snapshots or {}).items():
                replace_file(
                    folder / snapshot_file(step), arrays_file.pack_weights(run.recipe, weights)
                )
            if checkpoint:
                replace_file(folder / current, arrays_file.pack_checkpoint(run.recipe, checkpoint))
            replace_file(folder / RECORD, run.model_dump_json().encode())
        for old in [*folder.glob("checkpoint-*"), *folder.glob("*.draft")]:
            if old.name != current:
                with suppress(OSError):  # Windows refuses while it is read; the next save retries
                    old.unlink()

    def add(self, run: Run, checkpoint: Checkpoint, snapshots: Mapping[int, Array]) -> BaseFileLock:
        """Store a new run, whole or not at all, and return its claim."""
        claim = self.claim(run.id)
        try:
            with _with_its_set(run):
                self.save(run, checkpoint, snapshots)
        except UserError:
            claim.release()
            shutil.rmtree(self.folder(run.id), ignore_errors=True)
            raise
        return claim

    @contextmanager
    def claimed(self, run_id: str) -> Iterator[None]:
        lock = self.claim(run_id)
        try:
            yield
        finally:
            lock.release()

    def delete(self, run_id: str) -> None:
        """A version of a set goes with the last run that uses it."""
        with self.claimed(run_id), self._writing(run_id):
            used = self._sets_of(run_id)
            (self.folder(run_id) / RECORD).unlink(missing_ok=True)
        shutil.rmtree(self.folder(run_id), ignore_errors=True)
        self._parsed.pop(run_id, None)
        if used:
            with versions.in_step_with_runs():
                for set_id in used.difference(*map(self._sets_of, self.ids())):
                    versions.discard(set_id)

    def _sets_of(self, run_id: str) -> set[str]:
        """From the record's text, so that a run that is damaged or of a later format keeps its."""
        with suppress(FileNotFoundError):
            text = (self.folder(run_id) / RECORD).read_text("utf-8", "replace")
            return set(re.findall(versions.ID_PATTERN, text))
        return set()

    def _folders(self) -> list[str]:
        return [path.name for path in self.root.glob("*") if re.fullmatch(ID_PATTERN, path.name)]

    def _listed(self, run_id: str) -> Run:
        """Weights are too large to read for a list, but a file that is missing or cut is plain."""
        run = self.load(run_id)
        if isinstance(task := run.recipe.task, OwnData) and not versions.file_of(task.id).exists():
            raise UserError(f"Run {run_id} is damaged (its data, sets/{task.id}.npz, is missing).")
        file = self.folder(run_id) / checkpoint_file(run.step)
        with suppress(OSError):
            if _ends_as_a_zip(file, file.stat().st_size):
                return run
        return self.checkpoint(run_id)[0]

    def _checkpoint_of(self, run: Run) -> Checkpoint:
        return self._read(
            run.id,
            checkpoint_file(run.step),
            lambda file: arrays_file.unpack_checkpoint(run.recipe, run.step, file),
        )

    def _record(self, run_id: str) -> Run:
        try:
            facts = (self.folder(run_id) / RECORD).stat()
        except OSError:
            raise UserError(f"There is no run {run_id!r}.") from None
        version = (facts.st_ino, facts.st_mtime_ns)
        known = self._parsed.get(run_id)
        if known is None or known[0] != version:
            # The folder's name is the id, so that a copied folder is a run of its own.
            run = self._read(run_id, RECORD, lambda file: parse_run(file.read())).but(id=run_id)
            known = self._parsed[run_id] = (version, run)
        return known[1]

    def _read(self, run_id: str, name: str, parse: Callable[[BinaryIO], T]) -> T:
        try:
            with (self.folder(run_id) / name).open("rb") as file:
                return parse(file)
        except arrays_file.DAMAGE as error:
            cause = error.strerror if isinstance(error, OSError) else str(error)
            where = "" if name == RECORD and isinstance(error, ValueError) else f"{name}: "
            raise UserError(f"Run {run_id} is damaged ({where}{cause}).") from None

    def _lock(self, run_id: str) -> BaseFileLock:
        return FileLock(self.folder(run_id) / "lock", thread_local=False)

    def _claimed(self, run_id: str) -> bool:
        try:
            with self._lock(run_id).acquire(blocking=False):
                return False
        except Timeout:
            return True
        except OSError:  # nobody trains in a store that cannot be written
            return False

    @contextmanager
    def _writing(self, run_id: str) -> Iterator[None]:
        try:
            yield
        except OSError as error:
            raise UserError(
                f"Run {run_id} could not be stored in {self.root}: {error.strerror}. Earlier runs "
                "are unharmed. Free some space, or set SEQMNIST_HOME to a folder you can write to."
            ) from None
