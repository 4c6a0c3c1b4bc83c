"""A block of training steps and a validation pass, compiled by XLA once for each shape."""

import math
from collections.abc import Callable
from functools import partial
from typing import Any, NamedTuple

import tensorflow as tf

from seqmnist.arrays import CLASSES, SIDE
from seqmnist.network.weights import parameter_count, shapes
from seqmnist.recipe import Optimizer, Recipe
from seqmnist.training.lanes import has_gpu, second_lane
from seqmnist.training.recurrence import Tensor, Tensors, recurrent_layer, transposed

VALIDATION_CHUNK = 200
_LONGEST_BLOCK = 10
# Work is parameters × digits × rows.
_BLOCK_WORK = 1_500_000_000  # about a tenth of a second
_HALVED_WORK, _HALVED_BATCH = 200_000_000, 32  # below these, the lanes mostly wait on each other
_EPSILON = 1e-7  # this and the decay rates below are Keras's defaults


class Compiled(NamedTuple):
    train: Any
    answer: Any
    block: int  # the most steps that one call of `train` takes


def _head(states: Tensor, weights: Tensor) -> Tensor:
    """(states @ weights) transposed, with no transpose inside a multiply."""

    def run(states: Tensor, weights: Tensor) -> Any:
        def gradients(d_scores: Tensor) -> Tensors:
            return transposed(d_scores) @ transposed(weights), transposed(d_scores @ states)

        return transposed(states @ weights), gradients

    return tf.custom_gradient(run)(states, weights)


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
        signal = recurrent_layer(recipe.cell, recipe.activation, signal, arrays)
        if dropout_scale is not None:
            signal *= dropout_scale[layer]
    states = tf.reshape(signal if every_row else signal[-1], [-1, recipe.units])
    scores = _head(states, named["head.weights"])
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


def _update(
    optimizer: Optimizer, state: Tensors, knobs: Tensor, gradient: Tensor
) -> tuple[Tensors, Tensor]:
    """The state after one step, and the gradient's length before clipping."""
    weights, mean, square = state
    rate, clip, decay, count = tf.unstack(knobs)
    norm = tf.norm(gradient)
    gradient *= tf.where(clip > 0, clip / tf.maximum(norm, clip), 1.0)
    change, mean, square = _optimize(optimizer, gradient, mean, square, rate, count)
    return [weights * (1 - rate * decay) + change, mean, square], norm


def _xla(function: Callable[..., Any]) -> Any:
    return tf.function(function, jit_compile=True, autograph=False)


def _in_halves(whole: Callable[..., Tensors]) -> Callable[..., Tensors]:
    """Each lane takes half of the batch, whether or not a core is free: the bytes are the same."""
    half = _xla(whole)

    def both(weights: Tensor, rows: Tensor, labels: Tensor, *dropout: Tensor) -> Tensors:
        def of(part: slice) -> Tensors:
            scales = (scale[:, part] for scale in dropout)
            return list(half(weights, rows[:, part], labels[part], *scales))

        middle = labels.shape[0] // 2
        first = of(slice(middle))
        with second_lane():
            second = of(slice(middle, None))
        share = middle / labels.shape[0]
        return [share * a + (1 - share) * b for a, b in zip(first, second, strict=True)]

    return both


def compile_shape(recipe: Recipe) -> Compiled:
    """`recipe` comes from `shape_of`. Settings that do not alter the graph arrive as data."""
    size, batch = parameter_count(recipe), recipe.batch_size
    work = size * batch * recipe.length
    # Several steps a call keep the CPU's caches warm; large ones go singly, so Stop is prompt.
    block = min(max(_BLOCK_WORK // work, 1), _LONGEST_BLOCK)
    halved = work >= _HALVED_WORK and batch >= _HALVED_BATCH and not has_gpu()
    judge: Callable[..., Tensors] = partial(loss_and_gradient, recipe)
    update = partial(_update, recipe.optimizer)
    if halved:  # XLA cannot span two lanes, so a plain graph joins the compiled parts
        judge, update = _in_halves(judge), _xla(update)

    def train(state: Tensors, given: Tensors) -> Any:
        """Each of `given` has an entry a step. Steps whose knobs are zero are skipped."""
        wanted = tf.pad(given[0][:, -1], [[0, 1]])

        def take(index: Tensor, state: Tensors, figures: Tensor) -> Any:
            knobs, *digits = (entries[index] for entries in given)
            loss, accuracy, gradient = judge(state[0], *digits)
            state, norm = update(state, knobs, gradient)
            here = tf.range(block)[:, None] == index
            return index + 1, state, tf.where(here, tf.stack([loss, accuracy, norm]), figures)

        start = (0, state, tf.zeros([block, 3]))
        return tf.while_loop(lambda index, *_: wanted[index] > 0, take, start)[1:]

    def answer(weights: Tensor, rows: Tensor) -> Tensor:
        return _scores(recipe, weights, rows, None, every_row=False)[:, -1]

    vector = tf.TensorSpec([size])
    given = [tf.TensorSpec([block, 4]), tf.TensorSpec([block, recipe.length, batch, SIDE])]
    given.append(tf.TensorSpec([block, batch], tf.int32))
    if recipe.dropout:
        given.append(tf.TensorSpec([block, recipe.layers, batch, recipe.units]))
    rows = tf.TensorSpec([recipe.length, VALIDATION_CHUNK, SIDE])
    traced = tf.function(train, jit_compile=not halved, autograph=False)
    return Compiled(
        traced.get_concrete_function([vector] * 3, given),
        _xla(answer).get_concrete_function(vector, rows),
        block,
    )
