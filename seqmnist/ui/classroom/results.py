"""What the teacher takes away from a class, and the start of the next."""

import streamlit as st

from seqmnist.server.downloads import DOWNLOAD_PATH
from seqmnist.ui.state.person import room


def _downloads() -> None:
    st.link_button("Votes (.csv)", f"{DOWNLOAD_PATH}/votes.csv", width="stretch")
    st.link_button("Leaderboards (.csv)", f"{DOWNLOAD_PATH}/leaderboards.csv", width="stretch")


@st.dialog("Begin a new class?")
def _confirm_new_class() -> None:
    st.markdown(
        "This deletes the votes and the sent drawings, hides every result again, and empties the "
        "leaderboards. Seats and runs are kept. Download first what you want to keep."
    )
    _downloads()
    if st.button("Begin afresh", type="primary"):
        room().lecture.begin_afresh()
        st.rerun()


def class_actions() -> None:
    with st.container(horizontal=True, gap="xsmall"):
        with st.popover("Download", width="stretch"):
            _downloads()
        if st.button("New class", width="stretch"):
            _confirm_new_class()
