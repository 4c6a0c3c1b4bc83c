"""Draw a digit, and watch a network read it."""

import streamlit as st

from seqmnist.ui.draw.answer import show_reading, show_side_by_side, show_verdict, trace_of
from seqmnist.ui.draw.picture import picture_input
from seqmnist.ui.state.hand import current_digit, put_test_digit_back
from seqmnist.ui.state.person import desk
from seqmnist.ui.widgets.layout import two_panes
from seqmnist.ui.widgets.model_picker import model_picker
from seqmnist.ui.widgets.pad import drawing_pad

SOURCES = {"Drawing": drawing_pad, "Picture": picture_input}

controls, stage = two_panes()

with stage, st.container(horizontal=True, key="heading"):
    answer, choice = st.container(key="answer"), st.container(key="choice", gap="xxsmall")
with choice:
    model = model_picker(label_visibility="collapsed")
    each_cell = desk().model_of_each_cell(model.task)
    side_by_side = bool(each_cell) and st.toggle(
        "All cells side by side", key="three", persist_state="session"
    )

with controls:
    source = st.segmented_control(
        "Where the digit comes from",
        SOURCES,
        default="Drawing",
        required=True,
        key="source",
        persist_state="session",
        on_change=put_test_digit_back,
        label_visibility="collapsed",
        width="stretch",
    )
    SOURCES[source or "Drawing"](model.task)

with stage:
    digit = current_digit(model.task)
    trace = trace_of(model, digit)
    with answer:
        show_verdict(model, digit, trace)
    if side_by_side:
        show_side_by_side(each_cell, digit)
    else:
        show_reading(model, digit, trace)
