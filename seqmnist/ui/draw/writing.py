"""A network finishes a digit in several ways, or writes from nothing, one likely row at a time."""

from collections import Counter

import numpy as np
import streamlit as st

from seqmnist.arrays import Array
from seqmnist.data.tokens import TOKENS, token_rows, tokens_of
from seqmnist.errors import listed
from seqmnist.figures import palette
from seqmnist.network.trace import Trace, probabilities, read, reader
from seqmnist.network.verdict import Verdict
from seqmnist.runs.model import Model
from seqmnist.tasks import DIGITS, WRITING
from seqmnist.tasks.writing import TEMPERATURES, finished, no_tops, tempered
from seqmnist.ui.draw.answer import show_answer
from seqmnist.ui.state.held import InHand
from seqmnist.ui.state.person import desk
from seqmnist.ui.state.session import session
from seqmnist.ui.widgets.component import packed
from seqmnist.ui.widgets.panels import Panel, ink_panel, top_state_panel
from seqmnist.ui.widgets.player import player

HEADLINE = "A network that can predict the next row can write, as a language model does"
ENDINGS, LIKELIEST = 8, 5
_HOW_MANY = ("none", "one", "two", "three", "four", "five", "six", "seven", "them all")
_GUIDE = (
    f"It knows {TOKENS} kinds of row, as a language model knows words. After each row it gives "
    "every kind a chance. One is **picked by those chances**, shown in amber, and read in next."
)
_PLAYER = "writing"


def _controls(*, has_digit: bool) -> None:
    with st.container(horizontal=True, vertical_alignment="bottom", key="writing_controls"):
        st.select_slider(
            "Cut after row",
            range(WRITING.height),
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
    found = probabilities(desk().best_shipped(DIGITS).network, images).swapaxes(0, 1)
    return ["?" if one.unsure else str(one.best) for one in map(Verdict.of, found)]


def _show_verdict(shown: InHand, cut: int, names: list[str]) -> None:
    counts = Counter(names).most_common()
    (commonest, _), *_ = counts
    parts = [
        f"is unsure of {_HOW_MANY[n]}" if name == "?" else f"reads {_HOW_MANY[n]} as {name}"
        for name, n in counts
    ]
    detail = f"The best digit model {listed(parts, 'and')}."
    if cut:
        headline = f"It finished the digit in eight ways, from row {cut + 1} on"
    else:
        headline, detail = "It wrote eight digits from nothing", "Chance alone makes them differ."
    colour = palette.NEUTRAL if commonest == "?" else palette.of_class(int(commonest))
    show_answer(shown, commonest if cut else "✎", headline, [detail], colour)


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
        ask = (
            "Draw one digit, for it to finish"
            if not has_digit
            else "Move the cut to give it a start"
        )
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
