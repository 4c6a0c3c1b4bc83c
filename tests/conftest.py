import gc
import os
import shutil
from dataclasses import replace

import pytest
from hypothesis import settings
from threadpoolctl import threadpool_limits

from seqmnist.export.opening import model_named
from seqmnist.paths import ROOT
from seqmnist.recipe import Recipe
from seqmnist.runs.desk import Desk
from seqmnist.runs.scheduler import Scheduler
from seqmnist.runs.store import Store
from seqmnist.runs.workers import Worker
from seqmnist.tasks import TASKS
from seqmnist.training.process import WORKER_ENVIRONMENT
from tests.common import TINY
from tests.tasks.bars import Bars

os.environ.update(WORKER_ENVIRONMENT)  # tests that use TensorFlow here do so as a worker would
settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=40, database=None)
settings.load_profile("seeded")


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    """Two processes share out the files. The browser's come last, in one, with both cores."""
    items.sort(key=lambda item: item.path.parent.name == "browser")
    for item in items:
        in_browser = item.path.parent.name == "browser"
        item.add_marker(pytest.mark.xdist_group("browser" if in_browser else item.path.stem))


def pytest_collection_finish():
    gc.freeze()  # or every collection walks all of TensorFlow's objects
    threadpool_limits(1)  # NumPy was imported too early to heed the environment


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """No test touches the user's own runs."""
    monkeypatch.setenv("SEQMNIST_HOME", str(tmp_path / "home"))
    return tmp_path / "home"


@pytest.fixture(scope="session")
def scheduler(tmp_path_factory):
    """One real worker, shared because starting TensorFlow takes seconds."""
    with Scheduler(Store(tmp_path_factory.mktemp("runs")), [Worker()]) as running:
        yield running


@pytest.fixture
def desk(scheduler):
    yield Desk(scheduler)
    Desk(scheduler).pause(*(run.id for run in scheduler.runs()[0]))


@pytest.fixture(scope="session")
def finished(scheduler):
    """A run of TINY, trained in one go."""
    run = scheduler.wait(Desk(scheduler).start(TINY).id, 120)
    assert run.status == "finished", run.message
    return run


@pytest.fixture
def bars_run(desk, monkeypatch):
    """A finished run of a task that is not MNIST. It reads by columns, so 9 steps of 13."""
    monkeypatch.setitem(TASKS, "bars", Bars())
    recipe = Recipe(task=Bars(), units=8, layers=2, batch_size=16, steps=60, order="columns")
    run = desk.scheduler.wait(desk.start(recipe.changed(learning_rate=0.05)).id, 120)
    assert run.status == "finished", run.message
    yield run
    for stored in desk.runs():
        if stored.recipe.task == Bars():
            desk.delete(stored.id)


@pytest.fixture
def own_model(home):
    """A stored run of three symbols, under a name that would end a script."""
    shutil.copytree(ROOT / "tests/sets/stored/home", home)
    model = model_named("format6")
    return replace(model, run=model.run.but(name="</script></title><b>mine"))
