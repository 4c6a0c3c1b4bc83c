"""A recurrent layer in TensorFlow, with backpropagation through time written out.

XLA's CPU backend is slow at splitting and joining arrays inside a loop, so each gate
has its own matrices, and weight gradients are summed row by row while in the cache.
Tests hold the gradients to Keras's. Shapes inside the loops are (batch, units).
"""

from collections.abc import Sequence
from typing import Any, NamedTuple

import tensorflow as tf
from tensorflow.compiler.tf2xla.python import xla

from seqmnist.network.weights import BLOCKS
from seqmnist.recipe import Activation, Cell

Tensor = Any
Tensors = Sequence[Tensor]


class Forward(NamedTuple):
    hidden: Tensor
    memory: Tensor
    kept: Tensors  # what the backward pass needs


class Backward(NamedTuple):
    """Gradients of the loss."""

    from_row: Tensors  # of each block's input signal
    from_state: Tensors  # of each block's recurrent signal
    hidden: Tensor  # of the old hidden state, where it bypasses the weights
    memory: Tensor


def _sigmoid(signal: Tensor) -> Tensor:
    return 0.5 * tf.tanh(0.5 * signal) + 0.5


class _Rnn:
    kept_count = 1

    def __init__(self, activation: Activation) -> None:
        self.tanh = activation == "tanh"

    def act(self, signal: Tensor) -> Tensor:
        return tf.tanh(signal) if self.tanh else tf.nn.relu(signal)

    def slope(self, output: Tensor) -> Tensor:
        return 1 - output * output if self.tanh else tf.sign(output)

    def forward(self, row: Tensors, old: Tensors, hidden: Tensor, memory: Tensor) -> Forward:
        hidden = self.act(row[0] + old[0])
        return Forward(hidden, memory, [hidden])

    def backward(self, kept: Tensors, before: Tensor, hidden: Tensor, memory: Tensor) -> Backward:
        signal = [hidden * self.slope(kept[0])]
        return Backward(signal, signal, 0.0, memory)


class _Lstm(_Rnn):
    kept_count = 6

    def forward(self, row: Tensors, old: Tensors, hidden: Tensor, memory: Tensor) -> Forward:
        i, f, g, o = (a + b for a, b in zip(row, old, strict=True))
        write, keep, candidate, show = _sigmoid(i), _sigmoid(f), self.act(g), _sigmoid(o)
        new_memory = keep * memory + write * candidate
        shown = self.act(new_memory)
        return Forward(show * shown, new_memory, [write, keep, candidate, show, memory, shown])

    def backward(self, kept: Tensors, before: Tensor, hidden: Tensor, memory: Tensor) -> Backward:
        write, keep, candidate, show, old_memory, shown = kept
        memory += hidden * show * self.slope(shown)
        signal = [
            memory * candidate * write * (1 - write),
            memory * old_memory * keep * (1 - keep),
            memory * write * self.slope(candidate),
            hidden * shown * show * (1 - show),
        ]
        return Backward(signal, signal, 0.0, memory * keep)


class _Gru(_Rnn):
    kept_count = 4

    def forward(self, row: Tensors, old: Tensors, hidden: Tensor, memory: Tensor) -> Forward:
        keep, recall = _sigmoid(row[0] + old[0]), _sigmoid(row[1] + old[1])
        candidate = self.act(row[2] + recall * old[2])
        hidden = keep * hidden + (1 - keep) * candidate
        return Forward(hidden, memory, [keep, recall, candidate, old[2]])

    def backward(self, kept: Tensors, before: Tensor, hidden: Tensor, memory: Tensor) -> Backward:
        keep, recall, candidate, recalled = kept
        new = hidden * (1 - keep) * self.slope(candidate)
        gates = [
            hidden * (before - candidate) * keep * (1 - keep),
            new * recalled * recall * (1 - recall),
        ]
        return Backward([*gates, new], [*gates, new * recall], hidden * keep, memory)


_CELLS = {"rnn": _Rnn, "lstm": _Lstm, "gru": _Gru}


def recurrent_layer(
    cell: Cell, activation: Activation, rows: Tensor, weights: Tensors, *, first: bool
) -> Tensor:
    """(time, batch, inputs) rows become (time, batch, units) hidden states.

    `weights` are Keras's three arrays. Nothing is learnt below the `first` layer,
    which spares it the gradient of its rows.
    """
    equations, blocks = _CELLS[cell](activation), BLOCKS[cell]
    length, batch, inputs = rows.shape
    units = weights[1].shape[0]
    zeros = tf.zeros([batch, units])

    def tape(width: int) -> Tensor:
        return tf.TensorArray(tf.float32, length, element_shape=[batch, width])

    def run(rows: Tensor, kernel: Tensor, recurrent: Tensor, late_bias: Tensor) -> Any:
        kernels, recurrents = tf.split(kernel, blocks, 1), tf.split(recurrent, blocks, 1)

        def forward(time: Tensor, hidden: Tensor, memory: Tensor, tapes: Tensors) -> Any:
            row = rows[time]
            old = [hidden @ matrix for matrix in recurrents]
            if cell == "gru":
                old[-1] += late_bias
            step = equations.forward([row @ matrix for matrix in kernels], old, hidden, memory)
            values = zip(tapes, [step.hidden, *step.kept], strict=True)
            return time + 1, step.hidden, step.memory, [t.write(time, v) for t, v in values]

        start = (0, zeros, zeros, [tape(units) for _ in range(1 + equations.kept_count)])
        tapes = tf.while_loop(lambda time, *_: time < length, forward, start)[-1]
        outputs, *kept = (filled.stack() for filled in tapes)

        def gradients(d_outputs: Tensor) -> Any:
            kernels_t = [tf.transpose(matrix[:inputs]) for matrix in kernels]
            recurrents_t = [tf.transpose(matrix) for matrix in recurrents]

            def backward(
                time: Tensor, d_hidden: Tensor, d_memory: Tensor, sums: Tensors, d_rows: Tensor
            ) -> Any:
                before = tf.where(time > 0, outputs[tf.maximum(time - 1, 0)], 0.0)
                step = equations.backward(
                    [values[time] for values in kept], before, d_hidden + d_outputs[time], d_memory
                )
                # Left to itself, XLA folds a transpose into a multiply that is far slower.
                row_t, before_t = xla.optimization_barrier(
                    tf.transpose(rows[time]), tf.transpose(before)
                )
                terms = [row_t @ d for d in step.from_row]
                terms += [before_t @ d for d in step.from_state]
                terms.append(step.from_state[-1] if cell == "gru" else 0.0)
                sums = [total + term for total, term in zip(sums, terms, strict=True)]
                if not first:
                    d_rows = d_rows.write(time, _sum_of_products(step.from_row, kernels_t))
                d_hidden = step.hidden + _sum_of_products(step.from_state, recurrents_t)
                return time - 1, d_hidden, step.memory, sums, d_rows

            nothing = [tf.zeros_like(matrix) for matrix in (*kernels, *recurrents, zeros)]
            end = (length - 1, zeros, zeros, nothing, 0.0 if first else tape(inputs))
            *_, sums, d_rows = tf.while_loop(lambda time, *_: time >= 0, backward, end)
            return (
                None if first else tf.pad(d_rows.stack(), [[0, 0], [0, 0], [0, 1]]),
                tf.concat(sums[:blocks], 1),
                tf.concat(sums[blocks:-1], 1),
                tf.reduce_sum(sums[-1], 0),
            )

        return outputs, gradients

    kernel, recurrent, bias = weights
    late_bias = tf.zeros([units])
    if cell == "gru":
        # Only the candidate's recurrent bias is added before a gate acts on it.
        early_bias, late_bias = tf.split(bias[1], [2 * units, units])
        bias = bias[0] + tf.pad(early_bias, [[0, units]])
    # A constant 1 beside each row lets the bias ride in the input matrix.
    with_ones = tf.pad(rows, [[0, 0], [0, 0], [0, 1]], constant_values=1.0)
    return tf.custom_gradient(run)(
        with_ones, tf.concat([kernel, bias[None]], 0), recurrent, late_bias
    )


def _sum_of_products(left: Tensors, right: Tensors) -> Tensor:
    return tf.add_n([a @ b for a, b in zip(left, right, strict=True)])
