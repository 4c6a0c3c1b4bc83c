"""Fool the network: a student sends their drawing to the teacher, with what it was meant to be."""

from collections.abc import Sequence

import numpy as np
import streamlit as st

from seqmnist.errors import UserError
from seqmnist.network.verdict import Verdict
from seqmnist.runs.model import Model
from seqmnist.server.lecture import Sent
from seqmnist.tasks import DIGITS
from seqmnist.ui.state.hand import in_hand
from seqmnist.ui.state.held import DRAWN
from seqmnist.ui.state.ink import take_ink
from seqmnist.ui.state.person import desk, is_teaching, lecture, room
from seqmnist.ui.state.session import session
from seqmnist.ui.widgets.answer import trace_of
from seqmnist.ui.widgets.refusals import attempt

_NO_DIGIT = 10
_MEANT = {digit: f"It is meant as {digit}" for digit in range(10)} | {_NO_DIGIT: "It is no digit"}


def _send(model: Model) -> None:
    take_ink()  # any that came with this click
    shown, meant = in_hand(DIGITS), session.meant.value
    if shown.image is None or shown.origin != DRAWN or shown.is_number:
        raise UserError("Draw one digit of your own, and then send it.")
    verdict = Verdict.of(trace_of(model, shown).probabilities[:, 0])
    room().lecture.send(
        Sent(
            owner=desk().owner,
            ink=(255 * shown.image).round().astype(np.uint8).tobytes(),
            meant=None if meant == _NO_DIGIT else meant,
            model=model.run.id,
            said=verdict.best,
            confidence=verdict.confidence,
            unsure=verdict.unsure or shown.may_be_no_digit,
        )
    )
    st.toast("Sent, with your name. Your teacher may show it to the class.")


def send_button(model: Model, each_cell: Sequence[Model]) -> None:
    if lecture() and not is_teaching() and model.task == DIGITS and not each_cell:
        st.menu_button(
            "Send to the teacher",
            _MEANT,
            format_func=_MEANT.__getitem__,
            key=session.meant.key,
            on_click=attempt(_send, model),
            help="It goes with your name, and your teacher may show it to the class.",
            width="stretch",
        )
