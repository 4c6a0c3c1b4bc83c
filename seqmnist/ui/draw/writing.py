"""A network finishes a digit in several ways, or writes from nothing, one likely row at a time."""

from collections import Counter

import numpy as np
import streamlit as st

from seqmnist.arrays import Array
from seqmnist.data.tokens import TOKENS, token_rows, tokens_of
from seqmnist.errors import listed
from seqmnist.ink.line import Line
from seqmnist.ink.tracing import as_number
from seqmnist.network.trace import Trace, read, reader
from seqmnist.runs.judge import answers, judge
from seqmnist.runs.model import Model
from seqmnist.tasks import WRITING
from seqmnist.tasks.writing import TEMPERATURES, finished, no_tops, tempered
from seqmnist.ui.state.held import InHand
from seqmnist.ui.state.session import ENDINGS, LOWEST_CUT, session
from seqmnist.ui.widgets.answer import show_answer
from seqmnist.ui.widgets.component import packed
from seqmnist.ui.widgets.panels import Panel, ink_panel, top_state_panel
from seqmnist.ui.widgets.player import player

HEADLINE = "A network that can predict the next row can write, as a language model does"
LIKELIEST = 5
_HOW_MANY = ("one", "two", "three", "four", "five", "six", "seven", "all")
_UNCLEAR = "unclear"
_GUIDE = (
    f"It knows {TOKENS} kinds of row, as a language model knows words. From its **hidden state** "
    "it gives each a chance of coming next. One is **picked** by those chances, and read in turn."
)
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
    headline, detail = f"It finished {whose} in eight ways", f"{listed(parts, 'and').capitalize()}."
    if not cut:
        headline, detail = "It wrote eight times, from nothing", "Chance alone makes them differ."
    show_answer(shown, "✎", headline, [detail])


def _likeliest(trace: Trace, cut: int) -> Panel:
    """After each row: the likeliest tokens, and the next row if it is not among them."""
    rows, options = trace.rows, []
    for row, taken in enumerate(tokens_of(rows[1:, 0]).tolist()):
        (chances,) = tempered(trace.probabilities[row], session.temperature.value, rows[: row + 1])
        tokens = dict.fromkeys([*np.argsort(-chances)[:LIKELIEST].tolist(), taken])
        options.append(
            [
                {"pixels": packed(token_rows()[one]), "chance": chances[one], "taken": one == taken}
                for one in tokens
            ]
        )
    return {"kind": "likeliest", "options": options, "cut": cut}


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

    trace = read(model.network, followed)
    endings = {"kind": "endings", "images": packed(images), "names": names, "cut": cut}
    rows = ink_panel(trace.rows[:, 0], model.run.recipe) | {"writtenFrom": cut}
    first_ink = int(followed.any(axis=1).argmax())
    player(
        _PLAYER,
        [[rows, top_state_panel(model, trace), _likeliest(trace, cut)]],
        lead=[
            endings | {"followed": session.followed.value, "width": WRITING.width},
            {"kind": "guide", "words": _GUIDE, "tour": []},
        ],
        reading=images,
        recipe=model.run.recipe,
        rest=cut - 1 if cut else min(first_ink + 4, WRITING.height - 2),
        plays=True,
        size="medium",
        on_pick=_follow,
    )
