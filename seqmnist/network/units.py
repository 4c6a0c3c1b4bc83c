"""What the hidden units do, over many digits."""

import numpy as np

from seqmnist.arrays import Indices
from seqmnist.data.mnist import validation_digits
from seqmnist.data.sequence import as_sequence
from seqmnist.network.trace import hidden_states
from seqmnist.network.weights import Network

_ORDERING_DIGITS = 60


def display_order(network: Network) -> list[Indices]:
    """For each layer: units that go negative, then positive, each by when they are busiest.

    It depends on the network alone, so a unit keeps its place from digit to digit.
    """
    rows = as_sequence(validation_digits()[:_ORDERING_DIGITS].images, network.recipe)
    states = np.nan_to_num(hidden_states(network, rows)).astype(float)
    orders = []
    for layer in states:
        energy = (layer**2).mean(axis=1) + 1e-12
        when = np.arange(len(energy)) @ energy / energy.sum(axis=0)
        orders.append(np.lexsort((when, layer.mean(axis=(0, 1)) > 0)))
    return orders
