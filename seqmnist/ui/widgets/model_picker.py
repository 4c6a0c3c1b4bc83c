"""The model in hand, which Draw and Inside share."""

from typing import Literal

import streamlit as st

from seqmnist.errors import UserError
from seqmnist.runs.model import Model
from seqmnist.runs.run import Run
from seqmnist.ui.state.person import desk
from seqmnist.ui.state.session import session
from seqmnist.ui.widgets.text import plain


def run_label(run: Run) -> str:
    standing = f"{run.result.test.accuracy:.2%}" if run.result else run.status
    return f"{run.name} · {standing}" + ("" if desk().is_shipped(run.id) else f" · {run.id[:4]}")


def model_picker(label_visibility: Literal["visible", "collapsed"] = "visible") -> Model:
    runs = [*desk().shipped_runs(), *desk().runs()]
    default = desk().default_model()
    labels = {run.id: run_label(run) for run in runs}
    chosen = session.model.value or st.query_params.get("model", "")
    name = chosen if chosen in labels else default.run.id
    session.model.set(name)
    st.selectbox(
        "Model",
        labels,
        format_func=labels.__getitem__,
        label_visibility=label_visibility,
        **session.model.chooser(name),
    )
    if name != st.query_params.get("model", default.run.id):
        st.query_params["model"] = name  # so that it survives a refresh
    try:
        return desk().model(name)
    except UserError as error:
        st.error(plain(f"{error} The shipped model is reading in its place."))
        return default
