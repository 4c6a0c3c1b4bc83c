"""A block of training steps and a validation pass, compiled by XLA once for each shape."""

import math
from typing import Any, NamedTuple

import tensorflow as tf

from seqmnist.arrays import CLASSES, SIDE
from seqmnist.network.weights import parameter_count, shapes
from seqmnist.recipe import Optimizer, Recipe
from seqmnist.training.recurrence import Tensor, Tensors, recurrent_layer

VALIDATION_CHUNK = 200
_LONGEST_BLOCK = 10
_BLOCK_WORK = 1_500_000_000  # parameters × digits × rows: about a tenth of a second
_EPSILON = 1e-7  # this and the decay rates below are Keras's defaults


class Compiled(NamedTuple):
    train: Any
    answer: Any
    block: int  # the most steps that one call of `train` takes


def _scores(
    recipe: Recipe, weights: Tensor, rows: Tensor, dropout_scale: Tensor, every_row: bool
) -> Tensor:
    """(10, time, batch) logits, where time is 1 unless `every_row`.

    With the classes first, softmax runs along whole vectors of digits.
    """
    layout = shapes(recipe)
    pieces = tf.split(weights, [math.prod(shape) for shape in layout.values()])
    named = {name: tf.reshape(p, layout[name]) for name, p in zip(layout, pieces, strict=True)}
    signal = rows
    if recipe.projection:
        signal = tf.tensordot(rows, named["projection.weights"], 1) + named["projection.bias"]
    for layer in range(recipe.layers):
        arrays = [named[f"layer{layer}.{part}"] for part in ("input", "recurrent", "bias")]
        first = layer == 0 and not recipe.projection
        signal = recurrent_layer(recipe.cell, recipe.activation, signal, arrays, first=first)
        if dropout_scale is not None:
            signal *= dropout_scale[layer]
    states = tf.reshape(signal if every_row else signal[-1], [-1, recipe.units])
    scores = tf.matmul(named["head.weights"], states, transpose_a=True, transpose_b=True)
    return tf.reshape(scores + named["head.bias"][:, None], [CLASSES, -1, rows.shape[1]])


def loss_and_gradient(
    recipe: Recipe, weights: Tensor, rows: Tensor, labels: Tensor, dropout_scale: Tensor = None
) -> tuple[Tensor, Tensor, Tensor]:
    """The final answer's loss and accuracy, and the gradient of what is minimised."""
    every_row = recipe.loss_at == "every"
    with tf.GradientTape() as tape:
        tape.watch(weights)
        scores = _scores(recipe, weights, rows, dropout_scale, every_row)
        scores -= tf.stop_gradient(tf.reduce_max(scores, 0))
        of_label = tf.reduce_sum(scores * tf.one_hot(labels, CLASSES, axis=0)[:, None], 0)
        row_losses = tf.reduce_mean(tf.math.log(tf.reduce_sum(tf.exp(scores), 0)) - of_label, 1)
        objective = row_losses[-1] + (tf.reduce_mean(row_losses) if every_row else 0.0)
    right = tf.argmax(scores[:, -1], 0, tf.int32) == labels
    accuracy = tf.reduce_mean(tf.cast(right, tf.float32))
    return row_losses[-1], accuracy, tape.gradient(objective, weights)


def _optimize(
    optimizer: Optimizer,
    gradient: Tensor,
    mean: Tensor,
    square: Tensor,
    rate: Tensor,
    count: Tensor,
) -> tuple[Tensor, Tensor, Tensor]:
    """The change to the weights, and the optimizer's two running averages."""
    if optimizer == "sgd":
        mean = 0.9 * mean - rate * gradient
        return mean, mean, square
    if optimizer == "rmsprop":
        square = 0.9 * square + 0.1 * gradient**2
        return -rate * gradient * tf.math.rsqrt(square + _EPSILON), mean, square
    mean = 0.9 * mean + 0.1 * gradient
    square = 0.999 * square + 0.001 * gradient**2
    unbiased_rate = rate * tf.sqrt(1 - 0.999**count) / (1 - 0.9**count)
    return -unbiased_rate * mean / (tf.sqrt(square) + _EPSILON), mean, square


def _step(recipe: Recipe, state: Tensors, given: Tensors) -> tuple[Tensors, Tensor]:
    weights, mean, square = state
    knobs, rows, labels, *dropout = given
    rate, clip, decay, count = tf.unstack(knobs)
    loss, accuracy, gradient = loss_and_gradient(recipe, weights, rows, labels, *dropout)
    norm = tf.norm(gradient)
    gradient *= tf.where(clip > 0, clip / tf.maximum(norm, clip), 1.0)
    change, mean, square = _optimize(recipe.optimizer, gradient, mean, square, rate, count)
    return [weights * (1 - rate * decay) + change, mean, square], tf.stack([loss, accuracy, norm])


def compile_shape(recipe: Recipe) -> Compiled:
    """`recipe` comes from `shape_of`. Settings that do not alter the graph arrive as data."""
    size, batch = parameter_count(recipe), recipe.batch_size
    # Several steps a call keep the CPU's caches warm; large ones go singly, so Stop is prompt.
    block = min(max(_BLOCK_WORK // (size * batch * recipe.length), 1), _LONGEST_BLOCK)

    def train(state: Tensors, given: Tensors) -> Any:
        """Each of `given` has an entry a step. Steps whose knobs are zero are skipped."""
        wanted = tf.pad(given[0][:, -1], [[0, 1]])

        def take(index: Tensor, state: Tensors, figures: Tensor) -> Any:
            state, found = _step(recipe, state, [entries[index] for entries in given])
            here = tf.range(block)[:, None] == index
            return index + 1, state, tf.where(here, found, figures)

        start = (0, state, tf.zeros([block, 3]))
        return tf.while_loop(lambda index, *_: wanted[index] > 0, take, start)[1:]

    def answer(weights: Tensor, rows: Tensor) -> Tensor:
        return _scores(recipe, weights, rows, None, every_row=False)[:, -1]

    def compiled(function: Any, *inputs: Any) -> Any:
        traced = tf.function(function, jit_compile=True, autograph=False)
        return traced.get_concrete_function(*inputs)

    vector = tf.TensorSpec([size])
    given = [tf.TensorSpec([block, 4]), tf.TensorSpec([block, recipe.length, batch, SIDE])]
    given.append(tf.TensorSpec([block, batch], tf.int32))
    if recipe.dropout:
        given.append(tf.TensorSpec([block, recipe.layers, batch, recipe.units]))
    rows = tf.TensorSpec([recipe.length, VALIDATION_CHUNK, SIDE])
    return Compiled(compiled(train, [vector] * 3, given), compiled(answer, vector, rows), block)
