import json
import os
import signal
import subprocess
import sys

import psutil
import pytest

from seqmnist.cli.main import main
from seqmnist.errors import UserError
from seqmnist.runs.desk import Desk
from seqmnist.runs.scheduler import Scheduler
from seqmnist.runs.store import Store
from tests.common import TINY, all_gone, until

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="uses POSIX signals")
RECIPE = TINY.changed(steps=3000)


def start(*arguments):
    return subprocess.Popen(
        [sys.executable, "-m", "seqmnist", "train", "--json", *arguments],
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        text=True,
        start_new_session=True,
        # A shell's background job ignores Ctrl-C, and so would its children.
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    )


def test_a_run_outlives_a_kill_and_a_ctrl_c_and_ends_as_an_unbroken_one(home, desk):
    unbroken = desk.start(RECIPE)
    store = Store(home / "runs")
    flags = [f"--{k.replace('_', '-')}={v}" for k, v in RECIPE.differences(type(RECIPE)()).items()]

    with start(*flags) as process:
        (run_id,) = until(store.ids)
        until(lambda: store.load(run_id).step)
        # The app sees the command line's run as it goes, and cannot train it too.
        with Scheduler(store, workers=[]) as app:
            assert Desk(app).runs()[0].status == "training"
            with pytest.raises(UserError, match="another process"):
                Desk(app).pause(run_id)
            beside = Desk(app).start(TINY)
        children = psutil.Process(process.pid).children(recursive=True)
        process.kill()
    assert children
    until(lambda: all_gone(children))
    killed = store.checkpoint(run_id)[0]
    assert (killed.status, store.runs()[1], store.load(beside.id).step) == ("interrupted", {}, 0)

    with start("--resume", run_id) as process:
        until(lambda: store.load(run_id).step > killed.step)
        os.killpg(process.pid, signal.SIGINT)  # as a terminal does: to the workers too
        out, error = process.communicate()
    assert (process.returncode, json.loads(out)["status"]) == (130, "interrupted")
    assert f"--resume {run_id}" in error
    assert "Traceback" not in error

    with start("--resume", run_id) as process:
        report = json.loads(process.communicate()[0])
    unbroken = desk.scheduler.wait(unbroken.id, 120)
    assert (process.returncode, report["test_accuracy"]) == (0, unbroken.result.test.accuracy)
    assert (
        store.checkpoint(run_id)[1].weights.tobytes()
        == desk.checkpoint(unbroken.id)[1].weights.tobytes()
    )


def test_a_home_that_cannot_be_written_gets_a_message(home, capsys):
    home.write_text("a file, where a folder should be")
    assert main(["train"]) == 1
    assert "SEQMNIST_HOME" in capsys.readouterr().err
