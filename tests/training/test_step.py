import keras
import numpy as np
import pytest
import tensorflow as tf

from seqmnist.data.batches import batch_at
from seqmnist.data.sequence import as_sequence
from seqmnist.network.weights import unflatten
from seqmnist.recipe import PRESETS, Recipe
from seqmnist.training.jobs import train_slice
from seqmnist.training.keras_model import keras_model
from seqmnist.training.plan import Plan
from seqmnist.training.slices import Checkpoint
from seqmnist.training.step import compile_shape, loss_and_gradient
from tests.common import SHAPES, random_weights, shape_name

LAYERS = {"rnn": keras.layers.SimpleRNN, "lstm": keras.layers.LSTM, "gru": keras.layers.GRU}


def flat(arrays):
    return np.concatenate([np.ravel(array) for array in arrays])


@pytest.mark.parametrize("recipe", SHAPES, ids=shape_name)
def test_the_written_out_gradient_matches_keras(recipe):
    recipe = recipe.changed(batch_size=3, augment=False)
    weights, batch = random_weights(recipe), batch_at(recipe, 0)
    rows = as_sequence(batch.images, recipe)

    signal = given = keras.Input((recipe.length, 28))
    if recipe.projection:
        signal = keras.layers.Dense(recipe.projection)(signal)
    for scale in batch.dropout_scale:
        layer = LAYERS[recipe.cell](
            recipe.units, activation=recipe.activation, return_sequences=True
        )
        signal = layer(signal) * scale[:, None]
    model = keras.Model(given, keras.layers.Dense(10)(signal))
    model.set_weights(list(unflatten(recipe, weights).values()))
    with tf.GradientTape() as tape:
        labels = np.repeat(batch.labels[:, None], recipe.length, axis=1)
        losses = keras.losses.sparse_categorical_crossentropy(
            labels, model(rows.swapaxes(0, 1)), True
        )
        last = tf.reduce_mean(losses[:, -1])
        objective = last + tf.reduce_mean(losses) * (recipe.loss_at == "every")
    expected = flat(tape.gradient(objective, model.trainable_weights))

    tensors = map(tf.constant, (weights, rows, batch.labels, batch.dropout_scale))
    loss, _, gradient = loss_and_gradient(recipe, *tensors)
    assert float(loss) == pytest.approx(float(last), rel=1e-5)
    assert gradient.numpy() == pytest.approx(expected, abs=1e-5, rel=1e-3)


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
        model.train_on_batch(batch.images, batch.labels)
    ours = train_slice(Plan(recipe=recipe), start, 13, 60).checkpoint.weights
    assert ours == pytest.approx(flat(model.get_weights()), abs=2e-4)
    assert np.abs(ours - start.weights).max() > 0.01


def test_a_batch_in_uneven_halves_takes_the_same_steps_as_a_whole_one(monkeypatch):
    recipe = Recipe(cell="lstm", units=5, layers=2, batch_size=33, dropout=0.3, optimizer="sgd")
    rng, weights = np.random.default_rng(0), random_weights(recipe)
    state = [weights, np.zeros_like(weights), np.zeros_like(weights)]
    given = [
        np.float32([[0.5, 0, 0, count] for count in (1, 2, 3, *[0] * 7)]),
        rng.random((10, 28, 33, 28), np.float32),
        rng.integers(10, size=(10, 33), dtype=np.int32),
        rng.random((10, 2, 33, 5), np.float32),
    ]
    whole = compile_shape(recipe).train
    monkeypatch.setattr("seqmnist.training.step._HALVED_WORK", 0)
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
