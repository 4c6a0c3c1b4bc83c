import os

import psutil
import pytest

from seqmnist.errors import UserError
from seqmnist.runs.cluster import cluster_workers
from seqmnist.runs.desk import Desk
from seqmnist.runs.scheduler import Scheduler
from seqmnist.runs.store import Store
from seqmnist.sets.versions import Version
from seqmnist.tasks.own import OwnData
from tests.browser.driver import free_port
from tests.common import TINY, until
from tests.sets.making import drawn


def test_runs_on_a_cluster_outlive_a_killed_worker_and_match_local_ones(
    desk, tmp_path, monkeypatch
):
    from distributed import Client, LocalCluster

    # As on a worker without a nanny. Threads would change how these batches round.
    monkeypatch.setenv("OPENBLAS_NUM_THREADS", "2")
    recipe = TINY.changed(steps=1000, batch_size=64, task=OwnData.of(Version.of(drawn())[0]))
    local = desk.start(recipe)
    loopback = {"host": "127.0.0.1", "dashboard_address": None}
    loopback["scheduler_kwargs"] = {"dashboard": False, "dashboard_address": "127.0.0.1:0"}
    loopback["env"] = {"SEQMNIST_HOME": str(tmp_path / "elsewhere")}  # so the set must be sent
    with (
        LocalCluster(n_workers=2, threads_per_worker=1, memory_limit=0, **loopback) as cluster,
        Client(cluster, set_as_default=False) as client,
        cluster_workers(cluster.scheduler_address) as workers,
        Scheduler(Store(tmp_path / "runs"), workers) as scheduler,
    ):
        victim = psutil.Process(min(client.run(os.getpid).values()))
        runs = [Desk(scheduler).start(recipe) for _ in range(2)]
        until(lambda: all(scheduler.get(run.id).step for run in runs))
        assert all(scheduler.get(run.id).step < recipe.steps for run in runs)
        victim.kill()
        assert [scheduler.wait(run.id, 120).status for run in runs] == ["finished"] * 2
        found = {scheduler.checkpoint(run.id)[1].weights.tobytes() for run in runs}

        monkeypatch.setattr("seqmnist.runs.cluster._RESTART_SECONDS", 0.1)
        orphan = Desk(scheduler).start(recipe.changed(steps=500_000))
        until(lambda: scheduler.get(orphan.id).step)
        cluster.scale(0)
        orphan = scheduler.wait(orphan.id, 120)
        assert (orphan.status, "no workers left" in orphan.message) == ("interrupted", True)
    desk.scheduler.wait(local.id, 120)
    assert found == {desk.checkpoint(local.id)[1].weights.tobytes()}
    assert not (tmp_path / "elsewhere").exists()
    desk.delete(local.id)


def test_a_cluster_that_is_not_there_gets_a_message(monkeypatch):
    monkeypatch.setattr("seqmnist.runs.cluster._CONNECT_SECONDS", 0.3)
    with (
        pytest.raises(UserError, match="No Dask scheduler"),
        cluster_workers(f"127.0.0.1:{free_port()}"),
    ):
        pass
