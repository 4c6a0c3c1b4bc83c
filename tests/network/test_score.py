import numpy as np
import pytest

from seqmnist.network.calibration import best_temperature
from seqmnist.network.score import Score, accuracy_interval
from seqmnist.network.trace import softmax
from seqmnist.network.verdict import Verdict, percent


def sure_of(digits, confidence):
    found = np.full((len(digits), 10), (1 - confidence) / 9)
    found[np.arange(len(digits)), digits] = confidence
    return found


def test_the_verdict_says_from_which_row_it_held():
    verdict = Verdict.of(sure_of([3, 8, 3, 5, 3, 3], 0.6))
    assert (verdict.best, verdict.settled_row, verdict.unsure) == (3, 5, True)
    assert Verdict.of(sure_of([3, 3], 0.99)).settled_row == 1


def test_a_probability_is_never_rounded_to_certainty():
    assert [percent(p) for p in (1, 0.5, 0)] == ["over 99.9%", "50.0%", "under 0.1%"]


def test_a_score_counts_what_happened():
    final = np.concatenate([sure_of([1, 2, 7], 0.95), sure_of([7], 0.55)])
    score = Score.of_guesses(
        np.stack([final.argmax(axis=1)] * 28), final.max(axis=1), np.array([1, 2, 1, 1]), 10
    )
    assert (score.accuracy, score.count, score.confusion[1][7]) == (0.5, 4, 2)
    assert [mistake.index for mistake in score.mistakes] == [2, 3]
    assert score.calibration_error == pytest.approx(3 / 4 * (0.95 - 2 / 3) + 1 / 4 * 0.55)


def test_the_interval_is_wilsons():
    from scipy.stats import binomtest

    expected = binomtest(127, 128).proportion_ci(method="wilson")
    assert accuracy_interval(127 / 128, 128) == pytest.approx(tuple(expected), abs=1e-4)


def test_calibration_finds_the_temperature_that_made_a_network_overconfident():
    rng = np.random.default_rng(0)
    scores = rng.normal(0, 3, (4000, 10))
    labels = (scores + rng.gumbel(size=scores.shape)).argmax(axis=1)  # drawn from softmax(scores)
    assert best_temperature(softmax(1.5 * scores), labels) == pytest.approx(1.5, abs=0.06)
