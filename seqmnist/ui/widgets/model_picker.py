"""The model in hand, which Draw and Inside share."""

from typing import Literal

import streamlit as st

from seqmnist.errors import UserError
from seqmnist.runs.model import Model
from seqmnist.runs.run import Run
from seqmnist.ui.state.person import desk
from seqmnist.ui.widgets.text import plain


def run_label(run: Run) -> str:
    standing = f"{run.result.test.accuracy:.2%}" if run.result else run.status
    return f"{run.name} · {standing}" + ("" if desk().is_shipped(run.id) else f" · {run.id[:4]}")


def choose_model(name: str) -> None:
    st.session_state["chosen_model"] = name


def model_picker(label_visibility: Literal["visible", "collapsed"] = "visible") -> Model:
    runs = [*desk().shipped_runs(), *desk().runs()]
    default = desk().default_model()
    labels = {run.id: run_label(run) for run in runs}
    chosen = st.session_state.get("chosen_model") or st.query_params.get("model")
    st.session_state["model"] = chosen if chosen in labels else default.run.id
    name = st.selectbox(
        "Model",
        labels,
        format_func=labels.__getitem__,
        key="model",
        label_visibility=label_visibility,
        on_change=lambda: choose_model(st.session_state["model"]),
    )
    choose_model(name)
    if name != st.query_params.get("model", default.run.id):
        st.query_params["model"] = name  # so that it survives a refresh
    try:
        return desk().model(name)
    except UserError as error:
        st.error(plain(f"{error} The shipped model is reading in its place."))
        return default
