"""The panel that shows the hidden state as a picture."""

from typing import Any

from seqmnist.network.read_out import ReadOut, read_out
from seqmnist.network.trace import UNTOUCHED, Tampering, Trace
from seqmnist.network.weights import Network
from seqmnist.recipe import Recipe
from seqmnist.scenes.packing import packed_bytes
from seqmnist.scenes.panels import Panel, picture_panel


def read_out_panel(
    title: str, recipe: Recipe, content: Panel, *, note: str = "", with_meters: bool = False
) -> Panel:
    """Its `content` is what has been `found`, or the address at which to get that `later`."""
    meters = [
        ("identity", f"Which {recipe.task.noun} it is"),
        ("handwriting", "How it was written"),
    ]
    return picture_panel(
        "readOut", title, recipe, note=note, meters=meters * with_meters, **content
    )


def fitted_on(fit: ReadOut) -> str:
    return f"{fit.examples:,} training {fit.recipe.task.nouns}"


def found_in(network: Network, trace: Trace, tampering: Tampering = UNTOUCHED) -> dict[str, Any]:
    fit = read_out(network, tampering)
    return {
        "pictures": packed_bytes(fit.pictures(trace)),
        "examples": fitted_on(fit),
        "handwriting": fit.handwriting.tolist(),
        "identity": fit.identity.tolist(),
    }
