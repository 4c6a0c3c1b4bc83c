"""A network finishes a digit in several ways, or writes from nothing, one likely row at a time."""

from collections import Counter

import numpy as np
import streamlit as st

from seqmnist.arrays import Array
from seqmnist.errors import listed
from seqmnist.ink.line import Line
from seqmnist.ink.tracing import as_number
from seqmnist.network.trace import reader
from seqmnist.runs.judge import answers, judge
from seqmnist.runs.model import Model
from seqmnist.scenes.answers import Answer, say
from seqmnist.scenes.writing import ENDINGS, LOWEST_CUT, writing_scene
from seqmnist.tasks.writing import TEMPERATURES, finished, no_tops
from seqmnist.ui.state.held import InHand
from seqmnist.ui.state.session import session
from seqmnist.ui.widgets.answer import show_answer
from seqmnist.ui.widgets.player import player

_HOW_MANY = ("one", "two", "three", "four", "five", "six", "seven", "all")
_UNCLEAR = "unclear"
_PLAYER = "writing"


def _controls(*, has_digit: bool) -> None:
    with st.container(horizontal=True, vertical_alignment="bottom", key="writing_controls"):
        st.select_slider(
            "Cut after row",
            range(LOWEST_CUT + 1),
            format_func=lambda rows: str(rows or "0: from nothing"),
            disabled=not has_digit,
            **session.cut.widget(),
        )
        st.slider(
            "Temperature",
            *TEMPERATURES,
            step=0.05,
            format="%.2f",
            help="Below 1, likely rows get likelier still, and the digits are tidier and more "
            "alike. Above 1, unlikely rows get their turn. It applies from the first ink on.",
            **session.temperature.widget(),
        )
        st.button(
            "Write again", key="step", on_click=lambda: session.luck.set(session.luck.value + 1)
        )


def _read_as(images: Array) -> list[str]:
    """What each looks like, to the same judges as a drawing gets. A blank looks like nothing."""
    inked = [index for index, image in enumerate(images) if image.max() > 0.7]
    lines, names = [Line(images[at], as_number(images[at])) for at in inked], [_UNCLEAR] * ENDINGS
    for at, answer in zip(inked, answers(None, lines, judge(lines)) if lines else [], strict=True):
        first, *more = answer.digits
        if not (more or first.unsure):
            names[at] = f"{'an' if first.best == 8 else 'a'} {first.best}"
    return names


def _show_verdict(shown: InHand, cut: int, names: list[str]) -> None:
    parts = [
        f"{_HOW_MANY[count - 1]} {'is' if count == 1 else 'are'} {name}"
        if name == _UNCLEAR
        else f"{_HOW_MANY[count - 1]} {'looks' if count == 1 else 'look'} like {name}"
        for name, count in Counter(names).most_common()
    ]
    whose = "your digit" if shown.test_index is None else "this example"
    headline, detail = say("finished", whose=whose), f"{listed(parts, 'and').capitalize()}."
    if not cut:
        headline, detail = say("wrote"), say("by_chance")
    show_answer(shown, Answer("✎", headline, [detail]))


def _follow() -> None:
    if (picked := session.report(_PLAYER).value.get("pick")) in range(ENDINGS):
        session.followed.set(int(picked or 0))


def show(model: Model, shown: InHand) -> None:
    has_digit, notice = shown.image is not None and not shown.is_number, st.container()
    _controls(has_digit=has_digit)
    cut, tops = session.cut.value * has_digit, no_tops(ENDINGS)
    if cut and shown.image is not None:
        tops = np.repeat(shown.image[None, :cut], ENDINGS, axis=0)
    luck = np.random.default_rng(session.luck.value)
    images = finished(reader(model.network), tops, session.temperature.value, luck)
    names, followed = _read_as(images), images[session.followed.value]
    if not cut:
        ask = "Move the cut, to give it a start" if has_digit else "Draw a digit, for it to finish"
        if shown.is_number:
            ask = "It can finish one digit, but yours is a number"
        shown = InHand(followed, ask)
    with notice:
        _show_verdict(shown, cut, names)

    chosen = {"followed": session.followed.value, "cut": cut}
    scene = writing_scene(model, images, names, **chosen, temperature=session.temperature.value)
    player(_PLAYER, scene, _follow)
