"""Small data sets in every form, made from pen paths."""

import io
import json
import zipfile
from functools import cache

import numpy as np
from PIL import Image, ImageDraw

from seqmnist.ink.look import Look
from seqmnist.sets.gathering import Gathering
from seqmnist.sets.labelled import Labelled
from seqmnist.sets.reading import read_path

# A digit model would cut the last two into lines, and doubt all three.
SYMBOLS = {
    "<b>=box</b>": [[[60, 60], [220, 60], [220, 220], [60, 220], [60, 60]]],
    "é": [[[70, 90], [140, 92], [210, 90]], [[50, 190], [140, 192], [230, 190]]],
    "三": [[[70, 60], [210, 60]], [[90, 140], [190, 140]], [[50, 220], [230, 220]]],
}
NAMES = tuple(SYMBOLS)


def strokes(name, seed):
    rng = np.random.default_rng(seed)
    bend = np.eye(2) * rng.uniform(0.8, 1) + rng.normal(0, 0.05, (2, 2))
    return [
        (np.array(one) - 140) @ bend + 140 + rng.normal(0, 3, (len(one), 2))
        for one in SYMBOLS[name]
    ]


@cache
def drawn(each=5):
    labels = np.tile(np.arange(3, dtype=np.int32), each)
    pixels = [
        Look.LIGHT_INK.of_strokes(strokes(NAMES[one], seed)) for seed, one in enumerate(labels)
    ]
    return Labelled(NAMES, Look.LIGHT_INK, np.array(pixels), labels, 0 * labels, 0 * labels)


def strokes_file(path, seeds):
    lines = (
        json.dumps({"label": name, "strokes": [one.tolist() for one in strokes(name, seed)]})
        for seed in seeds
        for name in NAMES
    )
    path.write_text("\n".join(lines))
    return path


def on_paper(lines, side=280):
    sheet = Image.new("L", (side, side), 240)
    for line in lines:
        ImageDraw.Draw(sheet).line(np.ravel(line).tolist(), fill=30, width=6)
    return np.array(sheet)


def png(pixels):
    Image.fromarray(pixels).save(file := io.BytesIO(), "PNG")
    return file.getvalue()


def idx(array):
    return (
        bytes([0, 0, 8, array.ndim])
        + np.array(array.shape, ">u4").tobytes()
        + array.astype("u1").tobytes()
    )


def folder(root, files):
    for name, content in files.items():
        (root / name).parent.mkdir(parents=True, exist_ok=True)
        (root / name).write_bytes(content)
    return root


def zipped(path, files, method=zipfile.ZIP_DEFLATED):
    with zipfile.ZipFile(path, "w", method) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return path


def read(path, **options):
    gathering = Gathering(**options)
    return read_path(str(path), gathering), " ".join(gathering.notes)


def content(found):
    """Whatever order it was read in."""
    names = (found.names[label] for label in found.labels)
    return sorted(zip(names, found.parts.tolist(), map(bytes, found.pixels), strict=True))
