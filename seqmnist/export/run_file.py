"""A run as one file: a zip of its folder. Opening one checks everything and executes nothing."""

import io
import re
import zipfile
import zlib
from typing import BinaryIO

from seqmnist.errors import UserError
from seqmnist.ink.field import SIDE
from seqmnist.network.weights import parameter_count
from seqmnist.runs import arrays_file
from seqmnist.runs.desk import Desk
from seqmnist.runs.run import TEACHER, Run
from seqmnist.runs.store import RECORD, checkpoint_file, parse_run, snapshot_file
from seqmnist.sets import versions
from seqmnist.tasks.own import OwnData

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


def pack_run(desk: Desk, name: str) -> bytes:
    run, checkpoint = desk.checkpoint(name)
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


def _take_data(desk: Desk, archive: zipfile.ZipFile, task: OwnData) -> None:
    desk.set_limits.check(len(task.classes), task.example_count)
    file = _member(archive, DATA, task.example_count * (SIDE * SIDE + 10) + 2 * _HEADER_BYTES)
    if OwnData.of(versions.Version.unpacked(file, task.id, desk.set_limits)) != task:
        raise ValueError(f"{DATA} is not the set that the run describes")


def open_run(desk: Desk, file: BinaryIO) -> Run:
    try:
        with zipfile.ZipFile(file) as archive:
            run = parse_run(_member(archive, RECORD, _RECORD_BYTES).read())
            desk.check_room([run.recipe])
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
                _take_data(desk, archive, recipe.task)
    except (*arrays_file.DAMAGE, zlib.error) as error:
        raise UserError(f"This is not a seqmnist run, or it is damaged ({error}).") from None
    return desk.adopt(run, checkpoint, snapshots)
