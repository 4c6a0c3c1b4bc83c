"""A data set that is named on the command line."""

import sys

import numpy as np
from rich.columns import Columns
from rich.console import Console
from rich.progress import Progress
from rich.text import Text

from seqmnist.ink.field import SIDE
from seqmnist.ink.look import Look
from seqmnist.sets.gathering import Gathering
from seqmnist.sets.labelled import Labelled, Part
from seqmnist.sets.reading import read_path
from seqmnist.sets.versions import Version
from seqmnist.tasks.own import OwnData

_SAMPLES, _SHOWN_CLASSES = 3, 12


def read_data(path: str, look: Look | None = None) -> tuple[Labelled, Gathering]:
    progress = Progress(console=Console(stderr=True))
    bar = progress.add_task("Reading the data", total=1)

    def show(share: float) -> None:
        progress.start()  # only now, so that a refusal stands alone
        progress.update(bar, completed=share)

    gathering = Gathering(progress=show, look=look)
    try:
        found = read_path(path, gathering)
        show(1)
    finally:
        if progress.live.is_started:
            progress.stop()
    _tell(gathering.notes)
    return found, gathering


def own_data(path: str) -> OwnData:
    """Says what it found, and what it left out."""
    version, notes = Version.of(read_data(path)[0])
    task = OwnData.of(version)
    labels = np.concatenate([part.labels for part in version.parts.values()])
    counts = zip(task.classes, np.bincount(labels).tolist(), strict=True)
    training, validation, test = task.facts.counts
    held_out = f", {validation:,} to validate" if validation else ""
    _tell(
        [
            *notes,
            f"{len(task.classes)} classes: {', '.join(f'{name} ({n:,})' for name, n in counts)}",
            f"{training:,} {task.nouns} to train on{held_out} and {test:,} to test.",
        ]
    )
    if (console := Console(stderr=True)).is_terminal:
        _show_samples(console, version)
    return task


def _show_samples(console: Console, version: Version) -> None:
    """A few of the first classes as the network will see them, two pixels to a character."""
    training, tiles = version.parts[Part.TRAINING], []
    for label, name in enumerate(version.names[:_SHOWN_CLASSES]):
        own = training.pixels[np.flatnonzero(training.labels == label)[:_SAMPLES]]
        halved = np.hstack(list(own)).reshape(SIDE // 2, 2, -1, 2).mean(axis=(1, 3)).astype(int)
        tile = Text(name)
        for upper, lower in zip(halved[::2], halved[1::2], strict=True):
            tile.append("\n")
            for top, bottom in zip(upper, lower, strict=True):
                tile.append("▀", f"rgb({top},{top},{top}) on rgb({bottom},{bottom},{bottom})")
        tiles.append(tile)
    console.print(Columns(tiles))


def _tell(lines: list[str]) -> None:
    for line in lines:
        print(line, file=sys.stderr)
