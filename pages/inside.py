"""Why the hidden state moves as it does."""

from collections.abc import Callable

import streamlit as st

from seqmnist.network.trace import read
from seqmnist.ui.inside import cell, experiments, gradients, learning, space, unit
from seqmnist.ui.inside.subject import Subject, layer_picker, unit_picker
from seqmnist.ui.state.hand import digit_or_example
from seqmnist.ui.widgets.model_picker import model_picker
from seqmnist.ui.widgets.test_examples import put_back_button, test_digit_menu

# Each view, and the choices that it depends on.
VIEWS: dict[str, tuple[Callable[[Subject], None], tuple[str, ...]]] = {
    "The cell": (cell.show, ("layer", "unit")),
    "One unit": (unit.show, ("layer", "unit")),
    "What mattered": (gradients.show_what_mattered, ()),
    "Gradient flow": (gradients.show_gradient_flow, ()),
    "State space": (space.show, ("layer",)),
    "Experiments": (experiments.show, ("layer",)),
    "Watch it learn": (learning.show, ("layer",)),
}

with st.container(horizontal=True, gap="medium", key="panes"):
    controls, stage = st.container(key="rail"), st.container(key="stage")

with controls:
    model = model_picker()
    view = st.pills(
        "View", VIEWS, default="The cell", required=True, key="view", persist_state="session"
    )
    show, needs = VIEWS[view or "The cell"]
    with st.container(horizontal=True, gap="xsmall"):
        layer = layer_picker(model.run.recipe, shown="layer" in needs)
        chosen_unit = unit_picker(model.run.recipe, shown="unit" in needs)
    image, origin = digit_or_example(model.task)
    st.caption(f"{origin}.")
    with st.container(horizontal=True, vertical_alignment="center", gap="xsmall"):
        test_digit_menu(model.task)
        st.page_link("pages/draw.py", label="Draw one")
        put_back_button(model.task)

with stage:
    show(Subject(model, image, read(model.network, image), layer, chosen_unit))
