import os
import re
import sys
import time
from concurrent.futures import ThreadPoolExecutor

import psutil
import pytest

from seqmnist.data.mnist import testing_digits as digits_for_testing
from seqmnist.errors import UserError
from seqmnist.network.score import Score
from seqmnist.network.trace import probabilities
from seqmnist.recipe import Recipe
from seqmnist.runs import live
from seqmnist.runs.desk import Desk
from seqmnist.runs.run import Run
from seqmnist.runs.scheduler import Scheduler
from seqmnist.runs.store import Store
from seqmnist.runs.workers import MOST_SHAPES, SPENT_SHAPES, Worker, WorkerLostError
from seqmnist.training.final import final_test, last_point
from seqmnist.training.jobs import train_slice
from seqmnist.training.plan import Plan
from seqmnist.training.slices import Checkpoint
from tests.common import TINY, all_gone, until

LONG = TINY.changed(steps=500_000)


def weights(desk, run):
    """As another process would find them."""
    return Store(desk.scheduler.store.root).checkpoint(run.id)[1].weights.tobytes()


def ended(desk, run):
    return desk.scheduler.wait(run.id, 120)


def under_way(desk, recipe):
    run = desk.start(recipe)
    until(lambda: desk.get(run.id).step)
    return run


def test_a_paused_stepped_and_resumed_run_ends_with_the_same_weights(desk, finished):
    run = under_way(desk, TINY)
    desk.pause(run.id)
    paused = ended(desk, run)
    assert (paused.status, paused.step < TINY.steps) == ("paused", True)
    desk.resume(run.id, steps=1)
    assert (ended(desk, run).status, desk.get(run.id).step) == ("paused", paused.step + 1)
    desk.resume(run.id)
    assert ended(desk, run).result == finished.result
    assert weights(desk, run) == weights(desk, finished)


def test_another_seed_gives_other_weights(desk, finished):
    run = ended(desk, desk.start(TINY.changed(seed=4)))
    assert weights(desk, run) != weights(desk, finished)


def test_stop_keeps_and_tests_the_model_so_far(desk, monkeypatch):
    monkeypatch.setattr(live, "BRIEF_TEST_SECONDS", 100)
    run = under_way(desk, LONG)
    desk.stop(run.id)
    run = ended(desk, run)
    assert (run.status, run.curve[-1].step) == ("stopped", run.step)
    found = probabilities(desk.model(run.id).network, (test := digits_for_testing()).images)
    assert run.result.test == Score.of_guesses(
        found.argmax(axis=-1), found[-1].max(axis=-1), test.labels, 10
    )


def test_a_run_whose_test_is_slow_is_kept_untested_until_that_is_asked_for(desk, monkeypatch):
    monkeypatch.setattr(live, "BRIEF_TEST_SECONDS", 0)
    monkeypatch.setattr(live, "SLICE_SECONDS", 0.01)
    run = under_way(desk, LONG)
    desk.stop(run.id)
    assert (stopped := ended(desk, run)).untested
    desk.test(run.id)
    run = ended(desk, run)
    assert (run.status, run.step) == ("stopped", stopped.step)
    assert run.result == final_test(LONG, desk.checkpoint(run.id)[1].weights)


def test_a_halted_run_gets_a_last_point_with_the_figures_of_any_other(desk):
    run = under_way(desk, LONG)
    desk.pause(run.id)
    paused = ended(desk, run)
    assert paused.curve[-1].step == paused.step

    plan, first = Plan(recipe=TINY), Checkpoint.first(TINY)
    cut = desk.scheduler.call(train_slice, plan, first, 50, 60).checkpoint
    between_points = desk.scheduler.call(train_slice, plan, cut, 99, 0).checkpoint
    (ours,) = last_point(plan, between_points).points
    (usual,) = desk.scheduler.call(train_slice, plan, cut, between_points.step, 60).points
    assert dict(ours) | {"seconds": 0} == pytest.approx(dict(usual) | {"seconds": 0}, rel=2e-3)


def test_stop_ends_a_job_that_cannot_be_cut_short(desk, finished, monkeypatch):
    worker = psutil.Process(desk.scheduler.call(os.getpid))
    desk.pause((waiting := under_way(desk, LONG)).id)
    ended(desk, waiting)
    with monkeypatch.context() as patch, ThreadPoolExecutor() as beside:
        patch.setattr(live.Live, "next_job", lambda _: (time.sleep, 1000))
        run = desk.start(TINY)
        until(lambda: desk.scheduler._active.lives[run.id].busy)
        export = beside.submit(desk.scheduler.call, os.getpid)
        for one in (waiting, run):  # the first finds no worker for its test
            desk.stop(one.id)
            assert ended(desk, one).status == "stopped"
        assert export.result() != worker.pid
    until(lambda: all_gone([worker]))
    desk.resume(run.id)
    assert ended(desk, run).result == finished.result


@pytest.mark.parametrize(
    ("error", "cure"),
    [
        (ImportError("DLL load failed while importing _pywrap_tensorflow"), "Visual C++"),
        (ModuleNotFoundError("No module named 'tensorflow.python'"), "long paths"),
        (ModuleNotFoundError("No module named 'tensorflow'"), "Python 3.11 to 3.14"),
        (WorkerLostError("The exit codes of the workers are {SIGILL(-4)}"), "AVX"),
    ],
)
def test_a_worker_that_cannot_start_names_the_likely_cause(tmp_path, error, cure):
    class Broken(Worker):
        def start(self):
            raise error

    with Scheduler(Store(tmp_path), [Broken()]) as scheduler:
        assert cure in scheduler.wait(Desk(scheduler).start(TINY).id, 60).message
        with pytest.raises(UserError, match=re.escape(cure)):
            scheduler.call(os.getpid)


def test_a_run_with_a_changed_rate_and_further_steps_can_be_replayed(desk, finished):
    run = under_way(desk, TINY.changed(steps=1500))
    desk.set_rate(run.id, 0.001)
    ended(desk, run)
    desk.resume(run.id, further=40)
    run = ended(desk, run)
    (change,) = run.plan.rate_changes
    assert {p.rate for p in run.curve if change.step < p.step <= 1500} == {0.001}
    assert (run.status, run.step) == ("finished", 1540)
    replay = ended(desk, desk.scheduler.start(Run(name="replay", plan=run.plan)))
    assert weights(desk, replay) == weights(desk, run)


def test_two_runs_advance_together_and_stop_apart(desk):
    first, second = under_way(desk, LONG), under_way(desk, LONG)
    desk.stop(first.id)
    ended(desk, first)
    step = desk.get(second.id).step
    assert until(lambda: desk.get(second.id).step > step)
    desk.delete(second.id)
    assert second.id not in [run.id for run in desk.runs()]
    assert not (desk.scheduler.store.root / second.id).exists()


def test_a_worker_killed_mid_slice_changes_nothing(desk, finished):
    worker = psutil.Process(desk.scheduler.call(os.getpid))
    run = under_way(desk, TINY)
    worker.kill()
    assert ended(desk, run).status == "finished"
    assert desk.scheduler.call(os.getpid) != worker.pid
    assert weights(desk, run) == weights(desk, finished)


def test_a_worker_that_grows_is_not_replaced_behind_the_schedulers_back(scheduler, finished):
    def grow():
        os.ballast = b"x" * 400_000_000
        time.sleep(1.1)  # loky looks once a second

    worker = scheduler.call(os.getpid)
    scheduler.call(grow)
    assert scheduler.call(os.getpid) == worker
    scheduler.call(lambda: delattr(os, "ballast"))


def test_a_shape_is_compiled_while_it_is_being_chosen(desk, finished):
    def compilations():
        from seqmnist.training.loop import ready

        return ready.cache_info().misses

    recipe, before = TINY.changed(units=20, steps=5), desk.scheduler.call(compilations)
    desk.rehearse(Recipe(units=512, layers=4))  # too large to begin on unasked
    desk.rehearse(recipe)
    until(lambda: desk.scheduler.call(compilations) > before)
    assert ended(desk, desk.start(recipe.changed(units=29))).status == "finished"
    assert desk.scheduler.call(compilations) == before + 1


def test_a_worker_keeps_the_shapes_that_a_class_is_using():
    worker = Worker()
    worker.shapes = {Recipe(units=units) for units in range(1, 31)}
    assert not worker.worn_out(needed=worker.shapes)
    assert worker.worn_out(needed={Recipe(units=1)})
    worker.shapes |= {Recipe(units=units) for units in range(1, MOST_SHAPES + 1)}
    assert worker.worn_out(needed=worker.shapes)


def test_a_worker_is_replaced_after_many_shapes(desk, finished):
    worker = desk.scheduler.call(os.getpid)
    desk.scheduler.workers[0].shapes |= {Recipe(units=100 + n) for n in range(SPENT_SHAPES)}
    assert ended(desk, desk.start(TINY.changed(steps=5))).status == "finished"
    assert desk.scheduler.call(os.getpid) != worker
    assert desk.scheduler.call(lambda: "keras" not in sys.modules), "it slows a worker's start"
