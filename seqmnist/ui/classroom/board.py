"""What the teacher puts on the projector."""

from html import escape

import segno
import streamlit as st

from seqmnist.runs.run import Run
from seqmnist.server import lifetime
from seqmnist.server.roster import Seat
from seqmnist.ui.state.person import desk, room
from seqmnist.ui.widgets.refusals import attempt
from seqmnist.ui.widgets.text import plain

_BOARD_SECONDS = 2


def show_invitation() -> None:
    code = room().code
    first, *others = lifetime.class_addresses()
    st.subheader("Join the class", anchor=False)
    qr = segno.make_qr(f"{first}/?code={code}")
    st.image(qr.png_data_uri(scale=10, border=3), width="stretch", alt="QR code to join")
    st.html(
        f'<p class="sm-invitation">Or open <strong>{escape(first)}</strong> '
        f"and type <kbd>{code}</kbd></p>"
    )
    if others:
        st.caption(f"If that address does not answer, try {' or '.join(others)}.")


@st.dialog("Look up a student's key")
def show_key_finder() -> None:
    seats = room().roster.seats
    st.markdown("A key opens a student's seat, so turn the projector off first.")
    owner = st.selectbox(
        "Student",
        sorted(seats, key=lambda owner: seats[owner].title.casefold()),
        index=None,
        format_func=lambda owner: seats[owner].title,
    )
    if owner:
        room().roster.save(seats[owner])  # one found through its runs has no file yet
        st.code(seats[owner].spoken_key, language=None)


def _stop(owner: str) -> None:
    desk().stop(*(run.id for run in desk().class_runs() if run.owner == owner and _may_go(run)))


def _may_go(run: Run) -> bool:
    return run.active or _paused_by_teacher(run)


def _paused_by_teacher(run: Run) -> bool:
    return run.held and run.status == "paused"


def _pause_all() -> None:
    desk().pause(*(run.id for run in desk().class_runs() if run.active))


def _resume_all() -> None:
    desk().resume_all(list(filter(_paused_by_teacher, desk().class_runs()[::-1])))


def _line(seat: Seat, runs: list[Run]) -> None:
    going = list(filter(_may_go, runs))
    parts, done = [f"**{plain(seat.title)}**"], 0.0
    if runs:
        run = next((one for one in runs if one.active), runs[0])
        place = desk().place_in_queue(run)
        parts += [
            plain(run.name),
            f"no. {place} in the queue" if place else run.status,
            run.standing,
        ]
        others = sum(one is not run for one in going)
        parts += [f"{others} more"] * bool(others)
        done = min(run.step / run.plan.steps, 1.0)
    # Its height is fixed too, so that no change of wording moves a button.
    with st.container(
        horizontal=True, vertical_alignment="center", wrap=False, key=f"row_{seat.owner}"
    ):
        st.progress(done, " · ".join(filter(None, parts)))
        stop = attempt(_stop, seat.owner)
        st.button("Stop", key=f"stop_{seat.owner}", on_click=stop, disabled=not going)


@st.fragment(run_every=_BOARD_SECONDS)
def show_board() -> None:
    """A row for each student, in the order of joining, so that rows never move."""
    runs, seats = desk().class_runs(), list(room().joined)
    training = sum(run.active for run in runs)
    with st.container(horizontal=True, vertical_alignment="center"):
        st.subheader(f"{len(seats)} joined · {training} training", anchor=False)
        st.button("Pause all", on_click=attempt(_pause_all), disabled=not training)
        paused = any(map(_paused_by_teacher, runs))
        st.button("Resume all", on_click=attempt(_resume_all), disabled=not paused)
    st.caption("Each student's current run. Stop ends all that they are training, for good.")
    columns = st.columns(2, gap="medium")
    for index, seat in enumerate(seats):
        with columns[index % 2]:
            _line(seat, [run for run in runs if run.owner == seat.owner])
