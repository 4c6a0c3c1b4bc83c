"""Draw a digit, and watch a network read it."""

import streamlit as st

from seqmnist.ui.draw.answer import show_reading, show_side_by_side, show_verdict, trace_of
from seqmnist.ui.draw.picture import picture_input
from seqmnist.ui.state.hand import in_hand, put_example_back
from seqmnist.ui.state.person import desk
from seqmnist.ui.state.session import session
from seqmnist.ui.widgets.fields import switch
from seqmnist.ui.widgets.layout import two_panes
from seqmnist.ui.widgets.model_picker import model_picker
from seqmnist.ui.widgets.pad import drawing_pad

SOURCES = {"drawing": "Drawing", "picture": "Picture"}

controls, stage = two_panes()

with stage, st.container(horizontal=True, key="heading"):
    answer, choice = st.container(key="answer"), st.container(key="choice", gap="xxsmall")
with choice:
    model = model_picker(label_visibility="collapsed")
    if each_cell := desk().model_of_each_cell(model.task):
        st.toggle("All cells side by side", **session.side_by_side.widget())

with controls:
    switch(
        "Where the digit comes from",
        SOURCES,
        session.source,
        width="stretch",
        on_change=put_example_back,
    )
    (picture_input if session.source.value == "picture" else drawing_pad)(model.task)

with stage:
    shown = in_hand(model.task)
    trace = trace_of(model, shown)
    with answer:
        show_verdict(model, shown, trace)
    if each_cell and session.side_by_side.value:
        show_side_by_side(each_cell, shown)
    else:
        show_reading(model, shown, trace)
