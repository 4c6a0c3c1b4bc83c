"""How an answer depends on what came before. autograd differentiates the cell's own step."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import partial
from typing import Any

import autograd
import numpy as np

from seqmnist.arrays import Array, Indices
from seqmnist.cells.base.ops import Tensor
from seqmnist.network.numpy_ops import NumpyOps
from seqmnist.network.trace import Trace, layer_input, softmax
from seqmnist.network.weights import Layer, Network

_STATES_AT_ONCE = 2_000_000  # autograd keeps about 300 MB for these


def _through(layer: Layer, given: Array, of_hidden: Array) -> Array:
    """The gradient at a layer's input. One sequence can be asked a whole batch of questions."""
    ops, (length, count, _) = NumpyOps(recorded=False), of_hidden.shape
    pull_back = autograd.make_vjp(lambda rows: layer.cell.read(ops, layer.weights, rows).hidden)
    given = np.broadcast_to(given, (length, count, given.shape[-1]))
    found = np.zeros(given.shape, given.dtype)
    together = max(_STATES_AT_ONCE // (length * layer.cell.footprint), 1)
    for start in range(0, count, together):
        # The rows after the last that is asked about can have no say.
        asked = np.flatnonzero(of_hidden[:, start : start + together].any(axis=(1, 2)))
        part = np.s_[: asked.max(initial=0) + 1, start : start + together]
        found[part] = pull_back(given[part].copy())[0](of_hidden[part])
    return found


@np.errstate(over="ignore", invalid="ignore")
def backward(network: Network, trace: Trace, of_scores: Array, down_to: int = 0) -> Array:
    """From the gradient at the (time, batch, classes) scores, that at a layer's input.

    The first layer's input is the pixels.
    """
    gradient: Array = of_scores @ network.head.weights.T
    for number in reversed(range(down_to, len(network.layers))):
        gradient = _through(network.layers[number], layer_input(network, trace, number), gradient)
    if down_to == 0 and network.projection:
        gradient = gradient @ network.projection.weights.T
    return gradient


@np.errstate(over="ignore", invalid="ignore")
def _of_log_odds(network: Network, trace: Trace) -> Array:
    """At each row, the gradient of the best guess's log-odds with respect to the scores.

    Unlike the loss's gradient, it does not fade as the network grows sure.
    """
    scores = network.head(trace.layers[-1].hidden)
    guessed = np.eye(scores.shape[-1], dtype=scores.dtype)[trace.guesses]
    gradient: Array = guessed - softmax(scores - 1e9 * guessed)
    return gradient


def influence(network: Network, trace: Trace, asked: Indices) -> Array:
    """(asked, time, pixels): how each pixel of one sequence moves the guess after those rows."""
    which = np.eye(len(trace.rows), dtype=np.float32)[:, asked, None]
    return backward(network, trace, which * _of_log_odds(network, trace)).swapaxes(0, 1)


def _of_final_answer(network: Network, trace: Trace) -> Array:
    question = _of_log_odds(network, trace)
    question[:-1] = 0
    return question


def gradient_flow(network: Network, trace: Trace) -> Array:
    """The mean length of the final answer's gradient at each row."""
    rows = backward(network, trace, _of_final_answer(network, trace)).astype(float)
    lengths: Array = np.linalg.norm(rows, axis=-1).mean(axis=1)
    return lengths


@dataclass(frozen=True)
class Nudged(NumpyOps):
    """Adds to each state after every row. The gradient at a nudge is that at its state."""

    nudges: Mapping[str, Tensor] = field(default_factory=dict)  # each (time, batch, units)

    def loop(self, step: Callable[[Tensor, Any], Any], rows: Tensor, start: Any) -> Any:
        times = iter(range(len(rows)))

        def nudged(row: Tensor, before: Any) -> Any:
            now, time = step(row, before), next(times)
            return now._replace(
                **{name: getattr(now, name) + by[time] for name, by in self.nudges.items()}
            )

        return super().loop(nudged, rows, start)

    def carried(self, written: Tensor) -> Tensor:
        return written + self.nudges["hidden"]


def _read_nudged(layer: Layer, given: Sequence[Tensor]) -> Tensor:
    rows, *nudges = given
    ops = Nudged(recorded=False, nudges=dict(zip(layer.cell.states, nudges, strict=True)))
    return layer.cell.read(ops, layer.weights, rows).hidden


@np.errstate(over="ignore", invalid="ignore")
def state_gradients(network: Network, trace: Trace) -> Array:
    """(layers, time): the length of the final answer's gradient at all that a layer passes on to
    the next row, for one sequence. The first of them, at the top layer's last row, counts as 1.
    """
    gradient, lengths = _of_final_answer(network, trace) @ network.head.weights.T, []
    first = np.linalg.norm(gradient)
    for number, layer in reversed(list(enumerate(network.layers))):
        nudges = [np.zeros_like(gradient) for _ in layer.cell.states]
        pull_back, _ = autograd.make_vjp(partial(_read_nudged, layer))(
            [layer_input(network, trace, number), *nudges]
        )
        gradient, *at_states = pull_back(gradient)
        lengths.append(np.linalg.norm(np.concatenate(at_states, -1)[:, 0].astype(float), axis=-1))
    sizes: Array = np.array(lengths[::-1]) / (first or 1)
    return np.where(np.isnan(sizes), np.inf, sizes)  # it overflowed
