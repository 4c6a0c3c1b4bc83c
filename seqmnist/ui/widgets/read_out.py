"""The hidden state's picture, which a page does not wait for."""

from functools import partial

from seqmnist.network.read_out import is_fitted
from seqmnist.network.trace import UNTOUCHED, Tampering, Trace
from seqmnist.network.weights import Network
from seqmnist.scenes.panels import Panel
from seqmnist.scenes.read_out import found_in
from seqmnist.server.later import later


def now_or_later(network: Network, trace: Trace, tampering: Tampering = UNTOUCHED) -> Panel:
    """A fit takes a moment, so the first picture from each network follows the rest of the page."""
    find = partial(found_in, network, trace, tampering)
    return {"found": find()} if is_fitted(network, tampering) else {"later": later(find)}
