"""One unit in detail: what it looks for, and what it votes for."""

import numpy as np
import streamlit as st

from seqmnist.figures.inside import vote_bars, weight_rows
from seqmnist.network.samples import sample
from seqmnist.network.units import excitement, input_weights, votes
from seqmnist.scenes.panels import layer_title
from seqmnist.ui.inside.subject import Subject
from seqmnist.ui.widgets.component import plot
from seqmnist.ui.widgets.gallery import Tile, gallery

_SHOWN = 10


def show_detail(subject: Subject, layer: int, unit: int) -> None:
    network, task, line = subject.network, subject.task, subject.recipe.line
    which = layer_title(f"{subject.model.run.title}, unit {unit + 1}", layer, subject.recipe)
    weights, voting = st.columns(2, gap="medium")
    with weights:
        across = f"Unit of layer {layer}" if layer else f"Pixel of the {line}"
        st.markdown(
            f"**Input weights**, one for each {across.lower()}. Orange adds, blue subtracts."
        )
        plot(
            weight_rows(input_weights(network, layer, unit), across),
            "weights",
            f"Input weights of {which}",
        )
    with voting:
        how = (
            ""
            if layer == subject.recipe.layers - 1
            else f", through the layers above, for this {task.noun}"
        )
        st.markdown(f"**Votes.** How each {task.noun}'s score moves as this unit rises{how}.")
        plot(
            vote_bars(votes(network, subject.trace, layer, unit), task),
            "votes",
            f"Votes of {which}",
        )

    row, activity = excitement(network, layer, unit)
    ranked = np.argsort(activity)
    ends = {"most": ranked[::-1][:_SHOWN], "least": ranked[:_SHOWN]}
    for column, (how_much, indices) in zip(st.columns(2, gap="medium"), ends.items(), strict=True):
        with column:
            st.markdown(
                f"**Excited {how_much}** by these of {len(activity)} test {task.nouns}, "
                f"at {line} {row + 1}, where it varies most."
            )
            examples = sample(subject.recipe)[indices]
            shown = zip(examples.pixels, examples.labels, activity[indices], strict=True)
            tiles = [Tile(p, f"{value:+.2f}", f"A {task.classes[n]}") for p, n, value in shown]
            gallery(tiles, "ten")
