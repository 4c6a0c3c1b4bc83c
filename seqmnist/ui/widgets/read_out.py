"""The panel that shows the hidden state as a picture."""

import base64
from typing import Any

import numpy as np

from seqmnist.network.read_out import is_fitted, read_out
from seqmnist.network.trace import UNTOUCHED, Tampering, Trace
from seqmnist.network.weights import Network
from seqmnist.server.later import later
from seqmnist.ui.widgets.panels import Panel, picture_panel


def read_out_panel(
    title: str,
    network: Network,
    trace: Trace,
    tampering: Tampering = UNTOUCHED,
    *,
    note: str = "",
    with_meters: bool = False,
) -> Panel:
    """A fit takes a moment, so the first picture from each network follows the rest of the page."""
    task = network.recipe.task

    def found() -> dict[str, Any]:
        fit = read_out(network, tampering)
        pictures = (255 * fit.pictures(trace)).round().astype(np.uint8)
        return {
            "pictures": base64.b64encode(pictures.tobytes()).decode(),
            "examples": f"{fit.examples:,} training {task.nouns}",
            "handwriting": fit.handwriting.tolist(),
            "identity": fit.identity.tolist(),
        }

    meters = [("identity", f"Which {task.noun} it is"), ("handwriting", "How it was written")]
    content = {"found": found()} if is_fitted(network, tampering) else {"later": later(found)}
    return picture_panel(
        "readOut", title, network.recipe, note=note, meters=meters * with_meters, **content
    )
