import keras
import numpy as np
import pytest

from seqmnist.data.mnist import validation_digits
from seqmnist.network.arithmetic import BLOCK_NAMES, unit_arithmetic
from seqmnist.network.trace import probabilities, read
from seqmnist.network.weights import Network, parameter_count, starting_weights
from seqmnist.recipe import PRESETS, Recipe
from seqmnist.training.keras_model import keras_model
from seqmnist.ui.inside.cell import equations
from tests.common import SHAPES, random_network, random_weights, shape_name

IMAGES = validation_digits()[:4].images


@pytest.mark.parametrize("recipe", SHAPES, ids=shape_name)
def test_numpy_cells_match_keras(recipe):
    weights = random_weights(recipe)
    model, network = keras_model(recipe, weights), Network.of(recipe, weights)
    assert model.count_params() == parameter_count(recipe)
    assert probabilities(network, IMAGES)[-1] == pytest.approx(model(IMAGES).numpy(), abs=1e-5)

    trace = read(network, IMAGES[0])
    first_layer = keras.Model(model.input, model.get_layer("layer0").output)(IMAGES[:1]).numpy()[0]
    ours = trace.layers[0].hidden[:, 0]
    assert (ours if recipe.layers > 1 else ours[-1]) == pytest.approx(first_layer, abs=1e-4)


@pytest.mark.parametrize("recipe", SHAPES, ids=shape_name)
def test_every_equation_shown_for_a_unit_adds_up(recipe):
    network = random_network(recipe)
    values = unit_arithmetic(network, read(network, IMAGES[0]), recipe.layers - 1, unit=2)
    functions = {"σ": lambda x: 1 / (1 + np.exp(-x)), "tanh": np.tanh, "ReLU": lambda x: x.clip(0)}
    assert len(equations(recipe)) >= len(BLOCK_NAMES[recipe.cell])
    for _, _, numbers in equations(recipe):
        sides = numbers.replace("{", "").replace("}", "").replace("×", "*").split(" = ")
        first, *others = (eval(side, functions | values) for side in sides)
        for other in others:
            assert other == pytest.approx(first, abs=1e-9)


def test_starting_weights_follow_the_recipe():
    def start(recipe):
        return Network.of(recipe, starting_weights(recipe))

    layer = start(Recipe(cell="lstm", units=8, forget_bias=3)).layers[0]
    assert layer.recurrent @ layer.recurrent.T == pytest.approx(np.eye(8), abs=1e-5)
    assert layer.bias.tolist() == [0] * 8 + [3] * 8 + [0] * 16

    plain = start(PRESETS["tutorial-lstm"])
    assert np.abs(plain.layers[0].recurrent).max() == pytest.approx((6 / 640) ** 0.5, rel=0.01)
    assert plain.head.weights.std() == pytest.approx(1, abs=0.1)
    assert plain.head.bias.std() > 0.3

    projected = start(PRESETS["tutorial-projected-lstm"])
    assert projected.projection.weights.std() == pytest.approx(1, abs=0.1)
    assert np.append(projected.projection.bias, projected.head.bias) == pytest.approx(0.1)
