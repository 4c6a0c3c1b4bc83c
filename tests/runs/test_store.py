import inspect
import io
import shutil
import sys
from pathlib import Path

import numpy as np
import pytest

from seqmnist.errors import UserError
from seqmnist.files import replace_file
from seqmnist.network.trace import probabilities
from seqmnist.network.weights import Network
from seqmnist.runs.run import TEACHER, Run
from seqmnist.runs.shipped import SHIPPED, shipped
from seqmnist.runs.store import Store
from seqmnist.training.plan import Plan
from seqmnist.training.slices import Checkpoint
from tests.common import TINY

STORED = Path(__file__).parent / "stored"


@pytest.fixture
def store(tmp_path):
    store = Store(tmp_path / "runs")
    for name in ("good", "bad"):
        run = Run(id=name, name=name, plan=Plan(recipe=TINY))
        store.add(run, Checkpoint.first(TINY), {}).release()
    return store


def measured(run, checkpoint):
    task, network = run.recipe.task, Network.of(run.recipe, checkpoint.weights)
    few = task.testing()[:128]
    right, asked = task.marks(probabilities(network, few.images), few.labels).sum(axis=0)
    return right / asked


@pytest.mark.parametrize("name", Store(STORED).ids())
def test_a_run_stored_in_any_format_opens_whole(name):
    stored = Store(STORED)
    run, checkpoint = stored.checkpoint(name)
    assert (run.status, run.step, len(run.strip)) == ("finished", 300, run.recipe.task.strip_count)
    assert run.recipe.order == run.recipe.task.fixed.get("order", "shuffled")
    assert measured(run, checkpoint) == run.result.first_few_accuracy
    assert all(stored.snapshot(run, step).any() for step in run.snapshots)


@pytest.mark.parametrize(
    ("cell", "floor"),
    [
        ("small", 0.991),
        ("rnn", 0.983),
        ("lstm", 0.992),
        ("gru", 0.994),
        ("mingru", 0.99),
        ("attention", 0.99),
    ],
)
def test_shipped_models_are_small_and_as_good_as_they_say(cell, floor):
    run, checkpoint = SHIPPED.checkpoint(cell)
    assert run.result.test.accuracy >= floor
    assert measured(run, checkpoint) == run.result.first_few_accuracy
    own = [file for file in SHIPPED.folder(cell).iterdir() if "snapshot" not in file.name]
    assert sum(file.stat().st_size for file in own) < 3_000_000
    assert shipped(cell).at_step(run.snapshots[-1]).head.weights.any()


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        (lambda text: text[:50], "Invalid JSON"),
        (lambda text: "", "Invalid JSON"),
        (lambda text: "[]", "object"),
        (lambda text: text.replace('"units":12', '"units":-1'), "units"),
        (lambda text: text.replace('"format":7', '"format":8'), "newer"),
    ],
)
def test_a_damaged_record_gets_a_message_and_the_others_open(store, change, cause):
    record = store.root / "bad" / "run.json"
    record.write_text(change(record.read_text()))
    runs, damaged = store.runs()
    assert [run.id for run in runs] == ["good"]
    assert cause in damaged["bad"]


def test_a_list_has_one_owners_runs_whether_or_not_they_were_read_before(store):
    hers = Run(id="hers", name="hers", owner="student", plan=Plan(recipe=TINY))
    store.add(hers, Checkpoint.first(TINY), {}).release()
    for _ in ("first read", "read before"):
        assert [run.id for run in store.runs("student")[0]] == ["hers"]
        assert {run.id for run in store.runs(TEACHER)[0]} == {"good", "bad"}
    newer = hers.but(name="newer")
    assert store.runs("student", held={"hers": newer})[0] == [newer]
    assert newer not in Store(store.root).runs(TEACHER, held={"hers": newer})[0]


def pickled(_):
    buffer = io.BytesIO()
    np.savez(buffer, moments=np.array([{"an": "object"}]))
    return buffer.getvalue()


@pytest.mark.parametrize(
    "change", [lambda b: b[:900], lambda b: b[:600] + b"\xff" * 9 + b[609:], pickled]
)
def test_damaged_weights_get_a_message(store, change):
    file = store.root / "bad" / "checkpoint-0.npz"
    file.write_bytes(change(file.read_bytes()))
    with pytest.raises(UserError, match="Run bad is damaged"):
        store.checkpoint("bad")


@pytest.mark.parametrize("cut", [1, 500, 20_000])
def test_a_cut_checkpoint_is_listed_as_damaged(store, cut):
    assert store.runs()[1] == {}
    file = store.root / "bad" / "checkpoint-0.npz"
    file.write_bytes(file.read_bytes()[:-cut])
    assert list(store.runs()[1]) == ["bad"]


def test_a_run_is_active_only_while_someone_holds_it(store):
    assert store.load("good").status == "interrupted"
    with store.claimed("good"):
        other = Store(store.root)
        assert other.load("good").active
        with pytest.raises(UserError, match="another process"):
            other.delete("good")


def test_a_kill_at_any_line_of_the_store_leaves_whole_runs(store, tmp_path_factory):
    """A kill leaves the files as they are at that moment, so each moment's are copied."""
    run, first = store.checkpoint("good")
    later = Checkpoint(7, first.weights + 1, first.moments)
    moments = set()

    def copy_files(frame, *_):
        if frame.f_code.co_filename not in map(inspect.getfile, (Store, replace_file)):
            return None
        files = (file for file in sorted(store.root.rglob("*")) if file.is_file())
        moments.add(tuple((file.relative_to(store.root), file.read_bytes()) for file in files))
        return copy_files

    tracer = sys.gettrace()
    sys.settrace(copy_files)
    try:
        store.save(run.but(step=7, snapshots=(7,)), later, {7: later.weights})
        store.add(run.but(id="new"), first, {}).release()
        store.delete("bad")
    finally:
        sys.settrace(tracer)

    steps = set()
    for moment in moments:
        left = Store(tmp_path_factory.mktemp("killed"))
        for name, content in moment:
            (left.root / name).parent.mkdir(exist_ok=True)
            (left.root / name).write_bytes(content)
        runs, damaged = left.runs()
        assert damaged == {}
        for found, checkpoint in map(left.checkpoint, {"good", *(one.id for one in runs)}):
            assert np.array_equal(checkpoint.weights, (later if found.step else first).weights)
            assert all(left.snapshot(found, step).any() for step in found.snapshots)
        steps.add(left.load("good").step)
    assert (steps, len(moments) > 10) == ({0, 7}, True)


def test_a_copied_folder_is_a_run_and_an_id_is_never_a_path(store):
    shutil.copytree(store.root / "good", store.root / "good - Copy (2)")
    assert store.checkpoint("good - Copy (2)")[0].name == "good"
    assert len(store.runs()[0]) == 3
    for name in ("../runs/good", "..", "", "a\\b", "a\0"):
        with pytest.raises(UserError, match="no run"):
            store.load(name)


def test_a_save_waits_for_a_reader_as_windows_needs(store, monkeypatch):
    replace, refusals = Path.replace, [PermissionError] * 3

    def refuse_at_first(draft, target):
        if refusals:
            raise refusals.pop()
        replace(draft, target)

    monkeypatch.setattr(Path, "replace", refuse_at_first)
    store.save(store.load("good").but(name="saved"))
    assert store.load("good").name == "saved"
