import gzip
import io
import json
import pickle
import zipfile
from contextlib import suppress

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from seqmnist.errors import UserError
from seqmnist.ink.look import Look
from seqmnist.sets.gathering import Gathering
from seqmnist.sets.labelled import Limits, Part
from seqmnist.sets.members import of_bytes
from seqmnist.sets.names import names_in
from seqmnist.sets.reading import read_files
from tests.sets.making import (
    NAMES,
    content,
    drawn,
    folder,
    idx,
    on_paper,
    png,
    read,
    strokes,
    zipped,
)

X, Y = drawn().pixels[:12], drawn().labels[:12]
PARTS = [Part.TRAINING] * 9 + [Part.TEST] * 3
WANTED = sorted(zip(map(str, Y), PARTS, map(bytes, X), strict=True))
PICTURES = {f"{'train' if n < 9 else 'test'}/{Y[n]}/{n}.png": png(X[n]) for n in range(12)}
IDX = {
    "train-images-idx3-ubyte": idx(X[:9]),
    "train-labels-idx1-ubyte": idx(Y[:9]),
    "t10k-images-idx3-ubyte": idx(X[9:]),
    "t10k-labels-idx1-ubyte": idx(Y[9:]),
}
GZIPPED = {f"{name}.gz": gzip.compress(file) for name, file in IDX.items()}


def npz(**arrays):
    np.savez(file := io.BytesIO(), **arrays)
    return file.getvalue()


def keras_like(x=X, y=Y):
    return {"set.npz": npz(x_train=x[:9], y_train=y[:9], x_test=x[9:], y_test=y[9:])}


FORMS = {
    "folders": PICTURES,
    "wrapped": {f"My data/v2/{name.title()}": file for name, file in PICTURES.items()},
    "as on Kaggle": {f"seg_{n.split('/')[0]}/seg_{n}": file for n, file in PICTURES.items()},
    "named within parts": {"_".join(n.rsplit("/", 1)): file for n, file in PICTURES.items()},
    "parts within classes": {"{1}/{0}/{2}".format(*n.split("/")): f for n, f in PICTURES.items()},
    "idx": IDX,
    "gzipped": GZIPPED,
    "as torchvision leaves it": {f"MNIST/raw/{n}": file for n, file in (IDX | GZIPPED).items()},
    "unpacked but still called .gz": {f"{name}.gz": file for name, file in IDX.items()},
    "npz": keras_like(),
    "flat, in 0-1, one-hot": keras_like(X.reshape(12, -1) / 255, np.eye(3)[Y]),
    "colour, with float labels": keras_like(X[..., None].repeat(3, -1), Y[:, None] * 1.0),
    "colour first, in -1 to 1": keras_like(X[:, None] / 127.5 - 1, Y.astype("S")),
    "column by column": keras_like(X.astype(int).T.copy().T, Y.astype(str)),
    "a file a part": {
        "train.npz": npz(arr_0=X[:9], arr_1=Y[:9]),
        "test.npz": npz(X=X[9:], y=Y[9:]),
    },
}


@pytest.mark.parametrize("form", FORMS)
@pytest.mark.parametrize("pack", [folder, zipped])
def test_every_form_gives_the_same_untouched_pixels_and_its_own_test_part(tmp_path, form, pack):
    found, notes = read(pack(tmp_path / "set", FORMS[form]))
    assert (content(found), found.look, notes) == (WANTED, Look.LIGHT_INK, "")


def test_emnist_is_turned_upright_named_by_its_mapping_and_picked_by_one_file(tmp_path):
    files = {}
    for name in ("letters", "digits"):
        files[f"emnist-{name}-train-images-idx3-ubyte"] = idx(X.swapaxes(1, 2))
        files[f"emnist-{name}-train-labels-idx1-ubyte"] = idx(Y + 1)
    folder(tmp_path, files | {"emnist-letters-mapping.txt": b"1 65 97\r\n2 66 98\r\n3 67 99"})
    with pytest.raises(UserError, match=r"several sets.*emnist-digits"):
        read(tmp_path)
    found, _ = read(tmp_path / "emnist-letters-train-images-idx3-ubyte")
    assert (found.names, found.pixels.tobytes()) == (("A", "B", "C"), X.tobytes())


def test_names_may_count_from_1_and_a_bad_label_costs_only_its_picture(tmp_path):
    labels = np.append(np.nan, Y[1:] + 1)
    np.savez(tmp_path / "a.npz", x=X, y=labels, class_names=NAMES, file_names=list("abcdefghijkl"))
    found, notes = read(tmp_path / "a.npz")
    assert (found.names, list(found.labels), "x.npy[0] is left" in notes) == (
        NAMES,
        list(Y[1:]),
        True,
    )


def test_a_zip_for_each_part_is_one_set():
    def part(name):
        files = {path: file for path, file in PICTURES.items() if path.startswith(name)}
        return of_bytes(f"{name}.zip", zipped(io.BytesIO(), files).getvalue())

    assert content(read_files("", [part("train"), part("test")], Gathering())) == WANTED


def test_what_cannot_be_used_is_named_and_the_rest_is_kept(tmp_path):
    clutter = {"__MACOSX/train/0/._0.png": b"x", "train/.DS_Store": b"x", "train/1/Thumbs.db": b"x"}
    clutter |= {"README.txt": b"x", "cover.png": png(X[0]), "train/2/cut.png": png(X[0])[:60]}
    clutter |= {f"{name}.json": b"{}" for name in PICTURES}
    for pack in (folder, zipped):
        found, notes = read(pack(tmp_path / pack.__name__, PICTURES | clutter))
        assert content(found) == WANTED
        for name in ("__MACOSX", ".DS_Store", "Thumbs.db", "README.txt", "cover.png", "2/cut.png"):
            assert name in notes


def test_a_zip_from_a_mac_or_from_windows_keeps_its_names(tmp_path):
    def pair(first):
        return {f"{first}{n}.png": png(X[n]) for n in (0, 1)}

    # Neither says how its names are encoded.
    file = zipped(tmp_path / "a.zip", pair("abc/") | pair("def/")).read_bytes()
    mac = file.replace(b"abc/", "三/".encode()).replace(b"def/", "e\u0301/".encode())
    windows = file.replace(b"abc/", "été\\".encode("cp437")).replace(b"def/", b"def\\")
    assert read(folder(tmp_path, {"m": mac}) / "m")[0].names == ("é", "三")
    assert read(folder(tmp_path, {"w": windows}) / "w")[0].names == ("def", "été")


def test_classes_may_be_called_train_and_test_or_be_in_the_files_names(tmp_path):
    files = {f"{name}/{n}.png": png(X[n]) for name in ("train", "test", "10", "9") for n in (0, 1)}
    for at, named in enumerate((files, {n.replace("/", "_"): file for n, file in files.items()})):
        assert read(folder(tmp_path / str(at), named))[0].names == ("9", "10", "test", "train")
    flat = ["big_cat (1).png", "big_cat.2.png", "dog1.png", "dog-12.png"]
    parted = ["train/big_cat/1.png", "train/dog/1.png", "test/Big_Cat/1.png", "test/DOG/1.png"]
    for names in (flat, parted):
        found, _ = read(zipped(tmp_path / "a.zip", dict.fromkeys(names, png(X[0]))))
        assert (found.names, list(found.counts())) == (("big_cat", "dog"), [2, 2])


def test_strokes_keep_their_labels_and_writers_and_each_bad_line_is_named(tmp_path):
    ink = [one.tolist() for one in strokes("三", 0)]
    lines = [
        {"label": label, "strokes": ink, "writer": who}
        for label, who in [(7, "a"), (7.0, "b"), (" x\x1b", "a")]
    ]
    lines += [{"strokes": ink}, {"label": "x", "strokes": []}, {"label": "x"}]
    (tmp_path / "pen.txt").write_text("\n".join(map(json.dumps, lines)), "utf-16")
    found, notes = read(tmp_path / "pen.txt")
    assert (found.names, found.labels.tolist(), found.writers.tolist()) == (
        ("7", "x"),
        [0, 0, 1],
        [1, 2, 1],
    )
    assert [f"Line {line} " in notes for line in range(1, 7)] == [False] * 3 + [True] * 3


def test_ink_on_paper_is_prepared_as_a_drawing_is(tmp_path):
    files = {
        f"{n}/{seed}.png": png(on_paper(strokes(name, seed)))
        for n, name in enumerate(NAMES)
        for seed in (0, 1)
    }
    found, _ = read(folder(tmp_path, files))
    as_drawn = [Look.LIGHT_INK.of_strokes(strokes(name, seed)) for name in NAMES for seed in (0, 1)]
    for pictured, drawing in zip(found.pixels, as_drawn, strict=True):
        assert np.corrcoef(pictured.ravel(), drawing.ravel())[0, 1] > 0.85


class Trap:
    def __reduce__(self):
        return pytest.fail, ("it was unpickled",)


def with_header(shape):
    np.lib.format.write_array_header_1_0(
        file := io.BytesIO(), {"descr": "u1", "fortran_order": False, "shape": shape}
    )
    return file.getvalue()


@pytest.mark.parametrize(
    ("files", "cause"),
    [
        ({}, "No data set was found"),
        ({"set.pkl": pickle.dumps(Trap())}, "No data set was found"),
        (keras_like(y=np.array([Trap()] * 12)), "pickled"),
        ({"set.npz": npz(a=X, b=Y)}, "it has a and b"),
        ({"set.npz": npz(x=X, y=Y, names=["a", "b"])}, "2 names do not fit"),
        ({"set.npz": npz(x=X, y=Y[:5])}, "12 pictures, but y.npy has 5"),
        ({"set.npz": npz(x=X[:, 0, :5], y=Y)}, "holds no pictures"),
        ({"set.npz": npz(x=X, y=Y, look="pictures", format=2)}, "newer seqmnist"),
        ({"set.npz": npz(x=X, y=Y)[:-99]}, "damaged"),
        ({"a.npz": npz(x=X, y=Y), "b.npz": npz(x=X, y=Y)}, "several sets: a.npz and b.npz"),
        ({"x.npy": with_header((10**9, 28, 28)), "y.npy": with_header((9,))}, "300,000 pictures"),
        ({"x.npy": with_header((9, 10**6, 10**6)), "y.npy": with_header((9,))}, "MB, unpacked"),
        (IDX | {"train-images-idx3-ubyte": idx(X[:9])[:-1]}, "train-images.*cut short"),
        ({"train-images-idx3-ubyte": idx(X)}, "labels"),
        ({"1.png": png(X[0]), "2.png": png(X[1])}, "a folder of its own"),
        ({f"{n}/1.png": b"" for n in range(201)}, "limit of 200 classes"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_set_that_cannot_be_read_is_refused_with_the_cause(tmp_path, files, cause):
    with pytest.raises(UserError, match=cause):
        read(folder(tmp_path, files))


def test_a_set_past_the_limit_is_refused_before_any_picture_is_prepared(tmp_path):
    for at, form in enumerate((PICTURES, IDX)):
        with pytest.raises(UserError, match="a student's limit of 11 pictures"):
            read(folder(tmp_path / str(at), form), limits=Limits(5, 11), progress=pytest.fail)


def test_a_zip_writes_nothing_and_cannot_swell(tmp_path, monkeypatch):
    (place := tmp_path / "deep" / "down").mkdir(parents=True)
    monkeypatch.chdir(place)
    files = {f"../../{name}": file for name, file in PICTURES.items()}
    assert content(read(zipped(place / "up.zip", files))[0]) == WANTED
    assert [path.name for path in tmp_path.rglob("*")] == ["deep", "down", "up.zip"]
    monkeypatch.setattr("seqmnist.sets.members._FREE_SWELLING", 10**6)
    with pytest.raises(UserError, match="would swell to 9 MB"):
        read(zipped(place / "bomb.zip", PICTURES | {"train/0/big.png": bytes(9 * 10**6)}))
    with pytest.raises(UserError, match="Deflate"):
        read(zipped(place / "bzip.zip", PICTURES, zipfile.ZIP_BZIP2))


@given(st.sampled_from(["npz", "gzipped", "idx", "zip"]), st.data())
def test_damage_anywhere_gives_a_set_or_a_message(tmp_path_factory, form, data):
    files = FORMS.get(form) or {"a.zip": zipped(io.BytesIO(), PICTURES).getvalue()}
    name = data.draw(st.sampled_from(sorted(files)))
    harmed = bytearray(files[name])
    for at in data.draw(st.lists(st.integers(-120, 120), min_size=1, max_size=3)):
        harmed[at % len(harmed)] ^= data.draw(st.integers(1, 255))
    members = [of_bytes(*pair) for pair in (files | {name: bytes(harmed)}).items()]
    with suppress(UserError):
        assert read_files("it", members, Gathering()).pixels.shape[1:] == (28, 28)


@pytest.mark.parametrize(
    ("typed", "several", "names"),
    [
        ("sun, half moon,, sun ", True, ["sun", "half moon"]),
        ("sun moon", True, ["sun", "moon"]),
        ("half moon", False, ["half moon"]),
        ("一 二\u3000三", False, ["一", "二", "三"]),
        ("一、二，三", True, ["一", "二", "三"]),
    ],
)
def test_names_are_taken_as_people_type_them(typed, several, names):
    assert names_in(typed, several=several) == names


def test_a_class_called_train_is_kept_within_the_training_folder(tmp_path):
    names = [f"{part}/{name}/1.png" for part in ("train", "test") for name in ("bus", "train")]
    found, notes = read(zipped(tmp_path / "a.zip", dict.fromkeys(names, png(X[0]))))
    assert (found.names, list(found.counts()), notes) == (("bus", "train"), [2, 2], "")
