"""Draw a digit, and watch a network read it."""

import streamlit as st

from seqmnist.ui.answer import show_reading, show_three_cells, show_verdict, trace_of
from seqmnist.ui.digit import current_digit, model_picker
from seqmnist.ui.drawing import drawing_pad, return_to_drawing
from seqmnist.ui.frame import two_panes
from seqmnist.ui.picture import picture_input, return_to_picture

SOURCES = {
    "Drawing": (drawing_pad, return_to_drawing),
    "Picture": (picture_input, return_to_picture),
}

controls, stage = two_panes()

with controls:
    source = st.segmented_control(
        "Where the digit comes from",
        SOURCES,
        default="Drawing",
        required=True,
        key="source",
        persist_state="session",
        on_change=lambda: SOURCES[st.session_state["source"]][1](),
        label_visibility="collapsed",
        width="stretch",
    )
    SOURCES[source or "Drawing"][0]()

with stage:
    with st.container(horizontal=True, key="heading"):
        answer, choice = st.container(key="answer"), st.container(key="choice", gap="xxsmall")
    with choice:
        model = model_picker(label_visibility="collapsed")
        side_by_side = st.toggle("Three cells side by side", key="three", persist_state="session")
    digit = current_digit()
    trace = trace_of(model, digit)
    with answer:
        show_verdict(model, digit, trace)
    if side_by_side:
        show_three_cells(digit)
    else:
        show_reading(model, digit, trace)
