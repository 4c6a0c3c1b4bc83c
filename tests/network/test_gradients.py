import numpy as np
import pytest

from seqmnist.cells import CELLS
from seqmnist.network import gradients
from seqmnist.network.experiments import restarted
from seqmnist.network.gradients import Nudged, gradient_flow, influence, state_gradients
from seqmnist.network.numpy_ops import NumpyOps
from seqmnist.network.trace import read, read_rows
from seqmnist.network.units import votes
from seqmnist.recipe import Recipe
from tests.common import SHAPES, random_network, shape_name


@pytest.mark.parametrize("recipe", SHAPES, ids=shape_name)
def test_gradients_match_finite_differences(recipe, monkeypatch):
    monkeypatch.setattr(gradients, "_STATES_AT_ONCE", 300)  # so that it goes in several parts
    network = random_network(recipe)
    rows = np.random.default_rng(0).random((9, 1, 28))
    trace = read_rows(network, rows)

    def log_odds(nudged):
        found = read_rows(network, nudged).probabilities
        guessed = np.take_along_axis(found, trace.guesses[..., None], axis=-1)[..., 0]
        return np.log(guessed / (1 - guessed))

    nudges = 1e-6 * np.eye(rows.size).reshape(-1, 9, 28).swapaxes(0, 1)  # one pixel each
    expected = ((log_odds(rows + nudges) - log_odds(rows - nudges)) / 2e-6).reshape(9, 9, 28)
    assert influence(network, trace, np.arange(9)) == pytest.approx(expected, abs=1e-6)
    assert influence(network, trace, [3, 8]) == pytest.approx(expected[[3, 8]], abs=1e-6)
    assert gradient_flow(network, trace) == pytest.approx(
        np.linalg.norm(expected[-1], axis=1), abs=1e-6
    )
    assert np.abs(expected).max() > 0.01


@pytest.mark.parametrize("cell", CELLS)
def test_a_lower_units_votes_match_finite_differences(cell):
    network = random_network(Recipe(cell=cell, units=4, layers=2))
    trace, top = read_rows(network, np.random.default_rng(0).random((9, 1, 28))), network.layers[1]

    def centred_scores(nudge):
        below = trace.layers[0].hidden + nudge * np.eye(4)[2]
        scores = network.head(top.cell.read(NumpyOps(), top.weights, below).hidden)[-1, 0]
        return scores - scores.mean()

    expected = (centred_scores(1e-6) - centred_scores(-1e-6)) / 2e-6
    assert votes(network, trace, layer=0, unit=2) == pytest.approx(expected, abs=1e-6)


@pytest.mark.parametrize("cell", [cell for cell in CELLS if Recipe(cell=cell).is_recurrent])
def test_the_gradient_at_every_state_matches_finite_differences(cell):
    network = random_network(Recipe(cell=cell, units=3, layers=2))
    trace = read_rows(network, np.random.default_rng(0).random((5, 1, 28)))
    names = list(CELLS[cell].states)
    shape = (2, len(names), 5, 1, 3)

    def log_odds(nudges):
        signal = trace.rows
        for layer, own in zip(network.layers, nudges, strict=True):
            ops = Nudged(nudges=dict(zip(names, own, strict=True)))
            signal = layer.cell.read(ops, layer.weights, signal).hidden
        odds = np.exp(network.head(signal[-1, 0]))
        return np.log(odds.max() / (odds.sum() - odds.max()))

    nudges = 1e-6 * np.eye(np.prod(shape)).reshape(-1, *shape)
    slopes = np.reshape([log_odds(one) - log_odds(-one) for one in nudges], shape)
    lengths = np.sqrt(np.square(slopes).sum(axis=(1, 3, 4)))
    assert lengths.all(), "a cell with no loop must pass its state through ops.carried"
    assert state_gradients(network, trace) == pytest.approx(lengths / lengths[-1, -1], rel=1e-4)


@pytest.mark.parametrize(
    ("cell", "scale", "bias", "factor"),
    [
        ("rnn", 0.5, None, 0.5),
        ("rnn", 1.5, None, 1.5),
        ("gru", 0, np.log(3), 0.75),
        ("mingru", 1, 0, 0.5),
    ],
)
def test_on_a_blank_page_each_row_multiplies_the_gradient_as_the_textbook_says(
    cell, scale, bias, factor
):
    """An orthogonal matrix multiplies it by its scale, and a gate by how open it is."""
    network = restarted(Recipe(cell=cell, units=8), scale, bias)
    found = state_gradients(network, read(network, np.zeros((28, 28), np.float32)))
    assert found[0] == pytest.approx(factor ** np.arange(27, -1, -1.0), rel=1e-3)
