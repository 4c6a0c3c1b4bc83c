import keras
import numpy as np
import pytest

from seqmnist.cells import CELLS
from seqmnist.network.keras_source import keras_source
from seqmnist.network.weights import Network, starting_weights, untrained
from seqmnist.presets import PRESETS
from seqmnist.recipe import Recipe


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


@pytest.mark.parametrize("cell", [name for name, kind in CELLS.items() if kind.gates])
def test_spread_gates_remember_for_one_row_to_all_and_start_so_in_keras_too(cell):
    recipe = Recipe(cell=cell, units=300, delay=12, gate_start="spread")
    made = {"keras": keras, "layers": keras.layers, "np": np}
    exec(keras_source(recipe), made)
    in_keras = keras.Model(made["pixels"], made["scores"]).trainable_weights[-3].numpy()
    for bias in (untrained(recipe).layers[0].weights.bias, in_keras):
        by_block = bias.reshape(-1, len(recipe.kind.blocks), 300).sum(axis=0)
        blocks = dict(zip(recipe.kind.blocks, by_block, strict=True))
        keep = blocks.pop("keep")
        assert np.quantile(np.exp(keep), [0, 0.5, 1]) == pytest.approx([1, 20, 39], abs=4)
        assert np.array_equal(blocks.pop("write", -keep), -keep)
        assert not np.any(list(blocks.values()))
