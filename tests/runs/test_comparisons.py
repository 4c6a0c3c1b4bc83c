import pytest

from seqmnist.errors import UserError
from seqmnist.network.weights import parameter_count
from seqmnist.recipe import Recipe
from seqmnist.runs import comparisons
from seqmnist.runs.estimate import estimated_seconds


def test_a_race_is_fair_in_units_or_in_parameters():
    recipe = Recipe(cell="lstm", units=64)
    assert [r.units for _, r in comparisons.race(recipe, equal_parameters=False)] == [64] * 3
    counts = [parameter_count(r) for _, r in comparisons.race(recipe, equal_parameters=True)]
    assert counts == pytest.approx([parameter_count(recipe)] * 3, rel=0.02)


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
        ({"hat": ["1", "2"]}, 1, "one or two of"),
        ({"units": ["8", "9"]}, 10**9, "from 1 to 120"),
    ],
)
def test_a_bad_sweep_is_refused_with_its_cause(axes, seeds, cause):
    with pytest.raises(UserError, match=cause):
        comparisons.sweep(Recipe(), axes, seeds)


@pytest.mark.parametrize(
    "typed", ["0.1,0.25", " 0.1 , 0.25, ", "0.1 0.25", "0,1; 0,25", "0.1;0.25"]
)
def test_values_are_read_as_people_type_them(typed):
    assert comparisons.split_values(typed) == ["0.1", "0.25"]


@pytest.mark.parametrize("typed", ["0,1, 0,25", "1,000, 2,000", "0,01,0,1", "1,000; 2,000"])
def test_commas_that_could_mean_two_things_are_refused(typed):
    with pytest.raises(UserError, match="comma"):
        comparisons.split_values(typed)


def test_ranking_is_by_validation_and_says_when_it_may_be_luck(finished):
    def ran(units, seed, validation):
        plan = finished.plan.model_copy(update={"recipe": Recipe(units=units, seed=seed)})
        return finished.but(
            plan=plan, result=finished.result.model_copy(update={"validation_accuracy": validation})
        )

    runs = [ran(8, 0, 0.80), ran(8, 1, 0.82), ran(16, 0, 0.90), ran(16, 1, 0.94)]
    runs += [ran(32, 0, 0.93), ran(32, 1, 0.95), ran(64, 0, 0.99).but(status="paused")]
    best, second, third = outcomes = comparisons.ranking(runs)
    assert [outcome.settings for outcome in outcomes] == [{"units": n} for n in (32, 16, 8)]
    assert [comparisons.within_spread(best, other) for other in (second, third)] == [True, False]
    assert "within the spread" in comparisons.conclusion(outcomes)
    assert "one seed" in comparisons.conclusion(comparisons.ranking(runs[:6:2]))


def test_the_estimate_follows_the_pace_of_earlier_runs(finished):
    def estimate(seconds, workers):
        return estimated_seconds([finished.recipe] * 4, [finished.but(seconds=seconds)], workers)

    assert 400 < estimate(100, 1) < 700
    assert estimate(200, 2) == pytest.approx(estimate(100, 1))
