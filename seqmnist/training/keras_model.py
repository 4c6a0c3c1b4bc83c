"""A network as stock Keras layers, which load anywhere with no code of ours."""

import io
import json
import tempfile
from pathlib import Path
from typing import Any
from zipfile import ZipFile

import keras

from seqmnist.arrays import CLASSES, SIDE, Array
from seqmnist.data.sequence import line_order
from seqmnist.network.weights import unflatten
from seqmnist.recipe import Recipe

_LAYERS = {"rnn": keras.layers.SimpleRNN, "lstm": keras.layers.LSTM, "gru": keras.layers.GRU}
# Keras writes these even when they are unset, and its older releases refuse them.
_NEWER_KEYS = {"input_axes", "output_axes", "quantization_config", "optional"}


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


def _for_older_keras(config: dict[str, Any]) -> dict[str, Any]:
    if config.get("class_name") == "Take":  # the reordering of rows, which once took no name
        del config["config"]["name"]
    return {key: value for key, value in config.items() if value or key not in _NEWER_KEYS}


def keras_file(recipe: Recipe, weights: Array) -> bytes:
    portable = io.BytesIO()
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "model.keras"
        keras_model(recipe, weights).save(path)
        with ZipFile(path) as saved, ZipFile(portable, "w") as archive:
            for name in saved.namelist():
                content = saved.read(name)
                if name == "config.json":
                    config = json.loads(content, object_hook=_for_older_keras)
                    content = json.dumps(config).encode()
                archive.writestr(name, content)
    return portable.getvalue()
