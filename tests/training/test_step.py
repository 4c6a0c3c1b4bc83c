import keras
import numpy as np
import pytest
import tensorflow as tf

from seqmnist.network import trace as reading
from seqmnist.network.weights import Network, unflatten
from seqmnist.presets import PRESETS
from seqmnist.recipe import Recipe
from seqmnist.training.batches import batch_at
from seqmnist.training.compiling import compile_shape
from seqmnist.training.jobs import train_slice
from seqmnist.training.keras_model import keras_model
from seqmnist.training.plan import Plan
from seqmnist.training.slices import Checkpoint
from seqmnist.training.step import row_scores
from tests.common import random_weights


def flat(arrays):
    return np.concatenate([np.ravel(array) for array in arrays])


@pytest.mark.parametrize(
    ("cell", "optimizer", "theirs"),
    [
        ("gru", "adam", keras.optimizers.Adam),
        ("lstm", "rmsprop", keras.optimizers.RMSprop),
        ("rnn", "sgd", lambda *rate, **more: keras.optimizers.SGD(*rate, momentum=0.9, **more)),
    ],
)
def test_compiled_steps_end_where_keras_does(cell, optimizer, theirs):
    recipe = Recipe(cell=cell, units=6, batch_size=8, steps=13, optimizer=optimizer, loss_at="last")
    recipe = recipe.changed(schedule="constant", learning_rate=0.01, clip=0.5, weight_decay=0.3)
    start = Checkpoint.first(recipe)
    model = keras_model(recipe, start.weights)
    model.compile(
        theirs(0.01, global_clipnorm=0.5, weight_decay=0.3), "sparse_categorical_crossentropy"
    )
    for step in range(13):
        batch = batch_at(recipe, step)
        model.train_on_batch(batch.images, batch.labels[-1])
    ours = train_slice(Plan(recipe=recipe), start, 13, 60).checkpoint.weights
    assert ours == pytest.approx(flat(model.get_weights()), abs=2e-4)
    assert np.abs(ours - start.weights).max() > 0.01


def test_dropout_hides_a_unit_from_the_layer_above_at_every_row():
    recipe = Recipe(units=4, layers=2, batch_size=2, dropout=0.5)
    weights, rows = random_weights(recipe), np.random.default_rng(0).random((28, 2, 28), np.float32)
    scale = np.broadcast_to(np.float32([[[2, 0, 2, 2]], [[0, 2, 0, 2]]]), (2, 2, 4))
    scaled = unflatten(recipe, weights.copy())
    scaled["layer1.input"] *= scale[0, 0, :, None]
    scaled["head.weights"] *= scale[1, 0, :, None]
    expected = reading.row_scores(Network.of_named(recipe, scaled), rows)
    found = row_scores(recipe, tf.constant(weights), tf.constant(rows), 28, scale)
    assert found.numpy().transpose(1, 2, 0) == pytest.approx(expected, abs=1e-5)


def test_a_batch_in_uneven_halves_takes_the_same_steps_as_a_whole_one(monkeypatch):
    recipe = Recipe(cell="rnn", units=5, layers=2, batch_size=33, dropout=0.3, optimizer="sgd")
    rng, weights = np.random.default_rng(0), random_weights(recipe)
    state = [weights, np.zeros_like(weights), np.zeros_like(weights)]
    given = [
        np.float32([[0.5, 0, 0, count] for count in (1, 2, 3, *[0] * 7)]),
        rng.random((10, 28, 33, 28), np.float32),
        rng.integers(10, size=(10, 28, 33), dtype=np.int32),
        rng.random((10, 2, 33, 5), np.float32),
    ]
    whole = compile_shape(recipe).train
    monkeypatch.setattr("seqmnist.training.compiling._HALVED_WORK", 0)
    halved = compile_shape(recipe).train
    assert [one.function_def.attr["_XlaMustCompile"].b for one in (whole, halved)] == [True, False]
    tensors = tf.nest.map_structure(tf.constant, (state, given))
    expected, found = (flat(tf.nest.flatten(train(*tensors))) for train in (whole, halved))
    assert found == pytest.approx(expected, abs=1e-5)
    assert np.abs(found[: len(weights)] - weights).max() > 0.01


def test_two_lanes_give_the_same_bytes_as_one(scheduler):
    recipe = PRESETS["tutorial-lstm"]
    job = (train_slice, Plan(recipe=recipe), Checkpoint.first(recipe), 6, 60)
    lanes = scheduler.call(lambda: len(tf.config.list_logical_devices("CPU")))
    assert (lanes, len(tf.config.list_logical_devices("CPU"))) == (2, 1)
    in_worker, here = scheduler.call(*job), job[0](*job[1:])
    assert in_worker.checkpoint.weights.tobytes() == here.checkpoint.weights.tobytes()
