import numpy as np
import pytest

from seqmnist.network.trace import Trace
from seqmnist.network.verdict import resting_row


@pytest.mark.parametrize(("settles", "rests"), [(0, 12), (9, 12), (13, 16), (17, 17), (30, 18)])
def test_playback_rests_on_ink_and_where_it_can_on_the_final_answer(settles, rests):
    rows, guesses = np.zeros((33, 1, 28)), np.arange(33) >= settles
    rows[[5, 6, 7, 12, 16, 17, 18]] = 1
    rows[20], rows[28:] = 0.1, 1  # a smudge, and the delay's noise
    assert resting_row(Trace(rows, (), np.eye(2)[guesses.astype(int), None]), 28) == rests
