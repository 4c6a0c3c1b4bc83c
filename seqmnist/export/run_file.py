"""A run as one file: a zip of its folder. Opening one checks everything and executes nothing."""

import io
import re
import zipfile
import zlib
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import BinaryIO

from seqmnist.arrays import Array
from seqmnist.errors import UserError
from seqmnist.ink.field import SIDE
from seqmnist.network.weights import Network, parameter_count
from seqmnist.runs import arrays_file
from seqmnist.runs.desk import Desk
from seqmnist.runs.model import Model
from seqmnist.runs.run import MAX_NAME, TEACHER, Run
from seqmnist.runs.store import RECORD, checkpoint_file, parse_run, snapshot_file
from seqmnist.sets import versions
from seqmnist.sets.labelled import LIMITS, Limits
from seqmnist.sets.names import shown
from seqmnist.tasks.own import OwnData
from seqmnist.training.slices import Checkpoint

_RECORD_BYTES = 10_000_000
_HEADER_BYTES = 100_000
DATA, ABOUT = "data.npz", "ABOUT.txt"


def contents(run: Run) -> str:
    """What someone should know before they pass its file on."""
    task = run.recipe.task
    if not isinstance(task, OwnData):
        return "It holds none of your drawings or pictures."
    return (
        f"It holds the {task.example_count:,} {task.nouns} of its data set, with no writers' names."
    )


def pack_data(desk: Desk, name: str) -> bytes:
    task = desk.get_any(name).recipe.task
    if not isinstance(task, OwnData):
        raise UserError(f"{name} has no data of its own: it was trained on what seqmnist ships.")
    return versions.stored_bytes(task.id)


def pack_run(desk: Desk, name: str, author: str | None = None) -> bytes:
    """With no `author`, a run keeps the one that it came with."""
    run, checkpoint = desk.checkpoint(name)
    run = run if author is None else run.but(author=shown(author))
    if len(run.author) > MAX_NAME:
        raise UserError(f"An author's name may have {MAX_NAME} characters.")
    status = "paused" if run.active else run.status
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        # A message may name a folder on this machine.
        message = run.message if status == "diverged" else ""
        record = run.but(owner=TEACHER, group=None, status=status, message=message, held=False)
        archive.writestr(RECORD, record.model_dump_json())
        archive.writestr(ABOUT, f"This is a seqmnist run. {contents(run)}\n")
        if isinstance(run.recipe.task, OwnData):
            archive.writestr(DATA, pack_data(desk, name))
        archive.writestr(
            checkpoint_file(run.step), arrays_file.pack_checkpoint(run.recipe, checkpoint)
        )
        for step in run.snapshots:
            weights = desk.snapshot(run, step)
            archive.writestr(snapshot_file(step), arrays_file.pack_weights(run.recipe, weights))
    return buffer.getvalue()


def _member(archive: zipfile.ZipFile, name: str, most_bytes: int) -> BinaryIO:
    """Zipped again by hand, the files may lie in a folder."""
    found = [one for one in archive.namelist() if re.split(r"[/\\]", one)[-1] == name]
    if len(found) > 1:
        raise UserError("This file holds several runs. Open them one at a time.")
    if not found:
        if any(one.lower().endswith(".seqmnist") for one in archive.namelist()):
            raise UserError("This is a zip around the run file. Unzip it, and open that.")
        raise ValueError(f"it has no {name}")
    with archive.open(found[0]) as member:
        content = member.read(most_bytes + 1)
    if len(content) > most_bytes:
        raise ValueError(f"{name} is too large")
    return io.BytesIO(content)


def _take_data(limits: Limits, archive: zipfile.ZipFile, task: OwnData) -> None:
    limits.check(len(task.classes), task.example_count)
    file = _member(archive, DATA, task.example_count * (SIDE * SIDE + 10) + 2 * _HEADER_BYTES)
    if OwnData.of(versions.Version.unpacked(file, task.id, limits)) != task:
        raise ValueError(f"{DATA} is not the set that the run describes")


@dataclass(frozen=True)
class RunFile:
    run: Run
    checkpoint: Checkpoint
    snapshots: dict[int, Array]

    @property
    def model(self) -> Model:
        network = Network.of(self.run.recipe, self.checkpoint.weights)
        return Model(self.run, network, lambda _, step: self.snapshots[step])


def _unpack(
    file: BinaryIO, limits: Limits = LIMITS, check: Callable[[Run], None] = lambda _: None
) -> RunFile:
    """`check` may refuse the run before its weights are read."""
    try:
        with zipfile.ZipFile(file) as archive:
            check(run := parse_run(_member(archive, RECORD, _RECORD_BYTES).read()))
            recipe, size = run.recipe, 4 * parameter_count(run.recipe) + _HEADER_BYTES
            checkpoint = arrays_file.unpack_checkpoint(
                recipe, run.step, _member(archive, checkpoint_file(run.step), 3 * size)
            )
            snapshots = {
                step: arrays_file.unpack_weights(
                    recipe, _member(archive, snapshot_file(step), size)
                )
                for step in run.snapshots
            }
            if isinstance(recipe.task, OwnData):
                _take_data(limits, archive, recipe.task)
    except (*arrays_file.DAMAGE, zlib.error) as error:
        raise UserError(f"This is not a seqmnist run, or it is damaged ({error}).") from None
    return RunFile(run, checkpoint, snapshots)


def read_run_file(path: Path) -> RunFile:
    """Nothing is stored."""
    try:
        with path.open("rb") as file:
            return _unpack(file)
    except OSError as error:
        raise UserError(f"{error.strerror}.") from None


def open_run(desk: Desk, file: BinaryIO) -> Run:
    found = _unpack(file, desk.set_limits, lambda run: desk.check_room([run.recipe]))
    return desk.adopt(found.run, found.checkpoint, found.snapshots)
