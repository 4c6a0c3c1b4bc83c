"""Workers on a Dask cluster. No disk is shared: slices carry all but a set, which is sent once."""

import time
from collections.abc import Iterator
from concurrent.futures import Executor
from contextlib import AbstractContextManager, contextmanager, nullcontext, suppress
from functools import partial
from typing import Any

from seqmnist.errors import UserError
from seqmnist.recipe import Recipe
from seqmnist.runs.workers import Worker, local_workers
from seqmnist.training.process import warm_up

_CONNECT_SECONDS = 10
_NO_WORKERS = "The Dask cluster has no workers left. Start one, then resume."
_RESTART_SECONDS = 10  # time enough for a nanny to bring a worker back


class ClusterWorker(Worker):
    """Prefers one Dask worker, which has its shapes compiled. Dask moves the job if that dies."""

    def __init__(self, client: Any, address: str) -> None:
        from distributed import KilledWorker

        super().__init__()
        self.client, self.address = client, address
        self.lost = (*Worker.lost, KilledWorker, OSError)
        self._looked_at = 0.0
        self._empty_since: float | None = None

    def worn_out(self, needed: set[Recipe]) -> bool:
        return False  # Dask's nanny replaces a worker that outgrows its memory limit

    def why_not_started(self, error: Exception) -> str:
        return _NO_WORKERS if self._empty_since else super().why_not_started(error)

    def why_lost(self) -> str:
        return _NO_WORKERS if self._empty_since else super().why_lost()

    def _check_alive(self) -> None:
        """Dask would hold a job for ever, in the hope that a worker joins."""
        super()._check_alive()
        if (now := time.monotonic()) - self._looked_at < 1:
            return
        self._looked_at, self._empty_since = now, self._empty_since or now
        with suppress(OSError):
            if self.client.status == "running" and self.client.nthreads():
                self._empty_since = None
        if self._empty_since and now - self._empty_since > _RESTART_SECONDS:
            raise ConnectionError("the cluster has no workers")

    def _open(self) -> Executor:
        executor: Executor = self.client.get_executor(
            pure=False, workers=[self.address], allow_other_workers=True
        )
        return executor

    def _shut(self, executor: Any) -> None:
        executor.shutdown(wait=False)


@contextmanager
def cluster_workers(address: str) -> Iterator[list[Worker]]:
    try:
        from distributed import Client
    except ImportError:
        raise UserError('--cluster needs Dask. Install it with: pip install ".[cluster]"') from None
    try:
        client = Client(address, timeout=_CONNECT_SECONDS, set_as_default=False)
    except (OSError, ValueError) as error:
        raise UserError(f"No Dask scheduler answered at {address} ({error}).") from None
    with client:
        addresses = list(client.nthreads())
        if not addresses:
            raise UserError(f"The Dask scheduler at {address} has no workers.")
        try:  # Dask also runs this on any worker that joins or restarts later
            client.register_worker_callbacks(partial(warm_up, None))
        except ImportError as error:
            raise UserError(f"Install seqmnist on every Dask worker ({error}).") from None
        yield [ClusterWorker(client, one) for one in addresses]


def open_workers(
    cluster: str | None, rehearsal: Recipe | None = None
) -> AbstractContextManager[list[Worker]]:
    return cluster_workers(cluster) if cluster else nullcontext(local_workers(rehearsal))
