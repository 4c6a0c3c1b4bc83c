import json

import numpy as np
import pytest

from seqmnist.data.mnist import validation_digits
from seqmnist.network.trace import probabilities
from seqmnist.network.weights import Network
from seqmnist.recipe import MAX_STEPS, Recipe
from seqmnist.training import loop
from seqmnist.training.jobs import train_slice
from seqmnist.training.milestones import is_measured, snapshot_steps
from seqmnist.training.plan import Plan
from seqmnist.training.slices import Checkpoint, shape_of
from tests.common import TINY


def test_it_learns_and_its_curve_is_the_networks_own():
    done = train_slice(Plan(recipe=TINY), Checkpoint.first(TINY), TINY.steps, 60)
    first, last = done.points[0], done.points[-1]
    assert first.validation_accuracy < 0.2 < 0.6 < last.validation_accuracy
    digits = validation_digits()[:1000]
    found = probabilities(Network.of(TINY, done.checkpoint.weights), digits.images)[-1]
    assert last.validation_accuracy == pytest.approx(
        np.mean(found.argmax(axis=1) == digits.labels), abs=0.0015
    )
    assert last.validation_loss == pytest.approx(
        -np.log(found[np.arange(1000), digits.labels]).mean(), rel=1e-3
    )


def test_uneven_slices_give_the_same_bytes_as_one():
    plan, cut = Plan(recipe=TINY), Checkpoint.first(TINY)
    whole = train_slice(plan, cut, 90, 60).checkpoint
    for end in (1, 2, 23, 24, 77, 90):
        cut = train_slice(plan, cut, end, 60).checkpoint
    assert cut.weights.tobytes() == whole.weights.tobytes()
    assert cut.moments.tobytes() == whole.moments.tobytes()


def test_a_size_gives_the_same_bytes_whichever_sizes_share_its_step():
    def trained(units):
        recipe = TINY.changed(units=units)
        return train_slice(Plan(recipe=recipe), Checkpoint.first(recipe), 20, 60).checkpoint.weights

    first, _, again = trained(9), trained(16), trained(9)
    assert first.tobytes() == again.tobytes()
    assert len({shape_of(Recipe(units=units)) for units in range(1, 257)}) == 12


def test_padded_with_dropout_it_takes_the_steps_that_it_would_alone(monkeypatch):
    def trained():
        return train_slice(Plan(recipe=TINY), Checkpoint.first(TINY), 10, 60).checkpoint.weights

    wide = trained()
    monkeypatch.setattr(loop, "shape_of", lambda recipe: shape_of(recipe).changed(units=TINY.units))
    for name in ("padded", "unpadded"):
        monkeypatch.setattr(loop, name, lambda _, values: values)
    assert wide == pytest.approx(trained(), abs=1e-4)


def test_padding_never_takes_a_recipe_past_the_limit_on_memory():
    largest = Recipe(units=225, layers=4, batch_size=260, delay=100)
    assert shape_of(largest).units == 225


def test_relu_with_a_huge_rate_says_that_it_diverged_and_keeps_real_numbers():
    recipe = Recipe(
        cell="rnn", units=16, batch_size=16, activation="relu", learning_rate=10, clip=0
    )
    done = train_slice(Plan(recipe=recipe), Checkpoint.first(recipe), 500, 60)
    assert done.diverged.startswith("Diverged at step ")
    assert "learning rate" in done.diverged
    assert "ReLU" in done.diverged
    assert np.isfinite(done.checkpoint.weights).all()
    assert json.dumps([point.model_dump() for point in done.points], allow_nan=False)


def test_the_cosine_warms_up_and_ends_near_zero():
    plan = Plan(recipe=Recipe(steps=100, learning_rate=1))
    assert [plan.rate_at(step) for step in (0, 9, 55, 99)] == pytest.approx(
        [0.1, 1, 0.5, 0], abs=1e-3
    )


def test_a_rate_set_by_hand_holds_to_the_end_of_its_leg():
    plan = Plan(recipe=Recipe(steps=100, learning_rate=1)).with_rate(50, 0.3).extended(10)
    assert plan.rate_at(49) > 0.5
    assert [plan.rate_at(step) for step in (50, 99, 100)] == [0.3, 0.3, 0.3]
    assert plan.rate_at(109) < 0.01
    assert plan.steps == 110


def test_the_curve_and_snapshots_stay_small_however_long_the_run():
    plan = Plan(recipe=Recipe(steps=MAX_STEPS))
    assert 100 < sum(is_measured(plan, step) for step in range(0, MAX_STEPS + 1, 4)) < 400
    assert len(snapshot_steps(plan.recipe)) == 7
    assert len(snapshot_steps(Recipe(cell="lstm", units=512, layers=4))) == 2
