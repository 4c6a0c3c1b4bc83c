"""Which network reads, and how much of it is shown."""

import streamlit as st

from seqmnist.runs.model import Model
from seqmnist.tasks import DIGITS
from seqmnist.ui.state.person import desk
from seqmnist.ui.state.session import session
from seqmnist.ui.widgets.model_picker import chosen_model, model_picker


def chosen_models() -> tuple[Model, list[Model]]:
    """As `model_choices`, with no controls."""
    if session.mode.value == "digit" and session.side_by_side.value:
        each_cell = desk().model_of_each_cell(DIGITS)
        return each_cell[0], each_cell
    return chosen_model(session.mode.value), []


def model_choices() -> tuple[Model, list[Model]]:
    """The chosen model, and those that read side by side in its place, if any."""
    if session.mode.value != "digit":
        return model_picker(session.mode.value), []
    if session.side_by_side.value:
        model, each_cell = chosen_models()
        st.selectbox("Models", ["Each cell's large one"], disabled=True)
    else:
        model, each_cell = model_picker(), []
    st.toggle("All cells side by side", **session.side_by_side.widget())
    recipe = model.run.recipe
    if not each_cell and recipe.layers * len(recipe.kind.states) > 1:
        st.toggle("Show every layer and state", **session.every_state.widget())
    return model, each_cell
