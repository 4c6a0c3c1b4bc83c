import keras
import numpy as np
import pytest
import tensorflow as tf

from seqmnist.data.batches import batch_at
from seqmnist.data.sequence import as_sequence
from seqmnist.network.weights import unflatten
from seqmnist.recipe import Recipe
from seqmnist.training.keras_model import keras_model
from seqmnist.training.plan import Plan
from seqmnist.training.slices import Checkpoint, train_slice
from seqmnist.training.step import loss_and_gradient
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
