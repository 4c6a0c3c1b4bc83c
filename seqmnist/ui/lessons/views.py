"""The charts that a lesson's header can ask for."""

from collections.abc import Callable, Sequence

import cv2
import numpy as np
import streamlit as st
from plotly.graph_objects import Figure

from seqmnist.figures import comparing, lessons
from seqmnist.figures.inside import Curve, gradient_flows
from seqmnist.ink.canvas import SQUARE, strokes_of
from seqmnist.ink.pictures import unprepared
from seqmnist.lessons import View
from seqmnist.network.experiments import drawing_accuracy, mean_gradient_flow
from seqmnist.network.trace import probabilities
from seqmnist.network.verdict import Verdict
from seqmnist.network.weights import Network, untrained
from seqmnist.runs.run import Run
from seqmnist.ui.state.hand import drawing
from seqmnist.ui.state.ink import current_ink
from seqmnist.ui.state.person import desk
from seqmnist.ui.widgets.gallery import Tile, gallery
from seqmnist.ui.widgets.pad import drawing_pad
from seqmnist.ui.widgets.text import plain

_MEASURES = {
    "accuracy": ("On {nouns} that it has not seen", "validation_accuracy"),
    "training": ("On the {nouns} that it trains on", "accuracy"),
    "loss": ("Its surprise at the right answer", "validation_loss"),
    "gradient-norm": ("The gradient's size, before clipping", "gradient_norm"),
}
OWN_LEGENDS = {"sample-sizes", "drawings"}  # the others have a line for each run


def _network(run: Run) -> Network:
    return desk().model(run.id).network


def lesson_figures(view: View, runs: Sequence[Run]) -> dict[str, Figure]:
    """A view's charts, by their titles."""
    if view in _MEASURES:
        title, measure = _MEASURES[view]
        return {title.format(nouns=runs[0].recipe.task.nouns): comparing.overlay(runs, measure)}
    if view == "by-row":
        return {"When it knows": comparing.accuracy_by_row(runs)}
    if view == "sample-sizes":
        return {"Three ways to quote one network": lessons.sample_sizes(runs)}
    if view == "drawings":
        found = [(run.name, drawing_accuracy(_network(run)) if run.result else {}) for run in runs]
        return {
            "On drawings, once trained": lessons.drawing_bars(found, comparing.colours_of(runs))
        }

    def flows(network_of: Callable[[Run], Network]) -> list[Curve]:
        return [
            Curve(run.name, colour, mean_gradient_flow(network_of(run)))
            for run, colour in zip(runs, comparing.colours_of(runs), strict=True)
        ]

    figures = gradient_flows(
        [flows(lambda run: untrained(run.recipe)), flows(_network)], runs[0].recipe
    )
    return dict(
        zip(("The gradient, untrained", "The gradient, as trained so far"), figures, strict=True)
    )


def try_your_own(runs: Sequence[Run]) -> None:
    pad, answers = st.columns(2)
    with pad:
        drawing_pad()
    prepared = None if drawing().is_number else drawing().image
    with answers:
        if prepared is None:
            st.markdown(
                "**Try it.** Draw one digit small, in a corner, and see how each network fares."
            )
            return
        sheet = np.zeros((SQUARE.height, SQUARE.width, 3), np.uint8)
        lines = [stroke.round().astype(np.int32) for stroke in strokes_of(current_ink().paths)]
        cv2.polylines(sheet, lines, isClosed=False, color=(255, 255, 255), thickness=SQUARE.pen)
        for run in runs:
            st.markdown(f"**{plain(run.name)}**")
            tiles = []
            for way, image in (("Squeezed", unprepared(sheet)), ("Prepared", prepared)):
                verdict = Verdict.of(probabilities(_network(run), image[None])[:, 0])
                tiles.append(Tile(image, f"{way}: {run.recipe.task.classes[verdict.best]}", way))
            gallery(tiles, "steps")
