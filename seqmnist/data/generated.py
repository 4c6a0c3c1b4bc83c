"""Digits drawn from jittered pen paths, in styles that MNIST's writers rarely used."""

import tomllib
from functools import cache
from importlib.resources import files

import numpy as np

from seqmnist.arrays import Array
from seqmnist.data.examples import Examples
from seqmnist.ink.field import draw_lines
from seqmnist.ink.labels import DIGITS
from seqmnist.paths import ASSETS

POOL_SIZE, POOL_FILE = 12_000, ASSETS / "generated.npz"
_JITTER = (2.0, 5.0)  # of each point, in a box 100 high
_SAMPLES = np.linspace(0, 1, 6)[:, None] ** np.arange(4)
_CATMULL_ROM = np.array([[0, 2, 0, 0], [-1, 0, 1, 0], [2, -5, 4, -1], [-1, 3, -3, 1]]) / 2


class Style:
    """One way to write a digit. Its curves are linear in its points, so jitter is cheap."""

    def __init__(self, path: str) -> None:
        words = [word for word in path.replace("!", "").split() if word != "|"]
        # A point named twice is one point, so loops stay closed when it moves.
        names = list(dict.fromkeys(words))
        self.points = np.array([name.split(",") for name in names], float)
        self.curves: list[Array] = []
        self.strokes: list[Array] = []  # the same, joined at their corners
        for stroke in path.split("|"):
            piece: list[int] = []
            first = len(self.curves)
            for word in stroke.split():
                piece.append(names.index(word.rstrip("!")))
                if word.endswith("!"):
                    self._add_curve(piece)
                    piece = piece[-1:]
            self._add_curve(piece)
            self.strokes.append(np.concatenate(self.curves[first:]))

    def _add_curve(self, piece: list[int]) -> None:
        chosen = np.eye(len(self.points))[[piece[0], *piece, piece[-1]]]
        spans = [_SAMPLES @ _CATMULL_ROM @ chosen[i : i + 4] for i in range(len(piece) - 1)]
        self.curves.append(np.concatenate(spans))

    def write(self, rng: np.random.Generator) -> Array:
        points = self.points + rng.normal(0, rng.uniform(*_JITTER), self.points.shape)
        # Move the waist up or down, then vary width, slant and tilt.
        points[:, 1] += rng.normal(0, 5) * np.sin(points[:, 1] * np.pi / 100)
        width, slant, tilt = rng.lognormal(0.05, 0.2), rng.normal(-0.08, 0.16), rng.normal(0, 0.1)
        points = points @ np.array([[width, tilt], [slant, 1]])
        return draw_lines([curve @ points for curve in self.curves], pen=rng.uniform(1.9, 2.9))


@cache
def styles_in(file: str) -> dict[str, dict[str, Style]]:
    table = tomllib.loads((files(__package__) / file).read_text("utf-8"))
    return {
        group: {name: Style(path) for name, path in paths.items()} for group, paths in table.items()
    }


def write_digits(count: int) -> Examples:
    """Always the same digits in the same order, with equally many of each."""
    rng = np.random.default_rng(0)
    labels = np.arange(count, dtype=np.int32) % DIGITS
    choices = {int(d): list(named.values()) for d, named in styles_in("styles.toml").items()}
    options = (choices[label] for label in labels.tolist())
    images = [among[rng.integers(len(among))].write(rng) for among in options]
    return Examples(np.round(np.stack(images) * 255).astype(np.uint8), labels)


@cache
def generated_digits() -> Examples:
    """Stored by scripts/generate_data.py, since writing them takes each worker seconds."""
    with np.load(POOL_FILE) as arrays:
        return Examples(arrays["pixels"], arrays["labels"])
