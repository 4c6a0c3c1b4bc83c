"""The teacher's page: how to join, a live board of the class's runs, and the wall of drawings."""

import streamlit as st

from seqmnist.ui.classroom.board import show_board, show_invitation, show_key_finder
from seqmnist.ui.classroom.results import class_actions
from seqmnist.ui.classroom.wall import show_wall
from seqmnist.ui.state.session import session
from seqmnist.ui.widgets.fields import switch_in_address
from seqmnist.ui.widgets.layout import settings_box, two_panes

PARTS = {"students": show_board, "wall": show_wall}
TITLES = {"students": "Students", "wall": "Fool the network"}

invitation, stage = two_panes()
with invitation:
    with st.container(key="invitation"):
        show_invitation()
    with settings_box():
        if st.button("Look up a student's key", width="stretch"):
            show_key_finder()
        class_actions()
with stage:
    PARTS[switch_in_address("What to show", TITLES, session.class_part)]()
