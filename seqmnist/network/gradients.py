"""Backpropagation through a recorded trace: how an answer depends on what came before."""

from typing import Any, NamedTuple

import numpy as np

from seqmnist.arrays import CLASSES, Array
from seqmnist.network.cells import GruStep, LstmStep, RnnStep, Squash, Step
from seqmnist.network.trace import Trace, softmax
from seqmnist.network.weights import LayerWeights, Network


class Gradients(NamedTuple):
    rows: Array  # (time, batch, 28)
    hidden: list[Array]  # for each layer, (time, batch, units)


class _Back(NamedTuple):
    """The gradient of what one step was given."""

    signal: Array  # the row's part of every block
    hidden: Array
    memory: Any = 0.0


def _rnn_back(weights: LayerWeights, step: RnnStep, hidden: Array, squash: Squash) -> _Back:
    signal = hidden * squash.slope(step.hidden)
    return _Back(signal, signal @ weights.recurrent.T)


def _lstm_back(
    weights: LayerWeights, step: LstmStep, old: Array, hidden: Array, memory: Any, squash: Squash
) -> _Back:
    shown = squash(step.memory)
    memory = memory + hidden * step.show * squash.slope(shown)
    blocks = (
        memory * step.candidate * step.write * (1 - step.write),
        memory * old * step.keep * (1 - step.keep),
        memory * step.write * squash.slope(step.candidate),
        hidden * shown * step.show * (1 - step.show),
    )
    signal = np.concatenate(blocks, axis=-1)
    return _Back(signal, signal @ weights.recurrent.T, memory * step.keep)


def _gru_back(
    weights: LayerWeights, step: GruStep, old: Array, hidden: Array, squash: Squash
) -> _Back:
    new = hidden * (1 - step.keep) * squash.slope(step.candidate)
    keep = hidden * (old - step.candidate) * step.keep * (1 - step.keep)
    recall = new * step.recalled * step.recall * (1 - step.recall)
    through_weights = np.concatenate([keep, recall, new * step.recall], -1) @ weights.recurrent.T
    return _Back(np.concatenate([keep, recall, new], -1), hidden * step.keep + through_weights)


def previous(values: Array) -> Array:
    """What each row inherited: zeros, then the values of the row before."""
    return np.concatenate([np.zeros_like(values[:1]), values[:-1]])


def _through_layer(
    weights: LayerWeights, steps: Step, from_above: Array, squash: Squash
) -> tuple[Array, Array]:
    """The gradients of a layer's inputs, and of its hidden states."""
    old = previous(steps.memory if isinstance(steps, LstmStep) else steps.hidden)
    back = _Back(np.empty(0), np.zeros_like(from_above[0]))
    inputs, states = [], []
    for time in reversed(range(len(from_above))):
        step = type(steps)(*(values[time] for values in steps))
        hidden = back.hidden + from_above[time]
        if isinstance(step, LstmStep):
            back = _lstm_back(weights, step, old[time], hidden, back.memory, squash)
        elif isinstance(step, GruStep):
            back = _gru_back(weights, step, old[time], hidden, squash)
        else:
            back = _rnn_back(weights, step, hidden, squash)
        inputs.append(back.signal @ weights.input.T)
        states.append(hidden)
    return np.stack(inputs[::-1]), np.stack(states[::-1])


@np.errstate(over="ignore", invalid="ignore")
def backward(network: Network, trace: Trace, of_scores: Array) -> Gradients:
    """`of_scores` is (time, batch, 10). A trace of one digit can be asked a batch of questions."""
    squash, hidden = Squash(network.recipe.activation), []
    signal = of_scores @ network.head.weights.T
    for weights, steps in zip(network.layers[::-1], trace.layers[::-1], strict=True):
        signal, states = _through_layer(weights, steps, signal, squash)
        hidden.append(states)
    rows = signal @ network.projection.weights.T if network.projection else signal
    return Gradients(rows, hidden[::-1])


@np.errstate(over="ignore", invalid="ignore")
def _of_log_odds(network: Network, trace: Trace) -> Array:
    """At each row, the gradient of the best guess's log-odds with respect to the ten scores.

    Unlike the loss's gradient, it does not fade as the network grows sure.
    """
    scores = network.head(trace.layers[-1].hidden)
    guessed = np.eye(CLASSES, dtype=scores.dtype)[trace.guesses]
    gradient: Array = guessed - softmax(scores - 1e9 * guessed)
    return gradient


def influence(network: Network, trace: Trace) -> Array:
    """(answer's row, earlier row, 28): how each pixel of one digit moves each row's answer."""
    questions = np.eye(len(trace.rows), dtype=np.float32)[:, :, None] * _of_log_odds(network, trace)
    return backward(network, trace, questions).rows.swapaxes(0, 1)


def gradient_flow(network: Network, trace: Trace) -> Array:
    """The mean length of the final answer's gradient at each row."""
    question = _of_log_odds(network, trace)
    question[:-1] = 0
    rows = backward(network, trace, question).rows.astype(float)
    lengths: Array = np.linalg.norm(rows, axis=-1).mean(axis=1)
    return lengths
