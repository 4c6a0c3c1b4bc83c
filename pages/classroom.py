"""The teacher's page: how to join, and a live board of the class's runs."""

import streamlit as st

from seqmnist.ui.classroom.board import show_board, show_invitation, show_key_finder
from seqmnist.ui.widgets.layout import two_panes

invitation, board = two_panes()
with invitation:
    with st.container(key="invitation"):
        show_invitation()
    if st.button("Look up a student's key", width="stretch"):
        show_key_finder()
with board:
    show_board()
