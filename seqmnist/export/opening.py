"""The user's runs and run files, from outside the app."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

from seqmnist.errors import UserError, listed
from seqmnist.export.run_file import read_run_file
from seqmnist.paths import home
from seqmnist.runs.desk import Desk
from seqmnist.runs.model import Model
from seqmnist.runs.scheduler import Scheduler
from seqmnist.runs.shipped import shipped, shipped_runs
from seqmnist.runs.store import Store
from seqmnist.runs.workers import Worker


@contextmanager
def open_desk(workers: Sequence[Worker] = ()) -> Iterator[Desk]:
    with Scheduler(Store(home() / "runs"), workers) as scheduler:
        yield Desk(scheduler)


def model_named(name: str) -> Model:
    """A shipped model, a stored run, or a run file."""
    if name.lower() in shipped_runs():
        return shipped(name.lower())
    if (path := Path(name).expanduser()).is_file() or path.suffix:  # an id has no dot
        try:
            return read_run_file(path).model
        except UserError as error:
            raise UserError(f"{name}: {error}") from None
    with open_desk() as desk:
        if name not in desk.scheduler.store.ids():
            ready = listed(shipped_runs(), "and")
            raise UserError(f"There is no run {name!r}. The ready-made models are {ready}.")
        return desk.model(name)
