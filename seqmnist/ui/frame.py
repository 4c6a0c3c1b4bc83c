"""What surrounds every page, and the ways that pages speak to the user."""

import re
from collections.abc import Callable, Sequence
from typing import Any

import streamlit as st
from streamlit.delta_generator import DeltaGenerator
from streamlit.navigation.page import StreamlitPage

from seqmnist.errors import UserError
from seqmnist.paths import ASSETS
from seqmnist.runs.desk import Desk
from seqmnist.runs.run import TEACHER
from seqmnist.ui import server


def desk() -> Desk:
    room = server.classroom()
    owner = room.owner_of(st.context.cookies) if room else TEACHER
    if owner is None:
        st.stop()  # the door lets no such session in
    return Desk(server.scheduler(), owner)


def is_teaching() -> bool:
    return server.classroom() is not None and desk().owner == TEACHER


def _keep_drawing() -> None:
    """In a class, each person's drawing outlasts a refresh."""
    room = server.classroom()
    kept = room.drawings.setdefault(desk().owner, {}) if room else {}
    if "restored" not in st.session_state:
        st.session_state.update(kept, restored=True)
    kept |= {key: st.session_state[key] for key in ("shapes", "digit") if key in st.session_state}


def plain(text: object) -> str:
    """Text that Streamlit's Markdown shows as it is, with no links, pictures or emoji."""
    # The joiner stops what is looked for after parsing: bare addresses and :shortcodes:.
    return re.sub(r"[!-/:-@\[-`{-~]", _escaped, str(text))


def _escaped(match: re.Match[str]) -> str:
    joined = match[0] in ":@" or match.string[: match.start()].lower().endswith("www")
    follows = match.string[match.end() : match.end() + 1].strip()
    return "\\" + match[0] + "\u2060" * bool(joined and follows)


def attempt(action: Callable[..., object], *arguments: Any, **named: Any) -> Callable[[], None]:
    """A widget's callback, whose refusal is shown at the top of the page."""

    def callback() -> None:
        try:
            action(*arguments, **named)
        except UserError as error:
            st.session_state["refusal"] = str(error)

    return callback


def two_panes() -> tuple[DeltaGenerator, DeltaGenerator]:
    """Narrow controls beside a wide stage; on a phone, above it."""
    with st.container(horizontal=True, gap="medium", key="panes"):
        return st.container(key="controls"), st.container(key="stage")


def show_page(pages: Sequence[StreamlitPage]) -> None:
    logo = str(ASSETS / "logo.svg")
    page = st.navigation(pages, position="top")
    st.set_page_config(page_title=f"{page.title} · seqmnist", page_icon=logo, layout="wide")
    st.logo(logo, size="large")
    for sheet in sorted(server.STATIC.glob("*.css")):
        st.html(sheet)
    _keep_drawing()
    notice = st.empty()  # always there, so that a refusal does not remount what follows
    if refusal := st.session_state.pop("refusal", None):
        notice.error(plain(refusal))
    try:
        page.run()
    except UserError as error:
        st.error(plain(error))
