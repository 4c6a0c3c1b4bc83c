"""Draw a digit or a number, and watch a network read it, or finish it."""

import streamlit as st

from seqmnist.tasks.own import OwnData
from seqmnist.ui.draw.choices import model_choices
from seqmnist.ui.draw.picture import picture_input
from seqmnist.ui.draw.sending import send_button
from seqmnist.ui.draw.stage import stage_for, task_and_reader
from seqmnist.ui.state.address import read_address, write_address
from seqmnist.ui.state.hand import in_hand, put_example_back
from seqmnist.ui.state.session import session
from seqmnist.ui.widgets.downloads import page_link
from seqmnist.ui.widgets.fields import switch
from seqmnist.ui.widgets.layout import around_a_stage
from seqmnist.ui.widgets.model_picker import MODES, follow_linked_model
from seqmnist.ui.widgets.pad import drawing_pad
from seqmnist.ui.widgets.refusals import show_address_problems

SOURCES = {"drawing": "Drawing", "picture": "Picture"}

read_address("draw")
follow_linked_model()
headline, ink, stage, choices = around_a_stage("draw_page", "headline", "ink")

with choices:
    sending = st.empty()
    model, each_cell = model_choices()
    if not each_cell:
        page_link(model.run)
task, reader = task_and_reader(model)

with ink:
    with st.container(horizontal=True, gap="xsmall", key="switches"):
        titles = {name: mode.title for name, mode in MODES.items()}
        if isinstance(task, OwnData):
            titles["digit"] = "Yours"
        switch("What the network does", titles, session.mode, width="stretch")
        switch("Source", SOURCES, session.source, width="stretch", on_change=put_example_back)
    if session.source.value == "picture":
        picture_input(task)
    else:
        drawing_pad(task, reader)
        with sending:
            send_button(model, each_cell)

shown = in_hand(task)
title, show = stage_for(model, each_cell, shown)
with headline:
    st.header(title, anchor=False)
    show_address_problems()
with stage:
    show(shown)
write_address("draw")
