"""Actions that may be refused, and the message that says why."""

from collections.abc import Callable
from typing import Any

import streamlit as st

from seqmnist.errors import UserError
from seqmnist.setting import SettingError
from seqmnist.ui.state.session import session
from seqmnist.ui.widgets.text import plain


def show_refusal(error: UserError) -> None:
    st.error(plain(error.titled if isinstance(error, SettingError) else error))


def show_address_problems() -> None:
    with st.empty():
        if problems := session.address_problems.take():
            st.warning("\n\n".join(map(plain, problems)))


def attempt(action: Callable[..., object], *arguments: Any, **named: Any) -> Callable[[], None]:
    """A widget's callback, whose refusal is shown at the top of the page.

    Its arguments are those of when the widget was drawn, so never pass it a typed value.
    """

    def callback() -> None:
        try:
            action(*arguments, **named)
        except UserError as error:
            session.refusal.set(error)

    return callback
