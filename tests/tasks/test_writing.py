import numpy as np
import pytest
from scipy.spatial.distance import cdist

from seqmnist.data.tokens import BLANK, TOKENS, token_rows, tokens_of
from seqmnist.network.trace import probabilities, reader
from seqmnist.presets import PRESETS
from seqmnist.runs.shipped import shipped
from seqmnist.tasks import DIGITS, WRITING
from seqmnist.tasks.writing import TEMPERATURE, finished, go_on, no_tops
from seqmnist.training.batches import batch_at


def test_a_row_becomes_the_nearest_token_and_a_blank_one_stays_blank():
    rows = DIGITS.validation()[:20].images.reshape(-1, 28)
    assert np.array_equal(tokens_of(rows), cdist(rows, token_rows()).argmin(axis=1))
    assert np.abs(token_rows()[tokens_of(rows)] - rows).mean() < 0.03
    assert not token_rows()[BLANK].any()


def test_each_row_is_labelled_with_the_next_ones_token():
    batch = batch_at(PRESETS["writing"], 0)
    assert np.array_equal(batch.labels[:-1], tokens_of(batch.rows[1:]))


@pytest.mark.parametrize(("temperature", "share"), [(1, 0.25), (0.5, 0.1), (2, 1 / (1 + 3**0.5))])
def test_rows_are_picked_by_their_chances_and_the_temperature_waits_for_ink(temperature, share):
    chances = np.zeros(TOKENS)
    chances[[5, 9]] = 0.25, 0.75

    def read(rows):
        return np.broadcast_to(chances, (*rows.shape[:2], TOKENS))

    tokens = go_on(read, no_tops(1500), temperature, np.random.default_rng(0))
    assert np.mean(tokens[:, 1] == 5) == pytest.approx(0.25, abs=0.03)
    assert np.mean(tokens[:, 2:] == 5) == pytest.approx(share, abs=0.01)


def test_only_rows_with_ink_count_towards_accuracy():
    labels = np.array([[BLANK, 3, 4, BLANK]])
    assert WRITING.marks(np.eye(TOKENS)[[[BLANK], [3], [9], [BLANK]]], labels).tolist() == [[1, 2]]


def test_the_shipped_writer_keeps_the_top_and_finishes_the_same_digit():
    digits, read = DIGITS.validation()[:100], reader(shipped("writer").network)
    images = finished(read, digits.images[:, :14], TEMPERATURE, np.random.default_rng(0))
    assert np.array_equal(images[:, :14], digits.images[:, :14])
    guesses = probabilities(shipped("lstm").network, images)[-1].argmax(axis=-1)
    assert np.mean(guesses == digits.labels) > 0.8
