"""Faster ways to train three cells, with backpropagation through time written out.

No cell needs one: tests hold each to the cell's own step, differentiated by TensorFlow.
XLA's CPU backend is slow at splitting and joining arrays inside a loop, so each gate
has its own matrices, and each matrix's gradient is one multiply after the loop.
Shapes inside the loops are (batch, units).
"""

from collections.abc import Sequence
from typing import Any, NamedTuple

import tensorflow as tf
from tensorflow.compiler.tf2xla.python import xla

from seqmnist.cells.base.cell import Cell
from seqmnist.cells.base.ops import Tensor
from seqmnist.cells.base.recurrent import Classic
from seqmnist.cells.gru import Gru
from seqmnist.cells.lstm import Lstm
from seqmnist.cells.rnn import Rnn
from seqmnist.network.weights import Layer
from seqmnist.training.tensor_ops import TensorOps, Tensors, settled, transposed

_OPS = TensorOps()


class Forward(NamedTuple):
    hidden: Tensor
    memory: Tensor
    kept: Tensors  # what the backward pass needs


class Backward(NamedTuple):
    """Gradients of the loss. The last two hold one each, in a cell that has such a path."""

    signals: Tensors  # of the signals that the weights make, a block each
    bypass: Tensors = ()  # of the old hidden state, where it goes round the weights
    memory: Tensors = ()


class _Rnn:
    kept_count = 1
    # Which of the backward signals come from the row, and which from the old state.
    from_row: Sequence[int] = (0,)
    from_state: Sequence[int] = (0,)

    def __init__(self, activation: str) -> None:
        self.tanh, self.act = activation == "tanh", _OPS.activation(activation)

    def biases(self, bias: Tensor) -> tuple[Tensor, Tensors]:
        """That of the row's part, and any that the last block adds to the old state's part."""
        return bias, []

    def slope(self, output: Tensor) -> Tensor:
        return 1 - output * output if self.tanh else tf.sign(output)

    def forward(self, row: Tensors, old: Tensors, hidden: Tensor, memory: Tensor) -> Forward:
        hidden = self.act(row[0] + old[0])
        return Forward(hidden, memory, [hidden])

    def backward(self, kept: Tensors, before: Tensor, hidden: Tensor, memory: Tensor) -> Backward:
        return Backward([hidden * self.slope(kept[0])])


class _Lstm(_Rnn):
    kept_count = 6
    from_row = from_state = (0, 1, 2, 3)

    def forward(self, row: Tensors, old: Tensors, hidden: Tensor, memory: Tensor) -> Forward:
        i, f, g, o = (a + b for a, b in zip(row, old, strict=True))
        write, keep, show = _OPS.gate("write", i), _OPS.gate("keep", f), _OPS.gate("show", o)
        candidate = self.act(g)
        new_memory = keep * memory + write * candidate
        shown = self.act(new_memory)
        return Forward(show * shown, new_memory, [write, keep, candidate, show, memory, shown])

    def backward(self, kept: Tensors, before: Tensor, hidden: Tensor, memory: Tensor) -> Backward:
        write, keep, candidate, show, old_memory, shown = kept
        memory += hidden * show * self.slope(shown)
        signals = [
            memory * candidate * write * (1 - write),
            memory * old_memory * keep * (1 - keep),
            memory * write * self.slope(candidate),
            hidden * shown * show * (1 - show),
        ]
        return Backward(signals, memory=[memory * keep])


class _Gru(_Rnn):
    kept_count = 4
    from_row, from_state = (0, 1, 2), (0, 1, 3)

    def biases(self, bias: Tensor) -> tuple[Tensor, Tensors]:
        """Only the candidate's recurrent bias is added before a gate acts on it."""
        units = bias.shape[1] // 3
        early, late = tf.split(bias[1], [2 * units, units])
        return bias[0] + tf.pad(early, [[0, units]]), [late]

    def forward(self, row: Tensors, old: Tensors, hidden: Tensor, memory: Tensor) -> Forward:
        keep, recall = _OPS.gate("keep", row[0] + old[0]), _OPS.gate("recall", row[1] + old[1])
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
        return Backward([*gates, new, new * recall], bypass=[hidden * keep])


ACCELERATORS: dict[type[Cell], type[_Rnn]] = {Rnn: _Rnn, Lstm: _Lstm, Gru: _Gru}


def accelerated(layer: Layer, rows: Tensor) -> Tensor:
    """(time, batch, inputs) rows give (time, batch, units) hidden states."""
    cell, weights = layer.cell, layer.weights
    assert isinstance(cell, Classic)
    equations, blocks, units = (
        ACCELERATORS[type(cell)](cell.activation),
        len(cell.blocks),
        cell.units,
    )
    length, batch, _ = rows.shape
    zeros = tf.zeros([batch, units])

    def run(rows: Tensor, kernel: Tensor, recurrent: Tensor, *late_biases: Tensor) -> Any:
        kernels, recurrents = tf.split(kernel, blocks, 1), tf.split(recurrent, blocks, 1)

        def forward(time: Tensor, hidden: Tensor, memory: Tensor, tapes: Tensors) -> Any:
            row = rows[time]
            old = [hidden @ matrix for matrix in recurrents]
            old[-1] = sum(late_biases, old[-1])
            step = equations.forward([row @ matrix for matrix in kernels], old, hidden, memory)
            tapes = _written(tapes, time, [step.hidden, *step.kept])
            return time + 1, step.hidden, step.memory, tapes

        # Any values will do. Equal ones XLA would fill once and copy, which is slower.
        blank = [tf.fill([length, batch, units], float(n)) for n in range(1 + equations.kept_count)]
        start = (0, zeros, zeros, blank)
        outputs, *kept = tf.while_loop(lambda time, *_: time < length, forward, start)[-1]

        def gradients(d_outputs: Tensor) -> Any:
            recurrents_t = list(map(transposed, recurrents))
            count = 1 + max(equations.from_state)

            def backward(time: Tensor, d_hidden: Tensor, d_memory: Tensor, tapes: Tensors) -> Any:
                """Each row's signals overwrite what was kept for it, while that is in the cache."""
                values = [tape[time] for tape in (*tapes, *kept[count:])]
                before = tf.where(time > 0, outputs[tf.maximum(time - 1, 0)], 0.0)
                step = equations.backward(values, before, d_hidden + d_outputs[time], d_memory)
                # Without this, XLA would copy a whole tape to read it after the write.
                step = settled(step)
                through = _sum_of_products(step.signals, equations.from_state, recurrents_t)
                d_hidden, (d_memory,) = tf.add_n([through, *step.bypass]), step.memory or [d_memory]
                return time - 1, d_hidden, d_memory, _written(tapes, time, step.signals)

            end = (length - 1, zeros, zeros, kept[:count])
            tapes = tf.while_loop(lambda time, *_: time >= 0, backward, end)[-1]
            signals = [tf.reshape(tape, [-1, units]) for tape in tapes]
            rows_t = transposed(tf.reshape(rows, [length * batch, -1]))
            earlier_t = tf.transpose(tf.reshape(outputs, [-1, units])[:-batch])
            befores_t = settled(tf.concat([tf.transpose(zeros), earlier_t], 1))
            d_rows = _sum_of_products(signals, equations.from_row, list(map(transposed, kernels)))
            return (
                tf.reshape(d_rows, rows.shape),  # XLA drops this where nothing below learns
                tf.concat([rows_t @ signals[block] for block in equations.from_row], 1),
                tf.concat([befores_t @ signals[block] for block in equations.from_state], 1),
                *(tf.reduce_sum(signals[-1], 0) for _ in late_biases),
            )

        return outputs, gradients

    bias, late_biases = equations.biases(weights.bias)
    # A constant 1 beside each row lets the bias ride in the input matrix.
    with_ones = tf.pad(rows, [[0, 0], [0, 0], [0, 1]], constant_values=1.0)
    return tf.custom_gradient(run)(
        with_ones, tf.concat([weights.input, bias[None]], 0), weights.recurrent, *late_biases
    )


def _written(tapes: Tensors, time: Tensor, values: Tensors) -> Tensors:
    place = tf.stack([time, 0, 0])
    pairs = zip(tapes, values, strict=True)
    return [xla.dynamic_update_slice(tape, value[None], place) for tape, value in pairs]


def _sum_of_products(signals: Tensors, blocks: Sequence[int], matrices: Tensors) -> Tensor:
    return tf.add_n([signals[block] @ m for block, m in zip(blocks, matrices, strict=True)])
