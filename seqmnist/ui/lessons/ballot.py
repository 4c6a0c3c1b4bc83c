"""A question's guesses: to choose from, and then locked, counted and marked."""

from collections import Counter
from html import escape

import streamlit as st

from seqmnist.ui.lessons.sitting import Sitting, WithTheClass
from seqmnist.ui.state.person import class_size
from seqmnist.ui.state.session import session
from seqmnist.ui.widgets.refusals import attempt
from seqmnist.ui.widgets.text import plain

_COUNT_SECONDS = 1.0


def _list(sitting: Sitting, counts: Counter[str] | None) -> None:
    answer, items = sitting.step.answer if sitting.is_settled else None, []
    for guess in sitting.step.guesses:
        tone, mark = "", ""
        if guess == answer:
            tone, mark = "right", "✓"
        elif answer and guess == sitting.guess:
            tone, mark = "wrong", "✗"
        own = "<small>Your guess</small>" * (guess == sitting.guess)
        share = counts[guess] / max(counts.total(), 1) if counts else 0
        count = "" if counts is None else f"<data>{counts[guess]} <small>{share:.0%}</small></data>"
        items.append(
            f'<li class="{tone}" style="--share: {share:.3f}"><b>{mark}</b>'
            f"<span>{escape(guess)} {own}</span>{count}</li>"
        )
    st.html(f'<ul class="sm-ballot">{"".join(items)}</ul>')


def _choose(sitting: Sitting) -> None:
    with st.container(key="guesses"):
        st.radio(
            "Your guess",
            sitting.step.guesses,
            None,
            format_func=plain,
            label_visibility="collapsed",
            width="stretch",
            **session.chosen_guess(sitting.place).chooser(
                sitting.guess, then=lambda guess: guess and attempt(sitting.set_guess, guess)()
            ),
        )


def _count_live(sitting: WithTheClass) -> None:
    @st.fragment(run_every=_COUNT_SECONDS)
    def count() -> None:
        poll = sitting.now().poll
        _list(sitting, poll.counts if poll.counts_shown else None)
        voted = len(poll.votes)
        st.markdown(f"**{voted} of {max(class_size(), voted)}** have voted, on their Lessons page.")

    count()


def show_ballot(sitting: Sitting) -> None:
    if sitting.is_locked:
        _list(sitting, sitting.poll.counts or None if isinstance(sitting, WithTheClass) else None)
    elif isinstance(sitting, WithTheClass) and sitting.is_in_charge:
        _count_live(sitting)
    else:
        _choose(sitting)
        if isinstance(sitting, WithTheClass):
            st.caption(
                "Your vote is in. You can change it until the teacher shows the result."
                if sitting.guess
                else "The class sees only the counts. Your teacher can see your vote by name."
            )


def show_reason(sitting: Sitting) -> None:
    step, guess = sitting.step, sitting.guess
    lead = "What it shows."
    if step.answer and guess:
        lead = "Right." if guess == step.answer else "Not this time."
    gap = " " if step.after[:1].isalnum() else "\n\n"  # a list or a heading needs its own line
    with st.container(key="reason"):
        st.markdown(f"**{lead}**{gap}{step.after}")
