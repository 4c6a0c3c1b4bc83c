import numpy as np
import pytest

from seqmnist.cells import CELLS
from seqmnist.network import gradients
from seqmnist.network.gradients import gradient_flow, influence
from seqmnist.network.numpy_ops import NumpyOps
from seqmnist.network.trace import read_rows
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
    assert influence(network, trace) == pytest.approx(expected, abs=1e-6)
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
