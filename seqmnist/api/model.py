"""A trained network: load one or train one, and have it read."""

import atexit
import os
from contextlib import ExitStack
from functools import cache
from pathlib import Path

from seqmnist.api.frames import iframe
from seqmnist.api.inputs import Readable, prepared
from seqmnist.api.reading import Reading, reading_of
from seqmnist.errors import UserError, listed
from seqmnist.export.opening import model_named, open_desk
from seqmnist.export.page import model_page
from seqmnist.network.weights import parameter_count
from seqmnist.paths import home
from seqmnist.presets import PRESETS, usual_preset
from seqmnist.runs import model as stored
from seqmnist.runs.desk import Desk
from seqmnist.runs.workers import Worker
from seqmnist.tasks import WRITING

_HEIGHT = 940


class Model:
    """Get one from `load` or `train`. In a notebook, it shows as a page to draw on."""

    def __init__(self, model: stored.Model) -> None:
        run, self._model = model.run, model
        self.id: str = run.id
        self.classes: tuple[str, ...] = model.task.classes
        self.parameters: int = parameter_count(run.recipe)
        self.validation_accuracy: float | None = run.validation_accuracy
        self.test_accuracy: float | None = run.result.test.accuracy if run.result else None

    def read(self, image: Readable) -> Reading:
        """An array of pixels, a picture's path, or a list of strokes of (x, y) points, y down."""
        if self._model.task == WRITING:
            raise UserError(f"{self.id} writes digits, and reads none. Try seqmnist write.")
        return reading_of(self._model, prepared(image, self._model.task))

    def __repr__(self) -> str:
        return f"<Model {self.id}: {self._model.run.recipe.summary()}>"

    def _repr_html_(self) -> str:
        return iframe(model_page(self._model), self._model.run.title, _HEIGHT)


def load(name: str | os.PathLike[str]) -> Model:
    """A ready-made model by its name, a run by its id, or a run file."""
    return Model(model_named(os.fspath(name)))


@cache
def _desk(_home: Path) -> Desk:
    """Its worker lasts as long as this program, so only the first run waits for TensorFlow."""
    closing = ExitStack()
    atexit.register(closing.close)
    return closing.enter_context(open_desk([Worker()]))


def train(preset: str | None = None, *, name: str | None = None, **settings: str | float) -> Model:
    """Train a network to the end, and store the run. The settings override the preset's."""
    preset = preset or usual_preset(settings.get("task"))
    if "data" in settings:
        raise UserError("Train on your own data with `seqmnist train --data`, and load that run.")
    if preset not in PRESETS:
        raise UserError(f"There is no preset {preset!r}. There are {listed(PRESETS, 'and')}.")
    recipe, desk = PRESETS[preset].changed(**settings), _desk(home())
    run = desk.start(recipe, name)
    try:
        while run.active:
            run = desk.wait(run.id, timeout=0.2)
    except KeyboardInterrupt as interrupt:
        desk.pause(run.id)
        interrupt.add_note(f"The run is kept. To go on: seqmnist train --resume {run.id}")
        raise
    if not run.result:
        raise UserError(f"Run {run.id}: {run.message or run.status}")
    return Model(desk.model(run.id))
