import ast
import csv
import io
import json
import re
import subprocess
import sys
import tomllib
import zipfile
from itertools import cycle

import keras
import numpy as np
import pytest

from seqmnist.data.mnist import MNIST_FILE, validation_digits
from seqmnist.errors import UserError
from seqmnist.export.formats import FORMATS
from seqmnist.export.run_file import open_run, pack_run
from seqmnist.export.script import keras_script
from seqmnist.export.tables import curves_csv, results_csv
from seqmnist.network.trace import probabilities, row_probabilities
from seqmnist.network.weights import Network, parameter_count
from seqmnist.paths import ROOT
from seqmnist.presets import PRESETS
from seqmnist.recipe import SETTINGS, Recipe
from seqmnist.runs.desk import Desk
from seqmnist.runs.run import Run
from seqmnist.runs.store import Store
from seqmnist.training.keras_model import keras_file
from seqmnist.training.milestones import snapshot_steps
from seqmnist.training.plan import Plan
from tests.common import SHAPES, random_weights, shape_name

NASTY = '=cmd|"""\'; import os # \\ {{ 1 }} é'


def python_without_seqmnist(folder, code, *arguments):
    blocked = f"import sys; sys.modules['seqmnist'] = None\n{code}"
    done = subprocess.run(
        [sys.executable, "-c", blocked, *arguments], cwd=folder, capture_output=True, text=True
    )
    assert done.returncode == 0, done.stderr
    return done.stdout


def test_exported_models_give_the_apps_probabilities(desk, finished, tmp_path):
    networks = {"run": desk.model(finished.id).network}
    (tmp_path / "run.keras").write_bytes(FORMATS[".keras"].write(desk, finished.id))
    for recipe, order in zip(SHAPES[1::2], cycle(SETTINGS["order"].choices[::-1])):
        recipe = recipe.changed(order=order, projection=3, forget_bias=2)
        networks[recipe.cell] = Network.of(recipe, random_weights(recipe))
        (tmp_path / f"{recipe.cell}.keras").write_bytes(keras_file(recipe, random_weights(recipe)))
    images = validation_digits()[:5].images
    np.save(tmp_path / "images.npy", images)
    code = """import keras, numpy as np
for name in sys.argv[1:]:
    np.save(name, keras.saving.load_model(name + ".keras")(np.load("images.npy")))"""
    python_without_seqmnist(tmp_path, code, *networks)
    for name, network in networks.items():
        assert np.load(tmp_path / f"{name}.npy") == pytest.approx(
            probabilities(network, images)[-1], abs=1e-5
        )


@pytest.mark.parametrize("recipe", SHAPES[::2], ids=shape_name)
def test_an_exported_model_has_none_of_the_keys_that_older_keras_refuses(recipe):
    with zipfile.ZipFile(io.BytesIO(keras_file(recipe, random_weights(recipe)))) as file:
        config = file.read("config.json").decode()
    assert "Softmax" in config
    refused = "input_axes|output_axes|quantization_config|optional|use_gate|sliding_window"
    assert not re.findall(refused, config)


def test_an_exported_model_reads_noise_after_the_digit_as_the_app_does(tmp_path):
    recipe = Recipe(units=4, delay=30, noise=0.2)
    (tmp_path / "noisy.keras").write_bytes(keras_file(recipe, random_weights(recipe)))
    model, images = (
        keras.saving.load_model(tmp_path / "noisy.keras"),
        validation_digits()[:50].images,
    )
    both = keras.Model(model.input, [model.get_layer("with_noise").output, model.output])
    rows, answers = map(np.array, both(images))
    assert np.array_equal(rows[:, :28], images)
    noise = rows[:, 28:]
    assert (set(np.unique(noise)), noise.mean()) == ({0, 1}, pytest.approx(0.2, abs=0.01))
    ours = row_probabilities(Network.of(recipe, random_weights(recipe)), rows.swapaxes(0, 1))
    assert answers == pytest.approx(ours[-1], abs=1e-5)


def test_an_exported_script_really_trains(monkeypatch, capsys):
    run = Run(name=NASTY, plan=Plan(recipe=Recipe(units=24, steps=150, order="shuffled")))
    script = keras_script(run)
    assert not re.search(r"(?m)^\s*(from|import) seqmnist", script)
    monkeypatch.setattr(sys, "argv", ["script", str(MNIST_FILE)])
    exec(script, {})
    printed = capsys.readouterr().out
    assert float(re.search(r"Test accuracy: ([\d.]+)%", printed)[1]) > 75
    assert "Augmentation" in ast.get_docstring(ast.parse(script))


@pytest.mark.parametrize(
    "recipe",
    [
        SHAPES[0].changed(optimizer="sgd", init="normal-head", weight_decay=0.1),
        *(one.changed(optimizer="rmsprop", forget_bias=2.5, shuffle=False) for one in SHAPES[3::2]),
        PRESETS["tutorial-projected-lstm"].changed(units=4),
    ],
    ids=shape_name,
)
def test_a_script_builds_the_same_network_with_the_same_settings(recipe, tmp_path, monkeypatch):
    recipe = recipe.changed(steps=2, batch_size=4)
    few = validation_digits()[:12]
    np.savez(
        tmp_path / "few.npz",
        x_train=few.pixels,
        y_train=few.labels,
        x_test=few.pixels,
        y_test=few.labels,
    )
    monkeypatch.setattr(sys, "argv", ["script", str(tmp_path / "few.npz")])
    made = {}
    script = keras_script(Run(name=NASTY, plan=Plan(recipe=recipe)))
    exec(script.replace("optimizer, loss)", "optimizer, loss, run_eagerly=True)"), made)  # sooner
    model, optimizer = made["model"], made["optimizer"]
    weights = np.concatenate([np.ravel(array) for array in model.trainable_weights])
    assert (made["RUN_NAME"], len(weights)) == (NASTY, parameter_count(recipe))
    assert (type(optimizer).__name__.lower(), int(optimizer.iterations)) == (recipe.optimizer, 2)
    assert (optimizer.global_clipnorm or 0, optimizer.weight_decay or 0) == (
        recipe.clip,
        recipe.weight_decay,
    )
    ours = Network.of(recipe, weights)
    theirs = made["ops"].softmax(model(few.images)[:, -1])
    assert probabilities(ours, few.images)[-1] == pytest.approx(np.array(theirs), abs=1e-4)


def test_tables_hold_the_figures_and_keep_names_as_text(finished):
    run = finished.but(name=NASTY)
    curve, (result,) = (
        list(csv.DictReader(io.StringIO(table([run]).decode("utf-8-sig"))))
        for table in (curves_csv, results_csv)
    )
    assert [float(row["validation_sample_accuracy"]) for row in curve] == [
        p.validation_accuracy for p in run.curve
    ]
    assert float(result["test_accuracy"]) == run.result.test.accuracy
    assert curve[0]["name"] == result["name"] == f"'{NASTY}"


def test_a_run_file_opens_whole_as_the_openers_own(desk, finished):
    student = Desk(desk.scheduler, "student")
    opened = student.get(open_run(student, io.BytesIO(pack_run(desk, finished.id))).id)
    assert opened.but(id=finished.id, owner=finished.owner, created=finished.created) == finished
    ours, theirs = desk.checkpoint(finished.id)[1], student.checkpoint(opened.id)[1]
    assert np.array_equal(ours.weights, theirs.weights)
    assert np.array_equal(ours.moments, theirs.moments)
    step = finished.snapshots[2]
    assert np.array_equal(*(desk.scheduler.store.snapshot(run, step) for run in (finished, opened)))


def rezipped(files):
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return file


def unzipped(content):
    with zipfile.ZipFile(io.BytesIO(content)) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def test_a_run_file_zipped_again_with_a_folder_on_top_opens(desk, finished):
    files = {f"my run/{name}": data for name, data in unzipped(pack_run(desk, finished.id)).items()}
    assert (
        open_run(desk, rezipped(files | {"__MACOSX/my run/._run.json": ""})).result
        == finished.result
    )


def test_a_format_1_run_file_resumes_with_the_generated_digits_that_it_began_with(desk):
    """It was cut at step 20 of 60. Its release ended with this mean loss over the last four."""
    with (ROOT / "tests/runs/stored/format1.seqmnist").open("rb") as file:
        run = open_run(desk, file)
    assert (run.step, run.recipe.train_size, run.plan.generated_anyway) == (20, 300, True)
    desk.resume(run.id)
    assert desk.scheduler.wait(run.id, 120).curve[-1].loss == pytest.approx(2.16219, rel=1e-3)
    assert Store(desk.scheduler.store.root).load(run.id).plan == run.plan


def test_the_largest_runs_file_is_within_the_upload_limit():
    largest = Recipe(cell="lstm", units=512, layers=4, projection=512)
    copies = 3 + len(snapshot_steps(largest))
    limit = tomllib.loads((ROOT / ".streamlit/config.toml").read_text("utf-8"))["server"]
    assert 4 * copies * parameter_count(largest) + 1e6 < limit["maxUploadSize"] * 2**20


def edited(change):
    def edit(files):
        record = json.loads(files["run.json"])
        change(record)
        return files | {"run.json": json.dumps(record)}

    return edit


@pytest.mark.parametrize(
    ("damage", "cause"),
    [
        (lambda files: {}, "no run.json"),
        (lambda files: {"a.seqmnist": ""}, "Unzip it"),
        (lambda files: files | {"other/run.json": ""}, "several runs"),
        (lambda files: {"run.json": files["run.json"]}, "no checkpoint"),
        (lambda files: files | {"snapshot-0.npz": b"\0" * 9_000_000}, "too large"),
        (edited(lambda run: run["plan"]["recipe"].update(units=13)), "does not fit"),
        (edited(lambda run: run.update(id="../../elsewhere\0")), "id"),
        (edited(lambda run: run["result"]["test"]["mistakes"][0].update(index=10**6)), "result"),
    ],
)
def test_a_bad_run_file_is_refused_and_stores_nothing(desk, finished, damage, cause):
    file = rezipped(damage(unzipped(pack_run(desk, finished.id))))
    before = desk.scheduler.store.ids()
    with pytest.raises(UserError, match=cause):
        open_run(desk, file)
    assert desk.scheduler.store.ids() == before
