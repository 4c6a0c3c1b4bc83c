"""One canvas, both for examples and for trying the model. static/teach-pad.js keeps them."""

import streamlit as st

from seqmnist import palette
from seqmnist.ui.state.hand import drawn_symbol
from seqmnist.ui.state.held import InHand
from seqmnist.ui.state.ink import SYMBOL_PAD
from seqmnist.ui.state.person import shelf
from seqmnist.ui.teach.bench import Bench
from seqmnist.ui.widgets import answer
from seqmnist.ui.widgets.pad import mount_pad

_ENOUGH = 5


def show_pad(bench: Bench) -> None:
    symbols = [
        symbol._asdict() | {"colour": palette.of_class(place)}
        for place, symbol in enumerate(bench.summary.symbols)
    ]
    mount_pad(
        "teach-pad",
        SYMBOL_PAD,
        set=bench.collection.id,
        symbols=symbols,
        answers=bool(bench.trained),
    )


def _next_step(bench: Bench) -> str:
    if bench.trained:
        return f"Draw one, and {'it' if bench.is_own else 'the class’s network'} answers"
    if bench.run and bench.run.active:
        return "It is learning"
    if not bench.is_own:
        return f"Draw each symbol about {_ENOUGH} times"
    if min((symbol.examples for symbol in bench.summary.symbols), default=0) >= _ENOUGH:
        return "Now press Train"
    return f"Draw each symbol about {_ENOUGH} times, then press Train"


def show_answer(bench: Bench) -> None:
    """Until there is one, what to do next stands in its place."""
    with st.empty():
        if not bench.is_own:
            st.info("What you keep here goes to your teacher, with your name. They can remove any.")
    shown = drawn_symbol(bench.summary.look, SYMBOL_PAD)
    if bench.trained and shown.image is not None:
        model = shelf().model_of(bench.collection, bench.trained)
        answer.show_verdict(model, shown, answer.trace_of(model, shown))
    else:
        answer.show_answer(InHand(origin=_next_step(bench)))
