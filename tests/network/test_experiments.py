import numpy as np
import pytest

from seqmnist.data.mnist import validation_digits
from seqmnist.network import experiments, samples, units
from seqmnist.network.trace import Tampering, probabilities, read, softmax
from seqmnist.recipe import Recipe
from seqmnist.runs.shipped import shipped
from tests.common import random_network

IMAGE, OTHER = validation_digits()[:2].images
LSTM, GRU = (random_network(Recipe(cell=cell, units=6, layers=2)) for cell in ("lstm", "gru"))


def test_a_shut_write_gate_stores_nothing_in_its_own_layer_alone():
    trace = read(LSTM, IMAGE, Tampering(1, {"write": 0}))
    assert not trace.layers[1].memory.any()
    assert np.array_equal(trace.layers[0].memory, read(LSTM, IMAGE).layers[0].memory)


def test_an_open_forget_gate_makes_the_cell_state_a_running_sum():
    steps = read(LSTM, IMAGE, Tampering(0, {"keep": 1})).layers[0]
    assert steps.memory == pytest.approx(np.cumsum(steps.write * steps.candidate, axis=0))


def test_a_gru_with_both_gates_shut_sees_only_the_current_row():
    shut = Tampering(0, {"keep": 0, "recall": 0})
    alone = experiments.blanked(IMAGE, 1, 14)
    assert (alone[13].any(), alone[14].any()) == (False, True)
    assert np.array_equal(
        *(read(GRU, image, shut).layers[0].hidden[14] for image in (IMAGE, alone))
    )


def test_with_every_unit_silenced_only_the_bias_answers():
    silenced = Tampering(1, silenced=range(6))
    assert read(GRU, IMAGE, silenced).probabilities[-1, 0] == pytest.approx(softmax(GRU.head.bias))
    always = np.mean(samples.sample(GRU.recipe).labels == GRU.head.bias.argmax())
    assert experiments.sample_accuracy(GRU, silenced) == always


def test_a_joined_digit_reads_as_its_top_until_the_join():
    top, both = (
        read(GRU, image).probabilities for image in (IMAGE, experiments.joined(IMAGE, OTHER, 14))
    )
    assert np.array_equal(top[:14], both[:14])
    assert not np.allclose(top[14], both[14])


def test_appending_blank_rows_is_the_same_as_a_delay():
    digits = samples.spread_over_test(GRU.recipe.task, 60)
    network = shipped("rnn").network
    delayed = type(network)(network.recipe.changed(delay=20), None, network.layers, network.head)
    expected = np.mean(probabilities(delayed, digits.images)[-1].argmax(axis=-1) == digits.labels)
    assert experiments.memory_curve(network, False, 60)[20] == expected


def test_the_first_component_is_the_direction_of_most_variance():
    rng = np.random.default_rng(0)
    states = rng.normal(0, 5, (500, 1)) * [0.6, 0, 0.8] + rng.normal(7, 0.1, (500, 3))
    space = units.StateMap.of(states)
    assert np.abs(space.axes[:, 0]) == pytest.approx([0.6, 0, 0.8], abs=0.01)
    assert space.place(states).var(axis=0) / states.var(axis=0).sum() == pytest.approx(space.shares)


def test_units_are_ordered_without_loss():
    assert [sorted(order) for order in units.display_order(LSTM)] == [list(range(6))] * 2


def test_the_liveliest_unit_is_one_that_moves_at_that_row():
    large_but_still, moved_earlier, moves_now = [1, 1, 1, 1], [-1, 1, 1, 1], [0, 0, 0.5, 0.5]
    assert units.liveliest_unit(np.transpose([large_but_still, moved_earlier, moves_now]), 2) == 2


def test_a_huge_network_is_measured_on_fewer_digits():
    huge = Recipe(cell="lstm", units=512, layers=4, delay=100)
    assert [len(samples.sample(one)) for one in (shipped("lstm").run.recipe, huge)] == [300, 20]


def test_a_gate_can_be_held_in_every_layer():
    assert not any(s.memory.any() for s in read(LSTM, IMAGE, Tampering(None, {"write": 0})).layers)
