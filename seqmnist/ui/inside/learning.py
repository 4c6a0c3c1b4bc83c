"""Watch it learn: one digit, read by each of a run's snapshots."""

import numpy as np
import streamlit as st

from seqmnist.network.trace import read
from seqmnist.ui.inside.subject import Subject
from seqmnist.ui.widgets.player import guess_panel, layer_title, player, state_panel


def show(subject: Subject) -> None:
    model = subject.model
    steps = sorted({0, *model.run.snapshots, model.run.step})
    traces = [read(model.at_step(step), subject.image) for step in steps]
    hidden = np.stack([trace.layers[subject.layer].hidden[:, 0] for trace in traces])
    panels = [
        *subject.image_panels(),
        state_panel(
            layer_title(subject.cell.tapes()["hidden"].title, subject.layer, subject.recipe),
            hidden,
            subject.order,
        ),
        guess_panel(np.stack([trace.probabilities[:, 0] for trace in traces])),
    ]
    frames = [f"Step {step:,}" for step in steps]
    player("inside", [panels], reading=subject.image, recipe=subject.recipe, frames=frames)
    st.caption(
        "Here the slider moves through **training**, not through the rows. At step 0 the weights "
        "are random. Watch structure appear in the heatmap, and the guess settle ever earlier."
    )
