"""The tasks with an answer after every row, from the first step to the exports."""

import io

import keras
import numpy as np
import pytest

from seqmnist.export.run_file import open_run, pack_run
from seqmnist.export.script import keras_script
from seqmnist.network.sequence import as_sequence
from seqmnist.network.trace import probabilities, row_probabilities
from seqmnist.presets import PRESETS
from seqmnist.runs.desk import Desk
from seqmnist.runs.run import Run
from seqmnist.training.keras_model import keras_file
from seqmnist.training.plan import Plan


@pytest.fixture(scope="module", params=["numbers", "writing"])
def model(request, scheduler):
    desk, recipe = Desk(scheduler), PRESETS[request.param]
    run = scheduler.wait(desk.start(recipe.changed(units=16, steps=60, batch_size=8)).id, 120)
    assert run.status == "finished", run.message
    yield desk.model(run.id)
    desk.delete(run.id)


def test_it_learns_and_its_curves_loss_is_the_mean_over_all_rows(model):
    sample, curve = model.task.validation_sample(), model.run.curve
    found = probabilities(model.network, sample.images)
    loss = -np.log(np.take_along_axis(found, sample.labels.T[..., None], -1)).mean()
    assert curve[-1].validation_loss == pytest.approx(loss, rel=1e-3)
    assert curve[-1].loss == pytest.approx(loss, rel=0.6)
    assert loss < 0.9 * curve[0].validation_loss


def test_its_run_file_opens_whole(model, desk):
    opened = open_run(desk, io.BytesIO(pack_run(desk, model.run.id)))
    desk.delete(opened.id)
    assert (opened.result, opened.strip) == (model.run.result, model.run.strip)
    assert opened.result.test.count == model.task.test_count


def test_its_keras_model_answers_after_every_row_as_it_does(model, desk, tmp_path):
    recipe, images = model.run.recipe, model.task.validation()[:3].images
    rows = as_sequence(images, recipe)
    if model.task.any_length:
        images, rows = np.tile(images, 2), np.tile(rows, (2, 1, 1))
    weights = desk.checkpoint(model.run.id)[1].weights
    (tmp_path / "it.keras").write_bytes(keras_file(recipe, weights))
    theirs = keras.models.load_model(tmp_path / "it.keras")(images).numpy().swapaxes(0, 1)
    assert theirs == pytest.approx(row_probabilities(model.network, rows), abs=1e-4)


def test_its_script_trains(model, tmp_path, monkeypatch):
    digits = PRESETS["quick"].task.validation()[:200]
    parts = {
        f"{axis}_{part}": values
        for part in ("train", "test")
        for axis, values in (("x", digits.pixels), ("y", digits.labels))
    }
    np.savez(tmp_path / "few.npz", **parts)
    monkeypatch.setattr("sys.argv", ["script", str(tmp_path / "few.npz")])
    made = {}
    exec(keras_script(Run(name="it", plan=Plan(recipe=model.run.recipe))), made)
    assert np.mean(made["guesses"] == made["y_test"]) > 0.2
