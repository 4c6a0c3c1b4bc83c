"""The contenders that ours is timed against. Each function runs in its rival's own process."""

import time
from collections.abc import Callable
from functools import cache
from typing import Any

import numpy as np

from seqmnist.data.mnist import testing_digits, training_digits
from seqmnist.network.weights import starting_weights, unflatten
from seqmnist.presets import PRESETS
from seqmnist.recipe import Recipe

STEPS_A_CALL = 10


def _batches(recipe: Recipe, steps: int) -> tuple[Any, Any]:
    """Made beforehand: the rivals pay for no batching, checkpoints or validation."""
    order = np.random.default_rng(0).permutation(recipe.train_size)
    digits = training_digits()[np.resize(order, (steps, recipe.batch_size))]
    return digits.images, digits.labels


def _keras(recipe: Recipe, **options: Any) -> Any:
    import keras

    # It answers at the last row alone, which is less work than our export does.
    layer = getattr(keras.layers, recipe.cell.upper().replace("RNN", "SimpleRNN"))(recipe.units)
    head = keras.layers.Dense(10, activation="softmax")
    model = keras.Sequential([keras.Input((28, 28)), layer, head])
    model.set_weights(list(unflatten(recipe, starting_weights(recipe)).values()))
    adam = keras.optimizers.Adam(recipe.learning_rate)
    model.compile(adam, "sparse_categorical_crossentropy", **options)
    return model


def _train_on_batch(recipe: Recipe) -> Callable[[Any, Any], object]:
    model = _keras(recipe)
    return lambda images, labels: list(map(model.train_on_batch, images, labels))


def _tuned_fit(recipe: Recipe) -> Callable[[Any, Any], object]:
    model = _keras(recipe, jit_compile=True, steps_per_execution=STEPS_A_CALL)
    return lambda images, labels: model.fit(
        np.concatenate(images), labels.ravel(), recipe.batch_size, verbose=0, shuffle=False
    )


def _pytorch(recipe: Recipe) -> Callable[[Any, Any], object]:
    import torch

    layer = getattr(torch.nn, recipe.cell.upper())(28, recipe.units, batch_first=True)
    head = torch.nn.Linear(recipe.units, 10)
    adam = torch.optim.Adam([*layer.parameters(), *head.parameters()], recipe.learning_rate)

    def train(images: Any, labels: Any) -> None:
        for x, y in zip(torch.from_numpy(images), torch.from_numpy(labels).long(), strict=True):
            adam.zero_grad()
            torch.nn.functional.cross_entropy(head(layer(x)[0][:, -1]), y).backward()
            adam.step()

    return train


TRAINERS = {"train_on_batch": _train_on_batch, "tuned fit": _tuned_fit, "PyTorch": _pytorch}


@cache
def _warm(name: str, recipe: Recipe) -> Callable[[Any, Any], object]:
    train = TRAINERS[name](recipe)
    train(*_batches(recipe, 2 * STEPS_A_CALL))
    return train


def steps_a_second(name: str, recipe: Recipe, steps: int) -> float:
    train, batches = _warm(name, recipe), _batches(recipe, steps)
    started = time.perf_counter()
    train(*batches)
    return steps / (time.perf_counter() - started)


def plain_keras_tutorial() -> tuple[float, float]:
    """Seconds for `tutorial-lstm` under train_on_batch, tracing included, and its test accuracy."""
    recipe = PRESETS["tutorial-lstm"]
    model, batches = _keras(recipe), _batches(recipe, recipe.steps)
    started = time.perf_counter()
    list(map(model.train_on_batch, *batches))
    seconds, test = time.perf_counter() - started, testing_digits()
    guesses = model.predict(test.images, 1000, verbose=0).argmax(axis=-1)
    return seconds, float(np.mean(guesses == test.labels))


def multiply_limit() -> float:
    """Floating-point operations a second in a large multiply, on the threads this process has."""
    import tensorflow as tf

    matrix = tf.constant(np.random.default_rng(0).random((1024, 1024), np.float32))
    square = tf.function(lambda a: a @ a, jit_compile=True)
    times = []
    for _ in range(20):
        started = time.perf_counter()
        square(matrix).numpy()
        times.append(time.perf_counter() - started)
    return 2 * 1024**3 / min(times)
