"""One unit: what it does for this digit, what it looks for, and what it votes for."""

import numpy as np
import streamlit as st

from seqmnist.figures.inside import vote_bars, weight_rows
from seqmnist.network.units import excitement, input_weights, sample, votes
from seqmnist.ui.inside.subject import Subject, pick_clicked_unit
from seqmnist.ui.widgets.component import plot
from seqmnist.ui.widgets.gallery import Tile, gallery
from seqmnist.ui.widgets.player import activity_panel, player, state_panel

_SHOWN = 10


def show(subject: Subject) -> None:
    network, layer, unit = subject.network, subject.layer, subject.unit
    hidden, task = subject.steps.hidden[:, 0], subject.task
    panels = [
        *subject.image_panels(),
        activity_panel(f"Unit {unit + 1}, row by row", hidden[:, unit], "Hidden state"),
        state_panel("All units: click one", hidden, subject.order, marked=unit),
    ]
    player(
        "inside",
        [panels],
        reading=subject.image,
        recipe=subject.recipe,
        start=len(hidden),
        size="small",
        on_pick=pick_clicked_unit,
    )

    weights, voting = st.columns(2, gap="medium")
    with weights:
        across = f"Unit of layer {layer}" if layer else "Pixel of the row"
        st.caption(
            f"**Input weights**, one for each {across.lower()}. Orange adds, blue subtracts."
        )
        plot(weight_rows(input_weights(network, layer, unit), across), "weights")
    with voting:
        how = (
            ""
            if layer == subject.recipe.layers - 1
            else f", through the layers above, for this {task.noun}"
        )
        st.caption(f"**Votes.** How each {task.noun}'s score moves as this unit rises{how}.")
        plot(vote_bars(votes(network, subject.trace, layer, unit), task), "votes")

    row, activity = excitement(network, layer, unit)
    ranked = np.argsort(activity)
    ends = {"most": ranked[::-1][:_SHOWN], "least": ranked[:_SHOWN]}
    for column, (how_much, indices) in zip(st.columns(2, gap="medium"), ends.items(), strict=True):
        with column:
            st.caption(
                f"**Excited {how_much}** by these of {len(activity)} test {task.nouns}, "
                f"at row {row + 1}, where it varies most."
            )
            examples = sample(task)[indices]
            shown = zip(examples.pixels, examples.labels, activity[indices], strict=True)
            tiles = [Tile(p, f"{value:+.2f}", f"A {task.classes[n]}") for p, n, value in shown]
            gallery(tiles, "ten")
