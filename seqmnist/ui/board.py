"""What the teacher puts on the projector."""

from html import escape

import segno
import streamlit as st

from seqmnist.runs.run import Run
from seqmnist.ui import server
from seqmnist.ui.classroom import seat_name
from seqmnist.ui.frame import attempt, desk, plain

_ENDED_SHOWN = 30
_BOARD_SECONDS = 2


def show_invitation() -> None:
    room = server.classroom()
    assert room is not None
    first, *others = server.class_addresses()
    st.subheader("Join the class", anchor=False)
    qr = segno.make_qr(f"{first}/?code={room.code}")
    st.image(qr.png_data_uri(scale=10, border=3), width="stretch", alt="QR code to join")
    st.html(
        f'<p class="sm-invitation">Or open <strong>{escape(first)}</strong> '
        f"and type <kbd>{room.code}</kbd></p>"
    )
    if others:
        st.caption(f"If that address does not answer, try {' or '.join(others)}.")


def _line(run: Run) -> None:
    accuracy = "" if run.validation_accuracy is None else f" · {run.validation_accuracy:.1%}"
    with st.container(horizontal=True, vertical_alignment="center", wrap=False):
        text = f"**{seat_name(run.owner)}** · {plain(run.name)} · {run.status}{accuracy}"
        st.progress(min(run.step / run.plan.steps, 1.0), text)
        stop = attempt(desk().stop, run.id)
        st.button("Stop", key=f"stop_{run.id}", on_click=stop, disabled=not run.active)


@st.fragment(run_every=_BOARD_SECONDS)
def show_board() -> None:
    runs = desk().class_runs()
    going = [run for run in runs if run.active]
    room = server.classroom()
    with st.container(horizontal=True, vertical_alignment="center"):
        st.subheader(
            f"{len(room.seats) if room else 0} joined · {len(going)} training", anchor=False
        )
        st.button("Pause all", on_click=attempt(desk().pause_all, going), disabled=not going)
    st.caption(
        "Each student's runs appear here, with their validation accuracy and their progress."
    )
    ended = [run for run in runs if not run.active][:_ENDED_SHOWN]
    columns = st.columns(2, gap="medium")
    for index, run in enumerate(going[::-1] + ended):
        with columns[index % 2]:
            _line(run)
