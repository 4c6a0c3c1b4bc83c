"""A network as stock Keras layers, which load anywhere with no code of ours."""

import tempfile
from pathlib import Path

import keras

from seqmnist.arrays import CLASSES, SIDE, Array
from seqmnist.data.sequence import line_order
from seqmnist.network.weights import unflatten
from seqmnist.recipe import Recipe

_LAYERS = {"rnn": keras.layers.SimpleRNN, "lstm": keras.layers.LSTM, "gru": keras.layers.GRU}


def keras_model(recipe: Recipe, weights: Array) -> keras.Model:
    """(batch, 28, 28) pixels in 0-1 give (batch, 10) probabilities."""
    pixels = signal = keras.Input((SIDE, SIDE), name="pixels")
    if recipe.order == "columns":
        signal = keras.layers.Permute((2, 1))(signal)
    elif recipe.order != "down":
        signal = keras.ops.take(signal, line_order(recipe.order), axis=1)
    if recipe.delay:
        signal = keras.layers.ZeroPadding1D((0, recipe.delay))(signal)
    if recipe.projection:
        signal = keras.layers.Dense(recipe.projection, name="projection")(signal)
    for layer in range(recipe.layers):
        signal = _LAYERS[recipe.cell](
            recipe.units,
            activation=recipe.activation,
            return_sequences=layer < recipe.layers - 1,
            name=f"layer{layer}",
        )(signal)
    probabilities = keras.layers.Dense(CLASSES, activation="softmax", name="head")(signal)
    model = keras.Model(pixels, probabilities, name=f"seqmnist_{recipe.cell}")
    model.set_weights(list(unflatten(recipe, weights).values()))
    return model


def keras_file(recipe: Recipe, weights: Array) -> bytes:
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "model.keras"
        keras_model(recipe, weights).save(path)
        return path.read_bytes()
