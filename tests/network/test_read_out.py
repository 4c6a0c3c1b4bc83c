import numpy as np
import pytest

from seqmnist.data import mnist
from seqmnist.network.experiments import restarted
from seqmnist.network.read_out import is_fitted, read_out
from seqmnist.network.sequence import as_sequence
from seqmnist.network.trace import Tampering, hidden_states, read
from seqmnist.network.weights import untrained
from seqmnist.recipe import Recipe
from seqmnist.runs.shipped import shipped, shipped_runs

SMALL = shipped("small").network
FITTED, OTHERS = mnist.training_digits()[:3000], mnist.validation_digits()[:600]


def least_squares(network, row, targets):
    """What a plain linear fit makes of the other digits' states."""

    def inputs(digits):
        states = hidden_states(network, as_sequence(digits.images, network.recipe))[:, row]
        return np.column_stack([*states, np.ones(len(digits))]).astype(float)

    return inputs(OTHERS) @ np.linalg.lstsq(inputs(FITTED), targets.reshape(3000, -1))[0]


@pytest.mark.parametrize("network", [SMALL, untrained(Recipe(units=6, layers=2, order="columns"))])
def test_its_picture_and_figures_are_those_of_plain_least_squares(network):
    fit, row = read_out(network), 15
    expected = least_squares(network, row, FITTED.images)[0].reshape(28, 28).clip(0, 1)
    assert fit.pictures(read(network, OTHERS.images[0]))[row] == pytest.approx(expected, abs=0.08)

    guesses = least_squares(network, row, np.eye(10)[FITTED.labels]).argmax(axis=1)
    assert fit.identity[row] == pytest.approx(np.mean(guesses == OTHERS.labels), abs=0.02)

    typical = np.stack([FITTED.images[FITTED.labels == n].mean(axis=0) for n in range(10)])
    quirks = OTHERS.images - typical[OTHERS.labels]
    found = least_squares(network, row, FITTED.images - typical[FITTED.labels])
    seen = np.s_[:, :, : row + 1] if network.recipe.order == "columns" else np.s_[:, : row + 1]
    missed = np.square(quirks - found.reshape(quirks.shape))[seen].sum()
    assert fit.handwriting[row] == pytest.approx(
        1 - missed / np.square(quirks[seen]).sum(), abs=0.02
    )


def test_training_keeps_the_class_and_most_networks_let_handwriting_go(monkeypatch):
    monkeypatch.setattr("seqmnist.network.read_out.affordable", lambda *_, **__: 1000)
    fit = read_out.__wrapped__  # on a third of the digits, so it must not be remembered
    let_go = {}
    readers = (run for run in shipped_runs().values() if run.recipe.task == SMALL.recipe.task)
    for name in (run.id for run in readers if run.recipe.is_recurrent):
        before, after = fit(shipped(name).at_step(0)), fit(shipped(name).network)
        assert (after.identity[10:] > before.identity[10:]).all(), name
        let_go[name] = (after.handwriting[10:20] < before.handwriting[10:20]).all()
    assert let_go["small"]
    assert np.mean(list(let_go.values())) > 0.5


def test_with_its_gates_shut_a_gru_ends_with_nothing_but_the_average_digit():
    shut, image = Tampering(0, {"keep": 0, "recall": 0}), OTHERS.images[0]
    assert not is_fitted(SMALL, shut)
    picture = read_out(SMALL, shut).pictures(read(SMALL, image, shut))[-1]
    assert picture == pytest.approx(FITTED.images.mean(axis=0), abs=0.08)
    assert is_fitted(SMALL, shut)


def test_a_large_state_that_overflows_still_gives_a_picture():
    network = restarted(Recipe(cell="rnn", units=130, layers=2, activation="relu"), 1000, None)
    trace = read(network, OTHERS.images[0])
    assert not np.isfinite(trace.layers[0].hidden).all()
    assert np.isfinite(read_out(network).pictures(trace)).all()
