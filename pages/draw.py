"""Draw a digit or a number, and watch a network read it, or finish it."""

from functools import partial

import streamlit as st

from seqmnist.tasks import DIGITS, NUMBERS, WRITING
from seqmnist.tasks.own import OwnData
from seqmnist.ui.draw import number, reading, side_by_side, writing
from seqmnist.ui.draw.choices import model_choices
from seqmnist.ui.draw.picture import picture_input
from seqmnist.ui.state.address import read_address, write_address
from seqmnist.ui.state.hand import in_hand, put_example_back
from seqmnist.ui.state.person import desk
from seqmnist.ui.state.session import session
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
    model, each_cell = model_choices()
task, reader = (DIGITS, None) if model.task == WRITING else (model.task, model)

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

shown = in_hand(task)
if model.task == WRITING:
    title, show = writing.HEADLINE, partial(writing.show, model)
elif model.task == NUMBERS:
    title, show = number.HEADLINE, partial(number.show, model, handed_over=False)
elif shown.is_number:
    number_reader = desk().best_shipped(NUMBERS)
    title, show = number.HEADLINE, partial(number.show, number_reader, handed_over=True)
elif each_cell:
    title, show = side_by_side.HEADLINE, partial(side_by_side.show, each_cell)
else:
    title, show = reading.headline(model), partial(reading.show, model)
with headline:
    st.header(title, anchor=False)
    show_address_problems()
with stage:
    show(shown)
write_address("draw")
