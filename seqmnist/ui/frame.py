"""What every page uses: the person's desk, plain text, and actions that may be refused."""

import re
from collections.abc import Callable
from typing import Any

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from seqmnist.errors import UserError
from seqmnist.runs import limits
from seqmnist.runs.desk import Desk
from seqmnist.runs.run import TEACHER
from seqmnist.server import lifetime
from seqmnist.setting import SettingError


def desk() -> Desk:
    own = lifetime.desk_for(st.context.cookies)
    if own is None:
        st.stop()  # they have left the class, and shell.js is about to ask who is there
    return own


def is_teaching() -> bool:
    room = lifetime.classroom()
    return room is not None and room.owner_of(st.context.cookies) == TEACHER


def upload_limit() -> int | None:
    return None if desk().owner == TEACHER else limits.UPLOAD_MEGABYTES


def plain(text: object) -> str:
    """Text that Streamlit's Markdown shows as it is, with no links, pictures or emoji."""
    # The joiner stops what is looked for after parsing: bare addresses and :shortcodes:.
    return re.sub(r"[!-/:-@\[-`{-~]", _escaped, str(text))


def _escaped(match: re.Match[str]) -> str:
    joined = match[0] in ":@" or match.string[: match.start()].lower().endswith("www")
    follows = match.string[match.end() : match.end() + 1].strip()
    return "\\" + match[0] + "\u2060" * bool(joined and follows)


def show_refusal(error: UserError) -> None:
    st.error(plain(error.titled if isinstance(error, SettingError) else error))


def attempt(action: Callable[..., object], *arguments: Any, **named: Any) -> Callable[[], None]:
    """A widget's callback, whose refusal is shown at the top of the page.

    Its arguments are those of when the widget was drawn, so never pass it a typed value.
    """

    def callback() -> None:
        try:
            action(*arguments, **named)
        except UserError as error:
            st.session_state["refusal"] = error

    return callback


def two_panes() -> tuple[DeltaGenerator, DeltaGenerator]:
    """Narrow controls beside a wide stage; on a phone, above it."""
    with st.container(horizontal=True, gap="medium", key="panes"):
        return st.container(key="controls"), st.container(key="stage")
