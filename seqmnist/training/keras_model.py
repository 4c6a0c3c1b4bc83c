"""A network as stock Keras layers, which load anywhere with no code of ours."""

import io
import json
import tempfile
from pathlib import Path
from typing import Any
from zipfile import ZipFile

import keras
import numpy as np

from seqmnist.arrays import Array
from seqmnist.network.keras_source import keras_source
from seqmnist.network.weights import unflatten
from seqmnist.recipe import START_SETTINGS, Recipe
from seqmnist.tasks.own import OwnData

# Keras writes these even when they are unset, and its older releases refuse them.
_NEWER_KEYS = {"input_axes", "output_axes", "quantization_config", "optional"}
_NEWER_KEYS |= {"use_gate", "sliding_window"}


def scoring_model(recipe: Recipe, weights: Array) -> keras.Model:
    """(batch, height, width) pixels in 0-1 give (batch, time, classes) scores."""
    made = {"keras": keras, "layers": keras.layers, "ops": keras.ops, "np": np}
    # Without what only training needs. A recipe holds numbers and listed names, never free text.
    plain = {name: getattr(Recipe(), name) for name in (*START_SETTINGS, "dropout")}
    exec(keras_source(recipe.changed(**plain)), made)
    model = keras.Model(made["pixels"], made["scores"])
    ours = unflatten(recipe, weights).values()
    for variable, values in zip(model.trainable_weights, ours, strict=True):
        variable.assign(values.reshape(variable.shape))
    return model


def keras_model(recipe: Recipe, weights: Array) -> keras.Model:
    """The same pixels give probabilities: the last row's, or all where each is an answer."""
    scoring = scoring_model(recipe, weights)
    scores = scoring.output
    if recipe.answer_rows == 1:
        scores = keras.layers.Flatten()(keras.layers.Cropping1D((recipe.length - 1, 0))(scores))
    probabilities = keras.layers.Softmax()(scores)
    return keras.Model(scoring.input, probabilities, name=f"seqmnist_{recipe.cell}")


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
            if isinstance(recipe.task, OwnData):  # Keras passes over a file that it does not know
                archive.writestr("classes.json", json.dumps(recipe.task.classes))
    return portable.getvalue()
