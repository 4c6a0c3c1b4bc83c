"""How an answer depends on what came before. autograd differentiates the cell's own step."""

import autograd
import numpy as np

from seqmnist.arrays import Array
from seqmnist.network.trace import Trace, row_scores, softmax
from seqmnist.network.weights import Network

_STATES_AT_ONCE = 2_000_000  # autograd keeps about 300 MB for these


@np.errstate(over="ignore", invalid="ignore")
def backward(network: Network, signal: Array, of_scores: Array, first: int = 0) -> Array:
    """The gradient at `signal`, which goes into layer `first`, given that at the scores.

    Both are (time, batch, ...). One sequence can be asked a whole batch of questions.
    """
    count = of_scores.shape[1]
    signal = np.broadcast_to(signal, (len(signal), count, signal.shape[-1]))
    together = max(_STATES_AT_ONCE // network.recipe.states_each, 1)
    pull_back = autograd.make_vjp(lambda given: row_scores(network, given, first=first))
    parts = (slice(start, start + together) for start in range(0, count, together))
    return np.concatenate(
        [pull_back(signal[:, part].copy())[0](of_scores[:, part]) for part in parts], axis=1
    )


@np.errstate(over="ignore", invalid="ignore")
def _of_log_odds(network: Network, trace: Trace) -> Array:
    """At each row, the gradient of the best guess's log-odds with respect to the scores.

    Unlike the loss's gradient, it does not fade as the network grows sure.
    """
    scores = network.head(trace.layers[-1].hidden)
    guessed = np.eye(scores.shape[-1], dtype=scores.dtype)[trace.guesses]
    gradient: Array = guessed - softmax(scores - 1e9 * guessed)
    return gradient


def influence(network: Network, trace: Trace) -> Array:
    """(answer's row, earlier row, pixel): how each pixel of one sequence moves each answer."""
    questions = np.eye(len(trace.rows), dtype=np.float32)[:, :, None] * _of_log_odds(network, trace)
    return backward(network, trace.rows, questions).swapaxes(0, 1)


def gradient_flow(network: Network, trace: Trace) -> Array:
    """The mean length of the final answer's gradient at each row."""
    question = _of_log_odds(network, trace)
    question[:-1] = 0
    rows = backward(network, trace.rows, question).astype(float)
    lengths: Array = np.linalg.norm(rows, axis=-1).mean(axis=1)
    return lengths
