import numpy as np
import pytest

from seqmnist.network.weights import Network, starting_weights
from seqmnist.recipe import PRESETS, Recipe


def test_starting_weights_follow_the_recipe():
    def start(recipe):
        return Network.of(recipe, starting_weights(recipe))

    layer = start(Recipe(cell="lstm", units=8, forget_bias=3)).layers[0].weights
    assert layer.recurrent @ layer.recurrent.T == pytest.approx(np.eye(8), abs=1e-5)
    assert layer.bias.tolist() == [0] * 8 + [3] * 8 + [0] * 16

    plain = start(PRESETS["tutorial-lstm"])
    assert np.abs(plain.layers[0].weights.recurrent).max() == pytest.approx(
        (6 / 640) ** 0.5, rel=0.01
    )
    assert plain.head.weights.std() == pytest.approx(1, abs=0.1)
    assert plain.head.bias.std() > 0.3

    projected = start(PRESETS["tutorial-projected-lstm"])
    assert projected.projection.weights.std() == pytest.approx(1, abs=0.1)
    assert np.append(projected.projection.bias, projected.head.bias) == pytest.approx(0.1)
