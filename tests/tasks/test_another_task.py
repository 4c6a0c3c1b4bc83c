"""Nothing but the task knows MNIST's sizes, classes or data."""

import io

import numpy as np
import pytest

from seqmnist.errors import UserError
from seqmnist.export.run_file import open_run, pack_run
from seqmnist.export.script import keras_script
from seqmnist.network.sequence import as_images, as_sequence
from seqmnist.recipe import SETTINGS, Recipe
from seqmnist.tasks import TASKS
from tests.tasks.bars import Bars


def test_it_is_learnt_scored_and_stored_by_its_own_sizes(desk, bars_run, monkeypatch):
    test = bars_run.result.test
    assert (test.count, len(test.confusion), len(test.row_accuracy)) == (90, 3, 9)
    assert min(test.accuracy, bars_run.curve[-1].validation_accuracy) > 0.9
    assert bars_run.epochs == 60 * 16 / 400
    file = pack_run(desk, bars_run.id)
    assert open_run(desk, io.BytesIO(file)).result == bars_run.result
    monkeypatch.delitem(TASKS, "bars")
    with pytest.raises(UserError, match="task: must be digits"):
        open_run(desk, io.BytesIO(file))


def test_its_script_trains_on_its_data(bars_run):
    task = bars_run.recipe.task
    parts = task.training(), task.testing()
    made = {"DATA": [array for part in parts for array in (part.pixels, part.labels)]}
    exec(keras_script(bars_run), made)
    assert np.mean(made["guesses"] == task.testing().labels) > 0.9


@pytest.mark.parametrize("order", SETTINGS["order"].choices)
def test_every_order_reads_each_of_its_pixels_once(order):
    recipe, image = Recipe(task=Bars(), order=order), np.arange(117.0).reshape(1, 13, 9)
    assert np.array_equal(as_images(as_sequence(image, recipe), recipe), image)
