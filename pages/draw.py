"""Draw a digit, and watch a network read it."""

import streamlit as st

from seqmnist.ui.draw import reading, side_by_side
from seqmnist.ui.draw.answer import show_verdict, trace_of
from seqmnist.ui.draw.choices import model_choices
from seqmnist.ui.draw.picture import picture_input
from seqmnist.ui.state.address import read_address, write_address
from seqmnist.ui.state.hand import in_hand, put_example_back
from seqmnist.ui.state.session import session
from seqmnist.ui.widgets.fields import switch
from seqmnist.ui.widgets.layout import around_a_stage
from seqmnist.ui.widgets.pad import drawing_pad
from seqmnist.ui.widgets.refusals import show_address_problems

SOURCES = {"drawing": "Drawing", "picture": "Picture"}

read_address("draw")
headline, ink, stage, choices = around_a_stage("draw_page", "headline", "ink")

with choices:
    model, each_cell = model_choices()

with ink:
    switch(
        "Where the digit comes from",
        SOURCES,
        session.source,
        width="stretch",
        on_change=put_example_back,
    )
    if session.source.value == "picture":
        picture_input(model.task)
    else:
        drawing_pad(examples_for=model)

shown = in_hand(model.task)
with headline:
    title = side_by_side.HEADLINE if each_cell else reading.headline(model)
    st.header(title, anchor=False)
    show_address_problems()
with stage:
    if each_cell:
        side_by_side.show(each_cell, shown)
    else:
        trace = trace_of(model, shown)
        show_verdict(model, shown, trace)
        reading.show(model, shown, trace)
write_address("draw")
