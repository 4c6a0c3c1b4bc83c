"""The model in hand, which Draw and Inside share."""

import streamlit as st

from seqmnist.errors import UserError
from seqmnist.runs.model import Model
from seqmnist.runs.run import Run
from seqmnist.ui.state.address import unusable
from seqmnist.ui.state.person import desk
from seqmnist.ui.state.session import session
from seqmnist.ui.widgets.text import plain

OPENING_MODEL = "small"  # few enough units for the eye to follow each


def run_label(run: Run) -> str:
    standing = f"{run.result.test.accuracy:.2%}" if run.result else run.status
    return f"{run.name} · {standing}" + ("" if desk().is_shipped(run.id) else f" · {run.id[:4]}")


def model_picker() -> Model:
    runs = [*desk().shipped_runs(), *desk().runs()]
    labels = {run.id: run_label(run) for run in runs}
    if desk().is_shipped(lowered := session.model.value.lower()):
        session.model.set(lowered)
    if session.model.value not in ("", *labels):
        unusable(session.model)
    name = session.model.value or OPENING_MODEL
    st.selectbox(
        "Model, and its test accuracy",
        labels,
        format_func=labels.__getitem__,
        help="Ready-made networks, and then any that you have trained. An RNN, an LSTM and a GRU "
        "differ in their **cell**: the sums that are done at each step.",
        **session.model.chooser(name),
    )
    try:
        return desk().model(name)
    except UserError as error:
        st.error(plain(f"{error} The small ready-made model is reading in its place."))
        return desk().model(OPENING_MODEL)
