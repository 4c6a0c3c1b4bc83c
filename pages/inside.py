"""Why the hidden state moves as it does."""

import streamlit as st

from seqmnist.network.trace import read
from seqmnist.ui.inside import cell, experiments, gradients, learning, space, unit
from seqmnist.ui.inside.subject import Subject, layer_picker, unit_picker
from seqmnist.ui.inside.view import View, carries_a_state, on_offer
from seqmnist.ui.state.hand import in_hand_or_example
from seqmnist.ui.state.session import session
from seqmnist.ui.widgets.model_picker import model_picker
from seqmnist.ui.widgets.test_examples import example_menu, put_back_button

VIEWS = {
    "cell": View("The cell", cell.show, of_a_layer=True, of_a_unit=True),
    "unit": View("One unit", unit.show, needs=(carries_a_state,), of_a_layer=True, of_a_unit=True),
    "mattered": View("What mattered", gradients.show_what_mattered),
    "flow": View("Gradient flow", gradients.show_gradient_flow),
    "space": View("State space", space.show, needs=(carries_a_state,), of_a_layer=True),
    "experiments": View("Experiments", experiments.show, of_a_layer=True),
    "learning": View("Watch it learn", learning.show, of_a_layer=True),
}

with st.container(horizontal=True, gap="medium", key="panes"):
    controls, stage = st.container(key="rail"), st.container(key="stage")

with controls:
    model = model_picker()
    titles = on_offer(VIEWS, model, session.view)
    st.pills("View", titles, format_func=titles.__getitem__, required=True, **session.view.widget())
    view = VIEWS[session.view.value]
    with st.container(horizontal=True, gap="xsmall"):
        layer = layer_picker(model.run.recipe, shown=view.of_a_layer)
        chosen_unit = unit_picker(model.run.recipe, shown=view.of_a_unit)
    image, origin = in_hand_or_example(model.task)
    st.caption(f"{origin}.")
    with st.container(horizontal=True, vertical_alignment="center", gap="xsmall"):
        example_menu(model.task)
        st.page_link("pages/draw.py", label="Draw one")
        put_back_button(model.task)

with stage:
    view.show(Subject(model, image, read(model.network, image), layer, chosen_unit))
