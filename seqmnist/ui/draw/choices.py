"""Which network reads, and how much of it is shown."""

import streamlit as st

from seqmnist.runs.model import Model
from seqmnist.tasks import DIGITS
from seqmnist.ui.state.person import desk
from seqmnist.ui.state.session import session
from seqmnist.ui.widgets.model_picker import model_picker


def model_choices() -> tuple[Model, list[Model]]:
    """The chosen model, and those that read side by side in its place, if any."""
    if session.mode.value != "digit":
        return model_picker(session.mode.value), []
    each_cell = []
    if session.side_by_side.value:
        each_cell = desk().model_of_each_cell(DIGITS)
        model = each_cell[0]
        st.selectbox("Models", ["Each cell's large one"], disabled=True)
    else:
        model = model_picker()
    st.toggle("All cells side by side", **session.side_by_side.widget())
    recipe = model.run.recipe
    if not each_cell and recipe.layers * len(recipe.kind.states) > 1:
        st.toggle("Show every layer and state", **session.every_state.widget())
    return model, each_cell
