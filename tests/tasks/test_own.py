"""A run of the user's own data, from its start to its last copy."""

import io
import json
import shutil
import sys
import zipfile
from dataclasses import replace

import numpy as np
import pytest

from seqmnist.errors import UserError
from seqmnist.export.formats import FORMATS
from seqmnist.export.run_file import open_run, pack_run
from seqmnist.ink.look import Look
from seqmnist.presets import PRESETS, on_own_data
from seqmnist.runs import limits
from seqmnist.runs.desk import Desk
from seqmnist.runs.scheduler import Scheduler
from seqmnist.runs.store import Store
from seqmnist.sets import versions
from seqmnist.sets.versions import Version
from seqmnist.tasks.own import OwnData, SetFacts
from seqmnist.training.batches import batch_at
from seqmnist.training.slices import shape_of
from tests.common import until
from tests.runs.test_store import measured
from tests.sets.making import NAMES, drawn, zipped
from tests.sets.test_collection import STORED


def recipe_for(found):
    return on_own_data(OwnData.of(Version.of(found)[0]))


@pytest.fixture
def desk(desk):
    """Its worker has another home, and so must be sent each set, as a cluster's is."""
    yield desk
    for run in map(desk.get, desk.scheduler.store.ids()):
        if isinstance(run.recipe.task, OwnData):
            desk.delete(run.id)


@pytest.fixture
def stored(home):
    shutil.copytree(STORED / "home", home)
    versions._HELD.clear()
    with Scheduler(Store(home / "runs"), workers=[]) as scheduler:
        yield Desk(scheduler)


def test_a_run_resumes_to_the_same_weights_from_its_stored_set_in_another_copy(
    desk, home, monkeypatch
):
    recipe = recipe_for(drawn(6)).changed(units=12, steps=200)
    desk.scheduler.call(int)  # which starts the worker
    likely, (worker,) = recipe.changed(task=OwnData.of_any_set(3)), desk.scheduler.workers
    desk.rehearse(likely)
    until(lambda: shape_of(recipe) in worker.shapes)
    whole = desk.wait(desk.start(recipe).id, 120)
    assert (whole.status, whole.result.test.accuracy) == ("finished", 1)

    with Scheduler(Store(home / "runs"), workers=[]) as idle:
        file = pack_run(Desk(idle), Desk(idle).start(recipe).id)
    shutil.rmtree(home)
    versions._HELD.clear()
    opened = open_run(desk, io.BytesIO(file))
    versions._HELD.clear()
    desk.resume(opened.id, steps=77)
    assert desk.wait(opened.id, 120).step == 77
    desk.resume(opened.id)
    assert desk.wait(opened.id, 120).result == whole.result
    assert np.array_equal(*(desk.checkpoint(run.id)[1].weights for run in (whole, opened)))


def test_a_version_is_stored_once_and_goes_with_its_last_run(stored, home):
    def sets():
        return {file.stem for file in home.glob("sets/*.npz")}

    before = sets()
    first, second, edited = (stored.start(recipe_for(drawn(each))) for each in (3, 3, 4))
    assert len(sets() - before) == 2
    stored.delete(first.id)
    stored.delete(edited.id)
    assert sets() - before == {second.recipe.task.id}
    stored.delete(second.id)
    assert sets() == before


def test_a_run_stored_in_format_6_opens_whole_and_says_when_its_set_is_gone(stored, home):
    with (STORED / "format6.seqmnist").open("rb") as file:
        for run in (stored.get("format6"), open_run(stored, file)):
            assert (run.recipe.task.classes, run.status) == (NAMES, "finished")
            assert measured(*stored.checkpoint(run.id)) == run.result.test.accuracy
    shutil.rmtree(home / "sets")
    assert "is missing" in stored.damaged()["format6"]


def test_a_run_file_says_whether_it_holds_drawings_and_is_refused_if_they_are_not_its_own(
    stored, monkeypatch
):
    def members(name):
        with zipfile.ZipFile(io.BytesIO(pack_run(stored, name))) as archive:
            return {one: archive.read(one) for one in archive.namelist()}

    files = members("format6")
    assert b"holds the 15 drawings" in files["ABOUT.txt"]
    assert b"holds none" in members("small")["ABOUT.txt"]
    for change, cause in [
        ({"data.npz": Version.of(drawn(4))[0].packed()}, "has been changed"),
        ({"data.npz": files["data.npz"][:500]}, "damaged"),
        ({"run.json": files["run.json"].replace("é".encode(), b"e")}, "not the set"),
    ]:
        with pytest.raises(UserError, match=cause):
            open_run(stored, zipped(io.BytesIO(), files | change))
    monkeypatch.setattr(limits, "SET", limits.SET._replace(pictures=14))
    with pytest.raises(UserError, match="limit of 14 pictures"):
        open_run(Desk(stored.scheduler, "student"), zipped(io.BytesIO(), files))


def test_its_keras_model_and_its_script_know_its_classes(stored, tmp_path, monkeypatch):
    import keras

    from seqmnist.training.keras_model import keras_file

    run, checkpoint = stored.checkpoint("format6")
    (tmp_path / "a.keras").write_bytes(keras_file(run.recipe, checkpoint.weights))
    with zipfile.ZipFile(tmp_path / "a.keras") as archive:
        names = json.loads(archive.read("classes.json"))
    said = np.argmax(keras.saving.load_model(tmp_path / "a.keras")(drawn(1).pixels / 255), axis=1)
    assert tuple(names[one] for one in said) == NAMES

    (tmp_path / "data.npz").write_bytes(FORMATS[".npz"].write(stored, run.id))
    monkeypatch.setattr(sys, "argv", ["script", str(tmp_path / "data.npz")])
    exec(FORMATS[".py"].write(stored, run.id), made := {})
    assert tuple(made["CLASSES"][one] for one in made["guesses"]) == NAMES


@pytest.mark.parametrize("look", Look)
def test_augmentation_keeps_the_ground_and_adds_nothing(look):
    ground = 255 * (look is Look.DARK_INK)
    blank = replace(drawn(), look=look, pixels=np.full_like(drawn().pixels, ground))
    assert np.allclose(batch_at(recipe_for(blank), 0).images, ground / 255)


def test_the_defaults_follow_the_size_and_a_preset_keeps_its_own_on_all_the_data():
    def task(count):
        return OwnData(SetFacts(id=f"set-{count:024}", classes=NAMES, counts=(count, 0, 2)))

    small, large = on_own_data(task(72)), on_own_data(task(250_000))
    assert small.steps < PRESETS["quick"].steps / 2 < large.steps
    assert shape_of(small) == shape_of(large)  # so an edit costs no compiling
    accurate = on_own_data(task(250_000), "accurate")
    assert accurate.differences(PRESETS["accurate"]).keys() == {"task", "train_size"}
    assert accurate.training_count == 250_000
    with pytest.raises(UserError, match="at most 55,000"):
        PRESETS["quick"].changed(train_size=60_000)
