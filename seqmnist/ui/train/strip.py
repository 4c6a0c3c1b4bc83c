"""Small examples that show how far a run has come."""

import numpy as np

from seqmnist.data.tokens import token_rows
from seqmnist.runs.run import Run
from seqmnist.sets.names import brief
from seqmnist.tasks import WRITING
from seqmnist.tasks.own import OwnData
from seqmnist.ui.widgets.gallery import Tile, gallery

_LETTERS = 12


def _read(run: Run) -> list[Tile]:
    task, tiles = run.recipe.task, []
    shown = task.validation()[: task.strip_count]
    for index, (pixels, labels) in enumerate(zip(shown.pixels, shown.labels, strict=True)):
        right = task.label_text(labels)
        if not run.strip:
            tiles.append(Tile(pixels, "?", f"A {right}"))
            continue
        guess = task.spelt(run.strip[index]) or "nothing"
        mark, tone = ("✓", "right") if guess == right else ("✗", "wrong")
        tiles.append(
            Tile(pixels, f"{brief(guess, _LETTERS)} {mark}", f"A {right}, read as {guess}", tone)
        )
    return tiles


def _written(run: Run) -> list[Tile]:
    tokens = np.array(run.strip or np.zeros((WRITING.strip_count, WRITING.height), int))
    return [Tile(image, "", "A digit that it has written") for image in token_rows()[tokens]]


def show_strip(run: Run) -> None:
    task = run.recipe.task
    is_wordy = isinstance(task, OwnData) and max(map(len, task.classes)) > 2
    gallery(
        _written(run) if task == WRITING else _read(run),
        "wordy" if is_wordy else f"strip {task.name}",
    )
