"""Collect examples of your own symbols, train on them, and try the result."""

import streamlit as st

from seqmnist.ui.teach.choosing import (
    chosen_set,
    note_a_lost_set,
    opened,
    set_actions,
    watch_the_class,
)
from seqmnist.ui.teach.drawing import show_answer, show_pad
from seqmnist.ui.teach.examples import show_examples
from seqmnist.ui.teach.start import show_start
from seqmnist.ui.teach.training import show_training

with st.container(horizontal=True, vertical_alignment="center", key="teach_top"):
    st.header("Teach it your own symbols", anchor=False)
    collection = chosen_set()

bench = opened(collection) if collection else None
if collection is None:
    with st.empty():
        note_a_lost_set()
    show_start()
elif bench:
    with st.container(key="teach_page", gap=None):
        drawing = st.container(key="teach_drawing") if bench.summary.look.is_ink else None
        training = st.container(key="teach_training") if bench.is_own else None
        examples = st.container(key="teach_examples")
    reading = examples.container(key="teach_reading")
    if drawing:
        with drawing:
            show_answer(bench, reading)
            show_pad(bench)
    if training:
        with training:
            show_training(bench)
    with examples:
        show_examples(bench)
        set_actions(bench)
watch_the_class(bench)
