"""Why the hidden state moves as it does."""

import streamlit as st

from seqmnist.ui.inside.subject import Subject
from seqmnist.ui.inside.view import view_picker
from seqmnist.ui.inside.views import VIEWS
from seqmnist.ui.state.address import read_address, write_address
from seqmnist.ui.state.hand import in_hand_or_example
from seqmnist.ui.state.session import session
from seqmnist.ui.widgets.layout import around_a_stage, settings_box
from seqmnist.ui.widgets.model_picker import model_picker
from seqmnist.ui.widgets.refusals import show_address_problems
from seqmnist.ui.widgets.test_examples import example_menu, put_back_button
from seqmnist.ui.widgets.text import plain

read_address("inside")
views, stage, choices = around_a_stage("inside_page", "views")

with choices:
    with settings_box():
        model = model_picker()
    shown = in_hand_or_example(model.task)
    st.caption(f"{plain(shown.origin)}.")
    with settings_box("example", horizontal=True):
        example_menu(model.task, model)
        st.page_link("pages/draw.py", label="Draw one")
        put_back_button(model.task)

with views:
    view = view_picker("View", VIEWS, model, session.view)

with stage:
    notices = st.container(key="notices")
    assert shown.image is not None
    view.show(Subject.of(model, shown.image))
    with notices:
        show_address_problems()
# Else the link would show whatever its reader last drew.
write_address("inside", **({} if shown.test_index is None else {"digit": shown.test_index}))
