import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from seqmnist.cells.mingru import scan
from seqmnist.network.numpy_ops import NumpyOps


@given(st.integers(1, 130), st.integers(0, 99))
def test_the_parallel_scan_gives_what_a_loop_over_the_rows_does(length, seed):
    keep, written = np.random.default_rng(seed).random((2, length, 2, 3))
    expected = [np.zeros((2, 3))]
    for row in range(length):
        expected.append(keep[row] * expected[-1] + written[row])
    assert scan(NumpyOps(), keep, written) == pytest.approx(np.array(expected[1:]))
