"""Store what is too slow to make at each start: python -m scripts.generate_data [NAME …]"""

import argparse
from collections.abc import Callable
from pathlib import Path

import numpy as np
from scipy.cluster.vq import kmeans2

from seqmnist.arrays import Array
from seqmnist.data import mnist
from seqmnist.data.examples import Examples
from seqmnist.data.generated import POOL_FILE, POOL_SIZE, write_digits
from seqmnist.data.glyphs import TRACED_FILE, Glyph, trace
from seqmnist.data.lines import held_out_line
from seqmnist.data.tokens import TOKENS, TOKENS_FILE
from seqmnist.tasks.numbers import HELD_OUT_FILE, Numbers

Arrays = dict[str, Array]


def _digits() -> Arrays:
    pool = write_digits(POOL_SIZE)
    return {"pixels": pool.pixels, "labels": pool.labels}


def _glyphs(digits: Examples) -> list[Glyph]:
    return list(map(trace, digits.pixels, digits.labels.tolist()))


def _traced() -> Arrays:
    """Moves from point to point compress to half the size of the points."""
    glyphs = _glyphs(mnist.training_digits())
    points = np.concatenate([glyph.points for glyph in glyphs])
    return {
        "moves": np.diff(points, axis=0, prepend=0).T.astype(np.int8, order="C"),
        "lengths": np.array([len(one) for glyph in glyphs for one in glyph.strokes], np.uint8),
        "strokes": np.array([len(glyph.strokes) for glyph in glyphs], np.uint8),
        "labels": mnist.training_digits().labels.astype(np.uint8),
    }


def _lines_of(digits: Examples, count: int) -> tuple[Array, Array]:
    glyphs, rng = _glyphs(digits), np.random.default_rng(count)

    def pick() -> Glyph:
        return glyphs[rng.integers(len(glyphs))]

    images, labels = zip(*(held_out_line(pick, rng) for _ in range(count)), strict=True)
    return (np.stack(images) * 255).round().astype(np.uint8), np.stack(labels).astype(np.uint8)


def _numbers() -> Arrays:
    validation = _lines_of(mnist.validation_digits(), Numbers.validation_count)
    test = _lines_of(mnist.testing_digits(), Numbers.test_count)
    names = ("x_validation", "y_validation", "x_test", "y_test")
    return dict(zip(names, (*validation, *test), strict=True))


def _tokens() -> Arrays:
    rows = mnist.training_digits()[:10_000].images.reshape(-1, 28)
    rows = rows[rows.max(axis=1) > 0.2]
    centres, _ = kmeans2(rows, TOKENS - 1, iter=25, minit="points", rng=0)
    return {"rows": (255 * np.vstack([np.zeros(28), centres])).round().astype(np.uint8)}


FILES: dict[str, tuple[Path, Callable[[], Arrays]]] = {
    "digits": (POOL_FILE, _digits),
    "traced": (TRACED_FILE, _traced),
    # Stored runs were scored on these two, or have their classes from them.
    "numbers": (HELD_OUT_FILE, _numbers),
    "tokens": (TOKENS_FILE, _tokens),
}

if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("names", nargs="+", choices=FILES)
    for name in parser.parse_args().names:
        file, make = FILES[name]
        np.savez_compressed(file, allow_pickle=False, **make())
