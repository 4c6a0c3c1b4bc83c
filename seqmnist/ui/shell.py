"""What surrounds every page."""

from collections.abc import Sequence
from functools import cache

import streamlit as st
from streamlit.navigation.page import StreamlitPage

from seqmnist.errors import UserError
from seqmnist.paths import ASSETS, STATIC, canvas_file
from seqmnist.server import lifetime
from seqmnist.server.classroom import Classroom, browser_of
from seqmnist.server.door import SEAT_PATH
from seqmnist.server.roster import Seat
from seqmnist.ui.state import kept
from seqmnist.ui.state.ink import take_ink
from seqmnist.ui.state.person import desk, is_teaching
from seqmnist.ui.state.session import session
from seqmnist.ui.state.set_up import read_settings
from seqmnist.ui.widgets.component import mount
from seqmnist.ui.widgets.following import unhurried
from seqmnist.ui.widgets.refusals import show_refusal
from seqmnist.ui.widgets.text import plain

_SEAT_SECONDS = 3.0  # between an open tab's questions to the door


@st.dialog("Your seat")
def _show_seat(room: Classroom, seat: Seat, browser: str) -> None:
    st.markdown(f"Your key is **{seat.spoken_key}**")
    st.markdown(
        "Note it, and keep it private. With it you get your runs and your drawing back in any "
        "browser. On a shared computer, leave when you are done."
    )
    if st.button("Leave"):
        room.leave(browser)
        st.rerun()


def _seat_button(room: Classroom, seat: Seat, browser: str) -> None:
    with st.container(key="seat"):
        if st.button(plain(seat.title), icon=":material/key:", wrap=False):
            _show_seat(room, seat, browser)
    if not session.greeted.value:
        st.toast("Press your name for the key that brings your work back on another computer.")
        session.greeted.set(True)


@cache
def _styles() -> str:
    """As one element of one line, since each of either costs every rerun a little."""
    files = [canvas_file("index-*.css"), *sorted(STATIC.glob("*.css"))]
    sheets = (sheet.read_text("utf-8") for sheet in files)
    return f"<style>{' '.join(''.join(sheets).split())}</style>"


def show_page(pages: Sequence[StreamlitPage], train: StreamlitPage | None) -> None:
    logo = str(ASSETS / "logo.svg")
    page = st.navigation(pages, position="top")
    st.set_page_config(page_title=f"{page.title} · seqmnist", page_icon=logo, layout="wide")
    st.logo(logo, size="large")
    with st.container(key="styles"):  # st.html would search it for tags on every rerun
        st.markdown(_styles(), unsafe_allow_html=True)
    room, browser = lifetime.classroom(), browser_of(st.context.cookies.to_dict())
    let_in = lifetime.desk_for(st.context.cookies) is not None
    seat = room and {
        "at": SEAT_PATH,
        "browser": browser,
        "letIn": let_in,
        "seconds": unhurried(_SEAT_SECONDS),
    }
    mount("shell", "shell", seat=seat, mayPresent=room is None or is_teaching())
    owner = desk().owner
    kept.restore((owner or "teacher") if room else browser)
    if session.page.value != page.title:
        session.leave_embedded_link()
        session.page.set(page.title)
    read_settings(on_train=page is train)
    take_ink()
    if room and owner:
        _seat_button(room, room.roster.seats[owner], browser)
    with st.empty():  # always there, so that a refusal does not remount what follows
        if refusal := session.refusal.take():
            show_refusal(refusal)
    try:
        page.run()
    except UserError as error:
        show_refusal(error)
    kept.save()
