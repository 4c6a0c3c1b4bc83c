"""Fool the network: the drawings that students send, first for the teacher and then for all."""

from collections.abc import Sequence
from html import escape

import streamlit as st

from seqmnist.errors import UserError
from seqmnist.network.verdict import percent
from seqmnist.server.lecture import Sent
from seqmnist.ui.state.person import desk, room
from seqmnist.ui.state.session import session
from seqmnist.ui.widgets.following import redo_on_change
from seqmnist.ui.widgets.gallery import png_url
from seqmnist.ui.widgets.refusals import attempt

_LOOKED_AT_TOGETHER = 12


def _open_in_inside(drawing: Sent) -> None:
    session.leave_embedded_link()
    model = drawing.model
    if not desk().is_shipped(model):
        try:
            model = desk().own_copy(model, room().name_of(drawing.owner)).id
        except UserError:
            model = ""
            session.address_problems.set(["Its run is gone, so a ready-made model reads it."])
    session.model.set(model)
    session.test_example.set(drawing.id)
    st.switch_page("pages/inside.py")


def _card(drawing: Sent) -> None:
    meant = "No digit" if drawing.meant is None else f"Meant as {drawing.meant}"
    sure = "unsure" if drawing.unsure else percent(drawing.confidence).replace("over ", ">")
    name = escape(room().name_of(drawing.owner))
    st.html(
        f'<figure class="sm-sent {"wrong" if drawing.fooled else "right"}">'
        f'<img src="{png_url(drawing.pixels)}" alt="A drawing by {name}"><figcaption>'
        f"<b>{name}</b><span>{meant}</span><mark>Read as {drawing.said}, {sure}</mark>"
        "</figcaption></figure>"
    )


def _cards(drawings: Sequence[Sent], key: str) -> None:
    lecture = room().lecture
    with st.container(key=key, gap=None):
        for one in drawings:
            with st.container(key=f"card_{one.id}", gap="xxsmall"):
                _card(one)
                with st.container(horizontal=True, gap="xxsmall"):
                    hang = attempt(lecture.hang, one.id, on_wall=not one.on_wall)
                    if not one.on_wall:
                        st.button("To the wall", f"up_{one.id}", on_click=hang)
                        discard = attempt(lecture.discard, one.id)
                        st.button("Discard", f"discard_{one.id}", on_click=discard, type="tertiary")
                        continue
                    if st.button("Inside", f"inside_{one.id}"):
                        _open_in_inside(one)
                    st.button("Take down", f"down_{one.id}", on_click=hang, type="tertiary")


def show_wall() -> None:
    lecture = room().lecture
    drawings = lecture.notes.drawings
    waiting = [one for one in drawings.values() if not one.on_wall]
    with st.container(horizontal=True, vertical_alignment="center"):
        is_looking = st.toggle("Look at the new ones", key=session.is_vetting.key)
        advice = "Nobody else has seen them, so turn the projector off first."
        st.markdown(f"**{len(waiting)} waiting.** {advice * bool(waiting and not is_looking)}")
    with st.container():
        if is_looking and waiting:
            _cards(waiting[:_LOOKED_AT_TOGETHER], "cards_waiting")
            st.markdown("**On the wall**")
    if hung := [one for one in drawings.values() if one.on_wall]:
        _cards(hung, "cards_hung")
    else:
        st.info("The wall is empty. Students draw a digit, and press **Send to the teacher**.")
    redo_on_change(drawings, lambda: lecture.notes.drawings)
