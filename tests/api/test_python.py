import shutil
import subprocess
import sys

import numpy as np
import pytest
from PIL import ExifTags, Image

import seqmnist
from seqmnist.data import mnist
from seqmnist.export.run_file import pack_run
from seqmnist.network.trace import probabilities
from seqmnist.paths import ROOT
from seqmnist.runs.shipped import shipped
from tests.browser.driver import STROKES, number_strokes
from tests.ink.sheets import paper, write

PIXELS = mnist.testing_digits().pixels[0]  # a 7


def test_loading_reading_and_showing_import_neither_tensorflow_nor_streamlit():
    script = (
        "import sys, seqmnist; model = seqmnist.load('small'); model._repr_html_();"
        f"model.read({STROKES[7]})._repr_html_();"
        "print({'tensorflow', 'keras', 'streamlit'} & sys.modules.keys())"
    )
    assert subprocess.check_output([sys.executable, "-c", script], text=True) == "set()\n"


@pytest.mark.parametrize(
    "given",
    [
        PIXELS,
        PIXELS / 255,
        PIXELS.astype("float32"),
        PIXELS.tolist(),
        PIXELS[None],
        PIXELS[..., None],
        PIXELS.ravel(),
        ~PIXELS,
    ],
)
def test_an_mnist_digit_in_any_usual_form_is_read_as_it_is(given):
    reading = seqmnist.load("lstm").read(given)
    wanted = probabilities(shipped("lstm").network, PIXELS[None] / np.float32(255))[:, 0]
    assert (reading.label, reading.unsure, reading.hidden.shape) == ("7", False, (28, 128))
    np.testing.assert_allclose(reading.probabilities, wanted, atol=1e-5)
    assert reading.confidence == reading.probabilities[-1, 7]


def test_pictures_and_strokes_are_prepared(tmp_path):
    model, sheet = seqmnist.load("small"), write(paper(), 4)
    Image.fromarray(np.asarray(sheet)).save(path := tmp_path / "4.png")
    timed = [[(*point, 0.5) for point in stroke] for stroke in STROKES[4]]
    forms = [path, str(path), sheet, Image.open(path).convert("RGBA"), STROKES[4], timed]
    forms += [list(map(np.array, STROKES[4])), Image.open(path).convert("L")]
    assert {model.read(given).label for given in forms} == {"4"}


def test_a_picture_in_memory_is_read_as_its_file_would_be(tmp_path):
    model, seven = seqmnist.load("lstm"), Image.fromarray(PIXELS)
    exif = Image.Exif()
    exif[ExifTags.Base.Orientation] = 6
    seven.resize((112, 112)).rotate(90).save(tmp_path / "turned.jpg", exif=exif)
    on_grey = Image.fromarray(170 - PIXELS // 2)
    forms = [
        Image.open(tmp_path / "turned.jpg"),
        seven.convert("RGB").quantize(),
        seven.convert("LA"),
    ]
    forms += [on_grey, np.asarray(on_grey), np.asarray(seven.convert("RGB")).tolist()]
    forms += [np.pad(PIXELS[:, 6:22], ((10, 11), (0, 0))), iter([*STROKES[7], []])]
    assert [model.read(given).label for given in forms] == ["7"] * len(forms)


def test_the_gates_and_layers_obey_the_cells_equations():
    reading = seqmnist.load("lstm").read(PIXELS)
    assert list(reading.gates) == ["forget_gate", "input_gate", "output_gate"]
    assert len(reading.layers) == 2
    for layer in reading.layers:
        shown = layer["output_gate"] * np.tanh(layer["memory"])
        np.testing.assert_allclose(layer["hidden"], shown, atol=1e-6)
    assert seqmnist.load("attention").read(PIXELS).gates == {}


def test_a_number_is_read_by_the_number_reader_and_doubted_by_a_digit_model():
    reading = seqmnist.load("numbers").read(number_strokes("2407"))
    assert (reading.label, reading.unsure) == ("2407", False)
    assert reading.probabilities.shape == (reading.image.shape[1], 12)
    assert seqmnist.load("numbers").read(np.hstack(mnist.testing_digits().pixels[:2])).label == "72"
    assert seqmnist.load("small").read(number_strokes("24")).unsure


def test_a_run_loads_by_its_id_or_from_its_file(desk, finished, home, tmp_path):
    shutil.copytree(desk.scheduler.store.folder(finished.id), home / "runs" / finished.id)
    (file := tmp_path / "mine.seqmnist").write_bytes(pack_run(desk, finished.id))
    by_id, by_file = seqmnist.load(finished.id), seqmnist.load(file)
    assert by_id.test_accuracy == by_file.test_accuracy == finished.result.test.accuracy
    assert (by_id.read(PIXELS).hidden == by_file.read(PIXELS).hidden).all()


@pytest.mark.parametrize(
    ("act", "cause"),
    [
        (lambda _: seqmnist.load("transformer"), "no run.*attention"),
        (lambda _: seqmnist.train(data="x"), "--data"),
        (lambda read: read(np.stack([PIXELS.ravel()] * 100)), "100 flat pictures"),
        (lambda _: seqmnist.load(ROOT / "README.md"), "not a seqmnist run"),
        (lambda _: seqmnist.load("writer").read(PIXELS), "reads none"),
        (lambda _: seqmnist.train(units=0), "units"),
        (lambda _: seqmnist.train(hats=1), "hats"),
        (lambda _: seqmnist.train("best"), "no preset"),
        (lambda read: read(PIXELS / 2.5), "floats from 0 to 1"),
        (lambda read: read(np.full((28, 28), np.nan)), "floats from 0 to 1"),
        (lambda read: read(np.zeros((28, 28))), "No ink"),
        (lambda read: read(np.stack([PIXELS] * 5)), r"shape \(5, 28, 28\)"),
        (lambda read: read(None), "Give it one picture"),
        (lambda read: read([]), "Give it one picture"),
        (lambda read: read([[(3, 3)]]), "^No ink"),
        (lambda read: read("nowhere.png"), "nowhere.png: No such file"),
    ],
)
def test_what_cannot_be_done_is_refused_with_its_cause(act, cause):
    with pytest.raises(seqmnist.UserError, match=cause):
        act(seqmnist.load("small").read)
