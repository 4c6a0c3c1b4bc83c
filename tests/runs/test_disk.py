"""A disk that fills up or turns read-only while a run trains."""

import errno
import io
import json
import os
import shutil
import subprocess
import zipfile
from contextlib import contextmanager, suppress
from pathlib import Path

import pytest

from seqmnist.cli.main import main
from seqmnist.errors import UserError
from seqmnist.export.run_file import pack_run
from seqmnist.runs.store import Store
from tests.common import TINY, until


@pytest.fixture
def small_disk(tmp_path):
    """A real file system of 4 MB, in a namespace that ends with its shell."""
    unshare = ["unshare", "--map-root-user", "--mount", "sh"]
    if not shutil.which("unshare") or subprocess.run([*unshare, "-c", "true"]).returncode:
        pytest.skip("needs Linux's user namespaces")
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen(unshare, cwd=tmp_path, text=True, **pipes) as shell:

        def mount(options):
            print(f"mount {options} disk; echo $?", file=shell.stdin, flush=True)
            return shell.stdout.readline() == "0\n"

        (tmp_path / "disk").mkdir()
        if not mount("-t tmpfs -o size=4m tmpfs"):
            pytest.skip("may not mount a file system here")
        yield Path(f"/proc/{shell.pid}/cwd/disk"), mount


def check_nothing_is_lost(desk, finished, monkeypatch, root, fault, code):
    whole = desk.checkpoint(finished.id)[1].weights.tobytes()
    shutil.copytree(desk.scheduler.store.folder(finished.id), root / finished.id)

    def stored_weights(run):
        return Store(root).checkpoint(run.id)[1].weights.tobytes()

    with monkeypatch.context() as patch:
        patch.setattr(desk.scheduler._active, "store", Store(root))
        run = desk.start(TINY)
        until(lambda: desk.get(run.id).step)
        with fault():
            halted = desk.scheduler.wait(run.id, 120)
            assert (halted.status, os.strerror(code) in halted.message) == ("interrupted", True)
            with pytest.raises(UserError, match=os.strerror(code)):
                desk.start(TINY)
            with pytest.raises(UserError, match=os.strerror(code)):
                desk.rename(finished.id, "new name")
            assert zipfile.is_zipfile(io.BytesIO(pack_run(desk, run.id)))
            assert (len(desk.runs()), desk.damaged()) == (2, {})
            assert (desk.get(finished.id), stored_weights(finished)) == (finished, whole)
        desk.resume(run.id)
        assert desk.scheduler.wait(run.id, 120).status == "finished"
        assert stored_weights(run) == whole


def test_a_full_disk(desk, finished, monkeypatch, small_disk):
    root, _ = small_disk

    @contextmanager
    def full():
        # The scheduler's lock keeps a save from freeing a block while the disk fills.
        with desk.scheduler._changed, suppress(OSError):
            (root / "ballast").write_bytes(bytes(5_000_000))
        yield
        (root / "ballast").unlink()

    check_nothing_is_lost(desk, finished, monkeypatch, root, full, errno.ENOSPC)


def test_a_read_only_disk(desk, finished, small_disk, monkeypatch, capsys):
    root, mount = small_disk
    shutil.copytree(desk.scheduler.store.folder(finished.id), root / "runs" / finished.id)
    assert mount("-o remount,bind,ro")
    monkeypatch.setenv("SEQMNIST_HOME", str(root))
    assert main(["train"]) == 1
    assert os.strerror(errno.EROFS) in capsys.readouterr().err
    assert main(["evaluate", "--json", "--model", finished.id]) == 0
    assert json.loads(capsys.readouterr().out)["accuracy"] == finished.result.test.accuracy


def test_a_disk_that_turns_read_only_under_a_run(desk, finished, monkeypatch, tmp_path):
    """The error is injected, since Linux will not remount a disk that has a file open."""

    def refuse(_):
        raise OSError(errno.EROFS, os.strerror(errno.EROFS))

    @contextmanager
    def read_only():
        with monkeypatch.context() as patch:
            patch.setattr(os, "fsync", refuse)
            yield

    check_nothing_is_lost(desk, finished, monkeypatch, tmp_path, read_only, errno.EROFS)
