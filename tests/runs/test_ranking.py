import numpy as np
import pytest
from scipy.stats import ttest_ind

from seqmnist.recipe import Recipe
from seqmnist.runs.comparisons import flaws
from seqmnist.runs.ranking import Outcome, conclusion, ranked, ranking, swept_settings
from seqmnist.runs.run import Group
from seqmnist.training.plan import Plan


@pytest.fixture
def sweep(finished):
    """Runs with these validation accuracies, by their units. None is a run that diverged."""

    def runs(accuracies):
        group = Group(kind="sweep", varied=("units",), size=sum(map(len, accuracies.values())))
        return [
            finished.but(
                group=group,
                plan=Plan(recipe=Recipe(units=units, seed=seed)),
                status="finished" if one else "diverged",
                result=one and finished.result.model_copy(update={"validation_accuracy": one}),
            )
            for units, seeds in accuracies.items()
            for seed, one in enumerate(seeds)
        ]

    return runs


def ranked_on_mnist(outcomes):
    return ranked(outcomes, examples=5000)


def order(runs):
    return [outcome.settings["units"] for outcome in ranking(runs)]


def test_ranking_is_by_validation_and_says_how_sure_it_is(sweep):
    accuracies = {8: [0.80, 0.82, 0.81], 16: [0.90, 0.94, 0.92], 32: [0.93, 0.95, 0.94]}
    _, second, third = ranking(runs := sweep(accuracies))
    assert (order(runs), second.within_spread, third.within_spread) == ([32, 16, 8], True, False)
    welch = ttest_ind(accuracies[32], accuracies[16], equal_var=False).pvalue
    assert f"may be luck (p = {3 * welch:.2g}," in conclusion(runs)
    assert "one seed" in conclusion(runs[::3])
    assert "so far" in conclusion([*runs[1:], runs[0].but(status="paused", result=None)])


@pytest.mark.parametrize(("settings", "seeds"), [(2, 2), (2, 3), (5, 3)])
def test_identical_settings_are_called_worse_in_one_sweep_of_twenty_at_most(settings, seeds):
    sweeps = np.random.default_rng(0).normal(0.9, 0.01, (600, settings, seeds)).tolist()
    fooled = [
        any(
            one.within_spread is False
            for one in ranked_on_mnist([Outcome({}, row) for row in rows])
        )
        for rows in sweeps
    ]
    assert 0 < np.mean(fooled) <= 0.05


def test_seeds_that_happen_to_agree_do_not_make_one_digit_significant(sweep):
    assert ranking(sweep({8: [0.9, 0.9], 16: [0.9002, 0.9002]}))[1].within_spread


@pytest.mark.parametrize("change", [lambda p: p.extended(900), lambda p: p.with_rate(5, 0.01)])
def test_a_run_that_was_changed_afterwards_is_left_out(sweep, change):
    changed, *rest = sweep({8: [0.99, 0.5], 16: [0.7, 0.7]})
    runs = [changed.but(plan=change(changed.plan)), *rest]
    assert order(runs) == [16, 8]
    assert flaws(runs) == "Of its 4 runs, 1 was trained further or given a new rate."


def test_a_setting_that_diverges_never_wins(sweep):
    assert order(sweep({8: [None, None], 16: [0.99, None], 32: [0.08, 0.09]})) == [32, 16, 8]
    assert conclusion(sweep({8: [None, None], 16: [None, None]})).startswith("None is best")


def test_deleting_runs_leaves_what_was_varied(sweep):
    left = sweep({8: [0.8, 0.8], 16: [0.9, 0.9]})[2:]
    assert (swept_settings(left), flaws(left)) == (["units"], "Of its 4 runs, 2 were deleted.")
    assert "Too few" in conclusion(left)
