"""Train, while a challenge is being taken."""

from dataclasses import replace

import streamlit as st

from seqmnist.lessons.catalogue import challenge_of
from seqmnist.lessons.challenge import Challenge
from seqmnist.runs.run import Run
from seqmnist.ui.state.person import lecture
from seqmnist.ui.state.session import session
from seqmnist.ui.state.set_up import load_set_up
from seqmnist.ui.widgets.text import plain


def _leave() -> None:
    load_set_up(replace(session.set_up.value, challenge="", shown=()))


def show_goal() -> None:
    set_up, slot = session.set_up.value, st.empty()
    place, challenge = challenge_of(set_up.challenge)
    if not (place and challenge):
        return
    with slot.container(border=True, gap="xsmall", key="challenge"):
        st.markdown(f"**Challenge:** {challenge.goal}.")
        named = " Your best run goes on the class's leaderboard, by name." * bool(lecture())
        st.caption(f"Your own seed is {set_up.recipe.seed}.{named}")
        with st.container(horizontal=True, gap="xsmall", vertical_alignment="center"):
            if st.button("Leaderboard"):
                session.place.set(place)
                if (class_ := lecture()) and class_.led_to not in (None, place):
                    session.follows.set(False)
                st.switch_page("pages/lessons.py")
            st.button("Leave it", type="tertiary", on_click=_leave)


def challenge_entered(run: Run) -> Challenge | None:
    group = run.group
    return challenge_of(group.lesson)[1] if group and group.kind == "challenge" else None


def show_outcome(run: Run | None) -> None:
    slot = st.empty()
    if run and run.result and (challenge := challenge_entered(run)):
        if shortfall := challenge.shortfall(run):
            slot.warning(f"It misses the challenge's goal: {plain(shortfall)}.")
        else:
            slot.success(
                f"It meets the challenge's goal: **{run.validation_accuracy:.2%}** on validation, "
                f"with **{challenge.cost_of(run):,}** {challenge.cost_title}."
            )
