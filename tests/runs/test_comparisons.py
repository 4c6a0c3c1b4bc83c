import pytest

from seqmnist.cells import CELLS
from seqmnist.errors import UserError
from seqmnist.network.weights import parameter_count
from seqmnist.recipe import Recipe
from seqmnist.runs import comparisons
from seqmnist.runs.estimate import estimated_seconds
from seqmnist.training.plan import Plan


def test_a_race_is_fair_in_units_or_in_parameters():
    recipe = Recipe(cell="lstm", units=64, layers=2)
    assert [
        r.units for _, r in comparisons.race(recipe, ["gru", "rnn"], equal_parameters=False)
    ] == [64] * 2
    counts = [
        parameter_count(r) for _, r in comparisons.race(recipe, list(CELLS), equal_parameters=True)
    ]
    assert counts == pytest.approx([parameter_count(recipe)] * len(CELLS), rel=0.03)


def test_a_race_is_refused_where_a_cell_cannot_have_as_many_parameters():
    with pytest.raises(UserError, match=r"minGRU cannot have 81,674 parameters.* it has 34,826"):
        comparisons.race(Recipe(cell="lstm", units=128), ["gru", "mingru"], equal_parameters=True)


def test_a_sweep_tries_every_combination_before_the_next_seed():
    named = comparisons.sweep(
        Recipe(seed=5), {"units": ["8", "16", "8"], "cell": ["rnn", "gru"]}, 2
    )
    grid = [(8, "rnn"), (8, "gru"), (16, "rnn"), (16, "gru")]
    assert [(r.seed, r.units, r.cell) for _, r in named] == [(s, *g) for s in (5, 6) for g in grid]


@pytest.mark.parametrize(
    ("axes", "seeds", "cause"),
    [
        ({"units": ["8", "x"]}, 1, "units"),
        ({"units": ["8"]}, 1, "two different"),
        ({"hat": ["1", "2"]}, 1, "no setting .hat"),
        ({"seed": ["1", "2"]}, 1, "other than the seed"),
        ({"forget_bias": ["1", "2"]}, 1, "the GRU cell has no such setting"),
        ({"cell": ["gru", "mingru"], "activation": ["tanh", "relu"]}, 1, "some .*: the minGRU"),
        ({"distortion": ["1", "2"], "augment": ["true", "false"]}, 1, "augmentation is off"),
        ({"units": ["8", "9"]}, 10**9, "from 1 to 120"),
    ],
)
def test_a_bad_sweep_is_refused_with_its_cause(axes, seeds, cause):
    with pytest.raises(UserError, match=cause):
        comparisons.sweep(Recipe(), axes, seeds)


def test_a_setting_that_no_run_uses_is_no_difference(finished):
    runs = [finished.but(plan=Plan(recipe=Recipe(forget_bias=n, seed=n))) for n in (1, 2)]
    assert comparisons.differing(runs) == ["seed"]


def test_the_estimate_follows_the_pace_of_earlier_runs(finished):
    def estimate(seconds, workers):
        return estimated_seconds([finished.recipe] * 4, [finished.but(seconds=seconds)], workers)

    assert 400 < estimate(100, 1) < 700
    assert estimate(200, 2) == pytest.approx(estimate(100, 1))
