"""A block of training steps and a validation pass, compiled by XLA once for each shape."""

from collections.abc import Callable
from functools import partial
from typing import Any, NamedTuple

import tensorflow as tf

from seqmnist.cells.base.ops import Tensor
from seqmnist.network.weights import parameter_count, work_each
from seqmnist.recipe import Recipe
from seqmnist.training.lanes import has_gpu, second_lane
from seqmnist.training.step import loss_and_gradient, row_scores, update
from seqmnist.training.tensor_ops import Tensors

VALIDATION_CHUNK = 200
_LONGEST_BLOCK = 10
# Work is `work_each` × batch size.
_BLOCK_WORK = 1_500_000_000  # about a tenth of a second
_HALVED_WORK, _HALVED_BATCH = 200_000_000, 32  # below these, the lanes mostly wait on each other


class Compiled(NamedTuple):
    train: Any
    answer: Any
    block: int  # the most steps that one call of `train` takes


def _xla(function: Callable[..., Any]) -> Any:
    return tf.function(function, jit_compile=True, autograph=False)


def _in_halves(whole: Callable[..., Tensors]) -> Callable[..., Tensors]:
    """Each lane takes half of the batch, whether or not a core is free: the bytes are the same."""
    half = _xla(whole)

    def both(weights: Tensor, *batch: Tensor) -> Tensors:
        def of(part: slice) -> Tensors:
            return list(half(weights, *(values[:, part] for values in batch)))

        size = batch[0].shape[1]
        middle = size // 2
        first = of(slice(middle))
        with second_lane():
            second = of(slice(middle, None))
        share = middle / size
        return [share * a + (1 - share) * b for a, b in zip(first, second, strict=True)]

    return both


def compile_shape(recipe: Recipe) -> Compiled:
    """`recipe` comes from `shape_of`. Settings that do not alter the graph arrive as data."""
    size, batch = parameter_count(recipe), recipe.batch_size
    work = work_each(recipe) * batch
    # Several steps a call keep the CPU's caches warm; large ones go singly, so Stop is prompt.
    block = min(max(_BLOCK_WORK // work, 1), _LONGEST_BLOCK)
    halved = work >= _HALVED_WORK and batch >= _HALVED_BATCH and not has_gpu()
    judge: Callable[..., Tensors] = partial(loss_and_gradient, recipe)
    move = partial(update, recipe.optimizer)
    if halved:  # XLA cannot span two lanes, so a plain graph joins the compiled parts
        judge, move = _in_halves(judge), _xla(move)

    def train(state: Tensors, given: Tensors) -> Any:
        """Each of `given` has an entry a step. Steps whose knobs are zero are skipped."""
        wanted = tf.pad(given[0][:, -1], [[0, 1]])

        def take(index: Tensor, state: Tensors, figures: Tensor) -> Any:
            knobs, *examples = (entries[index] for entries in given)
            loss, accuracy, gradient = judge(state[0], *examples)
            state, norm = move(state, knobs, gradient)
            here = tf.range(block)[:, None] == index
            return index + 1, state, tf.where(here, tf.stack([loss, accuracy, norm]), figures)

        start = (0, state, tf.zeros([block, 3]))
        return tf.while_loop(lambda index, *_: wanted[index] > 0, take, start)[1:]

    def answer(weights: Tensor, rows: Tensor) -> Tensor:
        return row_scores(recipe, weights, rows, last=recipe.answer_rows)

    vector = tf.TensorSpec([size])
    each_row = [block, recipe.length, batch]
    given = [tf.TensorSpec([block, 4]), tf.TensorSpec([*each_row, recipe.row_width])]
    given.append(tf.TensorSpec(each_row, tf.int32))
    if recipe.dropout:
        given.append(tf.TensorSpec([block, recipe.layers, batch, recipe.units]))
    rows = tf.TensorSpec([recipe.length, VALIDATION_CHUNK, recipe.row_width])
    traced = tf.function(train, jit_compile=not halved, autograph=False)
    return Compiled(
        traced.get_concrete_function([vector] * 3, given),
        _xla(answer).get_concrete_function(vector, rows),
        block,
    )
