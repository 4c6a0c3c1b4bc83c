"""A view of Draw or Inside within a lesson. Changes here leave those pages as they were."""

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from seqmnist.lessons.lesson import View
from seqmnist.ui.draw.choices import chosen_models
from seqmnist.ui.draw.sending import send_button
from seqmnist.ui.draw.stage import stage_for, task_and_reader
from seqmnist.ui.inside.subject import Subject
from seqmnist.ui.inside.view import chosen_view
from seqmnist.ui.inside.views import VIEWS
from seqmnist.ui.state.address import embed_link
from seqmnist.ui.state.hand import in_hand, in_hand_or_example
from seqmnist.ui.state.session import session
from seqmnist.ui.widgets.model_picker import chosen_model, follow_linked_model
from seqmnist.ui.widgets.pad import drawing_pad
from seqmnist.ui.widgets.refusals import show_address_problems
from seqmnist.ui.widgets.text import plain


def _needs_the_pad(view: View) -> bool:
    return view.page == "draw" and not view.query.keys() & {"digit", "number"}


def _show_draw(view: View, side: DeltaGenerator) -> None:
    follow_linked_model()
    model, each_cell = chosen_models()
    task, reader = task_and_reader(model)
    if _needs_the_pad(view):
        with side:
            drawing_pad(task, reader)
            send_button(model, each_cell)
    shown = in_hand(task)
    _, show = stage_for(model, each_cell, shown)
    show(shown)


def _show_inside() -> None:
    model = chosen_model()
    shown = in_hand_or_example(model.task)
    assert shown.image is not None
    chosen_view(VIEWS, model, session.view).show(Subject.of(model, shown.image))
    st.caption(f"The model is {plain(model.run.title)}. {plain(shown.origin)}.")


def show_view(view: View, owner: str, side: DeltaGenerator, stage: DeltaGenerator) -> None:
    """`owner` tells it from the same link elsewhere in the lessons."""
    embed_link(view.page, view.query, owner)
    with stage:
        notices = st.container(key="notices")
        if view.page == "draw":
            _show_draw(view, side)
        else:
            _show_inside()
        with notices:
            show_address_problems()
