"""One step of a lesson: its headline and words, and then whatever kind of step it is."""

import streamlit as st

from seqmnist.lessons.lesson import Place, Step, View
from seqmnist.ui.classroom.wall import show_wall
from seqmnist.ui.lessons.challenge import show_challenge
from seqmnist.ui.lessons.embedded import show_view
from seqmnist.ui.lessons.question import show_question
from seqmnist.ui.lessons.sitting import Sitting
from seqmnist.ui.state.person import is_teaching
from seqmnist.ui.widgets.text import plain


def _show_look(place: Place, step: Step) -> None:
    """Its words stand beside it, which leaves it the height of the screen."""
    view = step.view or View("draw", {})
    with (side := st.container(key="lesson_side")), st.container(key="lesson_words"):
        st.markdown(step.before)
    show_view(view, place.key, side, st.container(key="lesson_stage"))


def show_step(place: Place, step: Step) -> None:
    shows_wall = step.has_wall and is_teaching()
    is_a_look = (step.view or step.has_wall) and not (step.guesses or step.challenge or shows_wall)
    with st.container(key="lesson_head"):
        st.header(plain(step.headline), anchor=False)
        if not is_a_look:
            st.markdown(step.before)
    with st.container(key="lesson_body", gap=None):
        if is_a_look:
            _show_look(place, step)
        elif step.guesses:
            show_question(Sitting.of(place, step))
        elif step.challenge:
            show_challenge(place.lesson, step.challenge)
        elif shows_wall:
            with st.container(key="lesson_stage"):
                show_wall()
