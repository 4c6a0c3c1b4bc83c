"""Starting runs from a button, once however often it is clicked."""

import time
from collections.abc import Callable
from typing import Literal

import streamlit as st

from seqmnist.errors import UserError
from seqmnist.runs.comparisons import Named
from seqmnist.runs.run import Group, Run
from seqmnist.ui.state.held import LastStart
from seqmnist.ui.state.person import desk
from seqmnist.ui.state.session import session
from seqmnist.ui.widgets.refusals import show_refusal

REPEAT_SECONDS = 1.5


def _start_once(named: Named, group: Group | None) -> list[Run]:
    last = session.last_start.value or LastStart()
    session.last_start.set(last)
    own = desk()
    with last.lock:
        if named != last.named or time.monotonic() - last.at > REPEAT_SECONDS:
            last.runs = own.start_all(named, group)
            last.named, last.at = named, time.monotonic()
        return last.runs


def start_button(
    label: str,
    named: Named | Callable[[], Named],
    group: Group | None = None,
    *,
    disabled: bool = False,
    is_main: bool = True,
    width: Literal["content", "stretch"] = "stretch",
) -> list[Run]:
    """The runs, if it has just been clicked.

    It starts them in the script, where a value typed just before the click has arrived.
    """
    clicked = st.button(
        label, type="primary" if is_main else "secondary", width=width, disabled=disabled
    )
    with st.empty():
        try:
            if not (clicked and named):
                return []
            with st.spinner("Starting"):  # a large set takes seconds to store
                return _start_once(named() if callable(named) else named, group)
        except UserError as error:
            show_refusal(error)
            return []
