"""The model in hand, which Draw and Inside share."""

from typing import Literal

import streamlit as st

from seqmnist.cells import CELLS
from seqmnist.errors import UserError
from seqmnist.runs.models import SHIPPED, Model, default_model, shipped
from seqmnist.runs.run import Run
from seqmnist.ui.frame import desk, plain


def run_label(run: Run) -> str:
    standing = f"{run.result.test.accuracy:.2%}" if run.result else run.status
    return f"{run.name} · {standing}" + ("" if run.id in CELLS else f" · {run.id[:4]}")


def choose_model(name: str) -> None:
    st.session_state["chosen_model"] = name


def model_picker(label_visibility: Literal["visible", "collapsed"] = "visible") -> Model:
    runs = [*map(SHIPPED.load, CELLS), *desk().runs()]
    labels = {run.id: run_label(run) for run in runs}
    chosen = st.session_state.get("chosen_model") or st.query_params.get("model")
    st.session_state["model"] = chosen if chosen in labels else default_model()
    name = st.selectbox(
        "Model",
        labels,
        format_func=labels.__getitem__,
        key="model",
        label_visibility=label_visibility,
        on_change=lambda: choose_model(st.session_state["model"]),
    )
    choose_model(name)
    if name != st.query_params.get("model", default_model()):
        st.query_params["model"] = name  # so that it survives a refresh
    try:
        return desk().model(name)
    except UserError as error:
        st.error(plain(f"{error} The shipped model is reading in its place."))
        return shipped(default_model())
