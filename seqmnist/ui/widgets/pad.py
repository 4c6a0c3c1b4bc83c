"""The canvas, with its Clear and Undo. static/pad.js does the rest."""

import streamlit as st

from seqmnist.ink.canvas import CANVAS_SIDE, PEN_WIDTH
from seqmnist.ink.strokes import MAX_POINTS, MAX_STROKES
from seqmnist.runs.model import Model
from seqmnist.ui.state import kept
from seqmnist.ui.state.hand import taken_example
from seqmnist.ui.state.ink import PAD, current_ink
from seqmnist.ui.widgets.component import mount
from seqmnist.ui.widgets.gallery import data_url
from seqmnist.ui.widgets.test_examples import example_menu


def drawing_pad(examples_for: Model | None = None) -> None:
    ink, taken = current_ink(), taken_example(examples_for.task) if examples_for else None
    kept.save()  # now, since the rest of the page may be cut short by a reload
    with st.container(key="drawing", gap=None):
        mount(
            "pad",
            PAD,
            ink=dict(ink),
            cover=data_url(taken.image) if taken and taken.image is not None else None,
            side=CANVAS_SIDE,
            pen=PEN_WIDTH,
            mostPaths=MAX_STROKES,
            mostPoints=MAX_POINTS,
        )
        if examples_for:
            example_menu(examples_for)
