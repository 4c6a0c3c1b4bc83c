"""The .npz that seqmnist writes. It names its arrays as Keras's MNIST file does."""

import io
import zipfile
from collections.abc import Mapping

import numpy as np

from seqmnist.arrays import Array
from seqmnist.ink.look import Look
from seqmnist.sets.labelled import Labelled, Part

FORMAT = 1
PART_KEYS = {Part.TRAINING: "train", Part.VALIDATION: "validation", Part.TEST: "test"}


def as_npz(names: tuple[str, ...], look: Look, arrays: Mapping[str, Array]) -> bytes:
    """As NumPy would write it, but packed lightly, which is far quicker."""
    facts = {"format": FORMAT, "names": np.array(names, str), "look": look.value}
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        for key, values in {**facts, **arrays}.items():
            with archive.open(f"{key}.npy", "w") as member:
                np.lib.format.write_array(member, np.asarray(values), allow_pickle=False)
    return buffer.getvalue()


def whole_set(found: Labelled) -> bytes:
    """Writers are numbers in it, as text, or empty where they are not known."""
    arrays: dict[str, Array] = {}
    for part, key in PART_KEYS.items():
        if len(own := found.only(found.parts == part)) or part == Part.TRAINING:
            arrays |= {
                f"x_{key}": own.pixels,
                f"y_{key}": own.labels,
                f"writers_{key}": np.where(own.writers, own.writers.astype(str), ""),
            }
    return as_npz(found.names, found.look, arrays)
