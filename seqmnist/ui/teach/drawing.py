"""One canvas, both for examples and for trying the model. static/teach-pad.js keeps them."""

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from seqmnist import palette
from seqmnist.scenes.reading import glance_scene
from seqmnist.ui.state.hand import drawn_symbol
from seqmnist.ui.state.held import InHand
from seqmnist.ui.state.ink import SYMBOL_PAD
from seqmnist.ui.state.person import shelf
from seqmnist.ui.teach.bench import Bench
from seqmnist.ui.widgets import answer
from seqmnist.ui.widgets.live import live_offer
from seqmnist.ui.widgets.pad import mount_pad
from seqmnist.ui.widgets.player import player
from seqmnist.ui.widgets.read_out import now_or_later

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


def show_answer(bench: Bench, beside: DeltaGenerator) -> None:
    """Until there is one, what to do next stands in its place. The reading goes `beside` it."""
    with st.empty():
        if not bench.is_own:
            st.info("What you keep here goes to your teacher, with your name. They can remove any.")
    shown, prompt = drawn_symbol(bench.summary.look, SYMBOL_PAD), _next_step(bench)
    if not bench.trained:
        answer.show_answer(InHand(origin=prompt))
        return
    model = shelf().model_of(bench.collection, bench.trained)
    # The picture of a pool's state is made of the classmates' drawings.
    is_pictured = bench.is_own and model.run.recipe.is_recurrent
    live = live_offer(model, SYMBOL_PAD, with_read_out=is_pictured, prompt=prompt)
    trace = answer.trace_of(model, shown)
    answer.show_verdict(model, InHand(origin=prompt) if shown.image is None else shown, trace, live)
    read_out = now_or_later(model.network, trace) if is_pictured else None
    with beside:
        player("glance", glance_scene(model, shown.image, trace, read_out), live=live)
