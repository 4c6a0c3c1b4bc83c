"""What holds for any cell. A new file in seqmnist/cells/ is tested here with no change."""

import keras
import numpy as np
import pytest
import tensorflow as tf

from seqmnist.cells import CELLS
from seqmnist.data.mnist import validation_digits
from seqmnist.network.sequence import as_sequence
from seqmnist.network.trace import Tampering, probabilities, read, read_rows, row_probabilities
from seqmnist.network.units import unit_values
from seqmnist.network.weights import Network, shapes
from seqmnist.recipe import SETTINGS, Recipe
from seqmnist.training import step
from seqmnist.training.accelerators import ACCELERATORS
from seqmnist.training.batches import batch_at
from seqmnist.training.keras_model import scoring_model
from seqmnist.training.padding import padded, unpadded, widened
from seqmnist.training.slices import shape_of
from tests.common import SHAPES, random_network, random_weights, shape_name

IMAGES = validation_digits()[:4].images
every_shape = pytest.mark.parametrize("recipe", SHAPES, ids=shape_name)
every_cell = pytest.mark.parametrize("cell", CELLS)


def our_gradient(recipe, weights, batch):
    given = weights, batch.rows, batch.labels, batch.dropout_scale
    loss, _, gradient = step.loss_and_gradient(recipe, *map(tf.constant, given))
    return float(loss), gradient.numpy()


@every_shape
def test_it_reads_and_learns_as_stock_keras_layers_do(recipe):
    recipe = recipe.changed(batch_size=3, augment=False, dropout=0)
    weights, batch = random_weights(recipe), batch_at(recipe, 0)
    model = scoring_model(recipe, weights)
    assert all(type(layer).__module__.startswith("keras.") for layer in model.operations)
    with tf.GradientTape() as tape:
        scores = model(batch.images)
        losses = keras.losses.sparse_categorical_crossentropy(
            batch.labels.T, scores, from_logits=True
        )
        last = tf.reduce_mean(losses[:, -1])
        objective = last + tf.reduce_mean(losses) * (recipe.loss_at == "every")
    expected = np.concatenate([*map(np.ravel, tape.gradient(objective, model.trainable_weights))])

    ours = probabilities(Network.of(recipe, weights), batch.images).swapaxes(0, 1)
    assert ours == pytest.approx(tf.nn.softmax(scores).numpy(), abs=1e-5)
    loss, gradient = our_gradient(recipe, weights, batch)
    assert loss == pytest.approx(float(last), rel=1e-5)
    assert gradient == pytest.approx(expected, abs=1e-5, rel=1e-3)


@every_cell
def test_its_training_gradient_matches_finite_differences_of_the_numpy_reading(cell):
    recipe = Recipe(cell=cell, units=4, layers=2, batch_size=2, augment=False)
    weights, batch = random_weights(recipe), batch_at(recipe, 0)
    gradient = our_gradient(recipe, weights, batch)[1]

    def objective(nudged):
        found = probabilities(Network.of(recipe, nudged), batch.images)
        losses = -np.log(found[:, [0, 1], batch.labels[-1]]).mean(axis=1)
        return losses[-1] + losses.mean()

    sizes = list(map(np.prod, shapes(recipe).values()))
    owners, rng = np.repeat(range(len(sizes)), sizes), np.random.default_rng(0)
    for owner, name in enumerate(shapes(recipe)):  # a random direction within each array
        nudge = 1e-6 * rng.standard_normal(len(weights)) * (owners == owner)
        slope = (objective(weights + nudge) - objective(weights - nudge)) / 2e-6
        assert 1e6 * gradient @ nudge == pytest.approx(slope, rel=2e-3, abs=1e-6), name
        assert abs(slope) > 1e-5, f"{name} does nothing"


@pytest.mark.parametrize("recipe", [r for r in SHAPES if r.kind in ACCELERATORS], ids=shape_name)
def test_an_accelerator_gives_what_the_cells_own_step_does(recipe, monkeypatch):
    recipe = recipe.changed(batch_size=3)
    given = recipe, random_weights(recipe), batch_at(recipe, 0)
    fast = our_gradient(*given)
    monkeypatch.setattr(step, "ACCELERATORS", {})
    plain = our_gradient(*given)
    assert fast[0] == pytest.approx(plain[0], rel=1e-5)
    assert fast[1] == pytest.approx(plain[1], abs=1e-5, rel=1e-3)


@every_cell
def test_no_row_sees_a_later_one_and_a_trace_is_the_same_reading(cell):
    network = random_network(Recipe(cell=cell, units=5, layers=2))
    rows = as_sequence(IMAGES, network.recipe)
    whole = row_probabilities(network, rows)
    for count in (1, 2, 7, 13, 28):
        assert read_rows(network, rows[:count]).probabilities == pytest.approx(whole[:count])


@every_shape
def test_every_equation_shown_for_a_unit_adds_up(recipe):
    network, functions = random_network(recipe), {"tanh": np.tanh, "exp": np.exp}
    functions |= {"σ": lambda x: 1 / (1 + np.exp(-x)), "ReLU": lambda x: x.clip(0)}
    trace = read(network, IMAGES[0])
    for layer, cell in enumerate(recipe.cells):
        values = unit_values(network, trace, layer, unit=2)
        for equation in cell.equations():
            plain = equation.in_numbers.translate(str.maketrans("×−", "*-", "{}"))
            first, *others = (eval(side, functions | values) for side in plain.split(" = "))
            assert others
            assert np.array(others) == pytest.approx(np.array([first] * len(others)), abs=1e-8)
        assert first == pytest.approx(trace.layers[layer].hidden[:, 0, 2])


@every_cell
def test_each_gate_that_it_names_can_be_held_and_a_unit_silenced(cell):
    network = random_network(Recipe(cell=cell, units=4))
    untouched = read(network, IMAGES[0]).layers[0]
    for gate in CELLS[cell].gates:
        held = read(network, IMAGES[0], Tampering(0, {gate: 0.25})).layers[0]
        assert (getattr(held, gate) == 0.25).all()
        assert not np.allclose(held.hidden, untouched.hidden)
    hidden = read(network, IMAGES[0], Tampering(0, silenced=[1])).layers[0].hidden
    assert hidden.any(axis=(0, 1)).tolist() == [True, False, True, True]


@every_cell
def test_a_setting_that_it_lacks_changes_nothing(cell):
    recipe = Recipe(cell=cell, units=4)
    others = {name: SETTINGS[name].high or SETTINGS[name].choices[-1] for name in recipe.lacked}
    assert set(CELLS[cell].own_settings()) <= set(SETTINGS)
    assert recipe.changed(**others).cells == recipe.cells
    assert shape_of(recipe.changed(**others)) == shape_of(recipe)


@every_shape
def test_padding_it_to_a_shared_size_changes_no_loss_and_no_gradient(recipe):
    recipe = recipe.changed(batch_size=3, dropout=0)
    weights, wide = random_weights(recipe), widened(recipe)
    assert (wide.units > recipe.units) == recipe.kind.can_be_padded
    loss, gradient = our_gradient(recipe, weights, batch_at(recipe, 0))
    wide_loss, wide_gradient = our_gradient(wide, padded(recipe, weights), batch_at(wide, 0))
    assert wide_loss == pytest.approx(loss, rel=1e-5)
    assert unpadded(recipe, wide_gradient) == pytest.approx(gradient, abs=1e-5, rel=1e-3)
    assert np.array_equal(padded(recipe, unpadded(recipe, wide_gradient)), wide_gradient)
