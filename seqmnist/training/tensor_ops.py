"""A cell's operations in TensorFlow, written as XLA's CPU backend runs them fastest."""

from collections.abc import Callable, Sequence
from typing import Any

import tensorflow as tf
from tensorflow.compiler.tf2xla.python import xla

from seqmnist.cells.base.ops import Ops, Tensor

Tensors = Sequence[Tensor]


def settled(tensors: Any) -> Any:
    """The same tensors, which XLA must finish computing before it uses any of them."""
    return tf.nest.pack_sequence_as(tensors, xla.optimization_barrier(*tf.nest.flatten(tensors)))


def transposed(matrix: Tensor) -> Tensor:
    """Left to itself, XLA folds a transpose into a multiply that is far slower."""
    return settled(tf.transpose(settled(matrix)))


def scores_by_class(states: Tensor, weights: Tensor) -> Tensor:
    """(states @ weights) transposed, so that softmax runs along whole vectors of sequences."""

    def run(states: Tensor, weights: Tensor) -> Any:
        def gradients(d_scores: Tensor) -> Tensors:
            return transposed(d_scores) @ transposed(weights), transposed(d_scores @ states)

        return transposed(states @ weights), gradients

    return tf.custom_gradient(run)(states, weights)


def _multiply(left: Tensor, right: Tensor) -> Any:
    def gradients(d_product: Tensor) -> Tensors:
        return d_product @ transposed(right), transposed(left) @ d_product

    return left @ right, gradients


class TensorOps(Ops):
    def tanh(self, signal: Tensor) -> Tensor:
        return tf.tanh(signal)

    def relu(self, signal: Tensor) -> Tensor:
        return tf.nn.relu(signal)

    def softmax(self, scores: Tensor) -> Tensor:
        return tf.nn.softmax(scores)

    def mean(self, values: Tensor) -> Tensor:
        return tf.reduce_mean(values, -1, keepdims=True)

    def split(self, values: Tensor, parts: int) -> Tensors:
        return list(tf.split(values, parts, -1))

    def join(self, parts: Sequence[Tensor], axis: int) -> Tensor:
        return tf.concat(parts, axis)

    def reshape(self, values: Tensor, shape: Sequence[int]) -> Tensor:
        return tf.reshape(values, shape)

    def transpose(self, values: Tensor, axes: Sequence[int]) -> Tensor:
        return tf.transpose(values, axes)

    def weigh(self, rows: Tensor, matrix: Tensor) -> Tensor:
        product = tf.custom_gradient(_multiply)(tf.reshape(rows, [-1, matrix.shape[0]]), matrix)
        return tf.reshape(product, [*rows.shape[:2], -1])

    def loop(self, step: Callable[[Tensor, Any], Any], rows: Tensor, start: Any) -> Any:
        return tf.scan(lambda before, row: step(row, before), rows, start)
