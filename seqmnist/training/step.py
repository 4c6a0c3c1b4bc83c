"""One step of training, whole: read a batch, measure the loss, and move the weights.

compiling.py turns this into fast code, and loop.py feeds it batches.
"""

import math

import numpy as np
import tensorflow as tf

from seqmnist.arrays import Array
from seqmnist.cells.base.ops import Tensor
from seqmnist.network.weights import Network, shapes
from seqmnist.recipe import Optimizer, Recipe
from seqmnist.training.accelerators import ACCELERATORS, accelerated
from seqmnist.training.tensor_ops import TensorOps, Tensors, scores_by_class

_EPSILON = 1e-7  # this and the optimizers' decay rates are Keras's defaults


def row_scores(
    recipe: Recipe, weights: Tensor, rows: Tensor, last: int, dropout_scale: Tensor = None
) -> Tensor:
    """(time, batch, pixels) rows give (classes, `last`, batch) scores for the last rows."""
    ops, layout = TensorOps(), shapes(recipe)
    pieces = tf.split(weights, [math.prod(shape) for shape in layout.values()])
    arrays = map(tf.reshape, pieces, layout.values())
    network = Network.of_named(recipe, dict(zip(layout, arrays, strict=True)))

    signal = rows
    if network.projection:
        signal = tf.tensordot(rows, network.projection.weights, 1) + network.projection.bias
    for number, layer in enumerate(network.layers):
        if type(layer.cell) in ACCELERATORS:  # the same numbers, sooner
            signal = accelerated(layer, signal)
        else:
            signal = layer.cell.read(ops, layer.weights, signal).hidden
        if dropout_scale is not None:
            signal *= dropout_scale[number]
    scores = scores_by_class(tf.reshape(signal[-last:], [-1, recipe.units]), network.head.weights)
    return tf.reshape(scores + network.head.bias[:, None], [len(recipe.task.classes), last, -1])


def _grading(recipe: Recipe) -> Array:
    """How much the guess after each of the last rows counts: their mean, plus any final answer."""
    if recipe.loss_at == "last":
        return np.ones(1, np.float32)
    counts = np.full(recipe.length, 1 / recipe.length, np.float32)
    counts[-1] += recipe.answer_rows == 1
    return counts


def loss_and_gradient(
    recipe: Recipe, weights: Tensor, rows: Tensor, labels: Tensor, dropout_scale: Tensor = None
) -> tuple[Tensor, Tensor, Tensor]:
    """The answers' loss, the last row's accuracy, and the gradient. `labels` is (time, batch)."""
    grading = _grading(recipe)
    wanted = tf.one_hot(labels[-len(grading) :], len(recipe.task.classes), axis=0)
    with tf.GradientTape() as tape:
        tape.watch(weights)
        scores = row_scores(recipe, weights, rows, len(grading), dropout_scale)
        # Cross-entropy: minus the log of the probability that softmax gives the right class.
        scores -= tf.stop_gradient(tf.reduce_max(scores, 0))
        losses = tf.math.log(tf.reduce_sum(tf.exp(scores), 0)) - tf.reduce_sum(scores * wanted, 0)
        row_losses = tf.reduce_mean(losses, 1)
        objective = tf.reduce_sum(grading * row_losses)
    right = tf.argmax(scores[:, -1], 0, tf.int32) == labels[-1]
    accuracy = tf.reduce_mean(tf.cast(right, tf.float32))
    loss = tf.reduce_mean(row_losses[-recipe.answer_rows :])
    return loss, accuracy, tape.gradient(objective, weights)  # backpropagation


def update(
    optimizer: Optimizer, state: Tensors, knobs: Tensor, gradient: Tensor
) -> tuple[Tensors, Tensor]:
    """The weights and two running averages after a step, and the gradient's unclipped length."""
    weights, mean, square = state
    rate, clip, decay, count = tf.unstack(knobs)
    norm = tf.norm(gradient)
    gradient *= tf.where(clip > 0, clip / tf.maximum(norm, clip), 1.0)
    if optimizer == "sgd":
        change = mean = 0.9 * mean - rate * gradient
    elif optimizer == "rmsprop":
        square = 0.9 * square + 0.1 * gradient**2
        change = -rate * gradient * tf.math.rsqrt(square + _EPSILON)
    else:  # Adam
        mean = 0.9 * mean + 0.1 * gradient
        square = 0.999 * square + 0.001 * gradient**2
        unbiased_rate = rate * tf.sqrt(1 - 0.999**count) / (1 - 0.9**count)
        change = -unbiased_rate * mean / (tf.sqrt(square) + _EPSILON)
    return [weights * (1 - rate * decay) + change, mean, square], norm
